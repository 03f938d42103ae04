"""Adapters to the tools that authors already use. Each is imported by its host, and by nothing else."""
