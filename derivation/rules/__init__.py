"""From notes to verdicts: what each relation is for, which reading the judges hear, and when a failure is a finding."""

from derivation.rules.files import check_file, check_text, prove
from derivation.rules.memory import Memory
from derivation.rules.options import Options

__all__ = ["Memory", "Options", "check_file", "check_text", "prove"]
