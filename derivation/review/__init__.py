"""Requests to a reviewer, the test of its proposals, and the companion file that keeps them."""
