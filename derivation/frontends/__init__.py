"""The ways in: the Python API, the command, the reports, and the adapters to other tools."""
