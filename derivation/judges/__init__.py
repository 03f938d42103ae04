"""One verdict from the two judges. docs/verdicts.md says what each verdict guarantees."""

from derivation.judges.internal_errors import auditing, optional_work, recorded_errors
from derivation.judges.judgement import Judgement
from derivation.judges.ordinary_claims import satisfiable
from derivation.judges.reduction import is_ordinary
from derivation.judges.relevance import relevant
from derivation.judges.verdict import failing_as, judge, plausible

__all__ = [
    "Judgement",
    "auditing",
    "failing_as",
    "is_ordinary",
    "judge",
    "optional_work",
    "plausible",
    "recorded_errors",
    "relevant",
    "satisfiable",
]
