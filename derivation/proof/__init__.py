"""The prover: an untrusted search, and a kernel that checks each step that it proposes."""

from derivation.proof.kernel.derivatives import differential
from derivation.proof.kernel.errors import Unsupported
from derivation.proof.proofs import Proof, prove

__all__ = ["Proof", "Unsupported", "differential", "prove"]
