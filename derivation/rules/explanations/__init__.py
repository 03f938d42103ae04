"""The rules that explain a failure, one to a file, each with its description as its docstring.

A rule's `explain` takes a Failure, and returns its evidence or, where it does not apply, None. `weights` scores that.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from derivation.rules.catalogue import Rule
from derivation.rules.explanations import (
    approximation,
    condition,
    custom,
    false_identity,
    lapsed_assumption,
    loose_reason,
    missing_assumption,
    new_definition,
    not_asserted,
    not_understood,
    reused_letter,
    rival_reading,
    rounding,
    shape_clash,
    slip,
    typo,
    unsaid_independence,
)
from derivation.rules.failure import Explanation, Failure

Rules = Mapping[Rule, Callable[[Failure], Explanation | None]]


class Candidates(NamedTuple):
    accusing: Rules  # cheapest first
    excusing: Rules  # one of them always applies
    costly: Rules  # they excuse too, and are asked only about a step that would otherwise be remarked on


IF_FALSE = Candidates(
    accusing={
        Rule.FALSE_IDENTITY: false_identity.explain,
        Rule.TYPO: typo.explain,
        Rule.SLIP: slip.explain,
        Rule.MISSING_ASSUMPTION: missing_assumption.explain,
    },
    excusing={
        Rule.NOT_ASSERTED: not_asserted.explain,
        Rule.APPROXIMATION: approximation.explain,
        Rule.LAPSED_ASSUMPTION: lapsed_assumption.explain,
        Rule.NEW_DEFINITION: new_definition.explain,
        Rule.CONDITION: condition.explain,
        Rule.NOT_UNDERSTOOD: not_understood.explain,
    },
    costly={
        Rule.ROUNDING: rounding.explain,
        Rule.CUSTOM: custom.explain,
        Rule.UNSAID_INDEPENDENCE: unsaid_independence.explain,
        Rule.LOOSE_REASON: loose_reason.explain,
        Rule.RIVAL_READING: rival_reading.explain,
    },
)
IF_ILL_SHAPED = Candidates(
    accusing={Rule.SHAPE_CLASH: shape_clash.explain},
    excusing={Rule.NOT_ASSERTED: not_asserted.explain, Rule.REUSED_LETTER: reused_letter.explain},
    costly={},
)
