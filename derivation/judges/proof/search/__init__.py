"""The search for a certificate. Nothing here is trusted: it can change a theory only through the kernel's ledger."""
