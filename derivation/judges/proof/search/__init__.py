"""The search for a certificate. Nothing here is trusted: the kernel replays what it finds in a theory of its own."""
