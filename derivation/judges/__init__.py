"""One verdict from the two judges. docs/verdicts.md says what each verdict guarantees."""

from derivation.judges.judgement import Judgement
from derivation.judges.ordinary_claims import satisfiable
from derivation.judges.reduction import is_ordinary
from derivation.judges.relevance import relevant
from derivation.judges.verdict import auditing, judge, plausible

__all__ = ["Judgement", "auditing", "is_ordinary", "judge", "plausible", "relevant", "satisfiable"]
