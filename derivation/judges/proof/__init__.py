"""The prover: an untrusted search, and a kernel that checks each step that it proposes."""

from derivation.judges.proof.kernel.derivatives import differential
from derivation.judges.proof.kernel.errors import Unsupported
from derivation.judges.proof.proofs import Proof, prove

__all__ = ["Proof", "Unsupported", "differential", "prove"]
