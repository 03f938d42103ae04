"""Gradients and optima as judged steps, and the handouts that show them."""
