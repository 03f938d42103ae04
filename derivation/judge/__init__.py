"""One verdict from the two judges. docs/verdicts.md says what each verdict guarantees."""

from derivation.judge.hearing import satisfiable
from derivation.judge.judgement import Judgement
from derivation.judge.reduction import is_ordinary
from derivation.judge.relevance import relevant
from derivation.judge.verdict import auditing, judge, plausible

__all__ = ["Judgement", "auditing", "is_ordinary", "judge", "plausible", "relevant", "satisfiable"]
