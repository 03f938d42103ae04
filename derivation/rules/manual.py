"""Writes docs/rules.md from the rules and their weights: `make docs`."""

import inspect
import sys
from collections.abc import Iterator, Mapping
from math import inf

from derivation.rules import weights
from derivation.rules.catalogue import UNWEIGHED
from derivation.rules.explanations import IF_FALSE, IF_ILL_SHAPED, Rules
from derivation.rules.reservations import RESERVATIONS

_OPENING = f"""\
# Rules

<!-- Written by `make docs` from derivation/rules. -->

Every step that does not pass, and every warning, names the rule that decided it. `check -v` lists them, and the
directive `ignore RULE` dismisses that rule's remarks on the next formula.

## How a failure is weighed

Most relations in real notes that fail as identities are not mistakes: they are definitions, conditions, or rest on
something said in words. So each rule that could explain a failure gives its evidence, and one table of weights,
`derivation/rules/weights.py`, scores it. The margin of the best accusing rule over the best excusing one decides.

| Margin | Remark | Verdict |
|---|---|---|
| {weights.FINDING:g} or more | A finding: "this is wrong" | `refuted`, `conditional` or `ill-shaped` |
| {weights.WARNING:g} or more | A warning: "look here" | `given` or `unread`, as the excusing rule says |
| {weights.EARLY_WARNING:g} or more | The same, if the step's symbols are all new | The same |
| {weights.PLAIN_WARNING:g} or more | The same, if also the notes are short and nothing is in doubt | The same |
| Less | None. The step is *set aside*, and the last line counts it. | The same |

The margin says how surely a step is meant as an identity, and not whether it was understood. So a finding needs more
of the kinds of accusation that a misreading often gives: see [Reservations](#reservations). Most of those concern a
*chapter*, where much of the setting is in words that were not read. Notes are a chapter if they have 60 formulas or
more, or are in neither English nor Chinese, and from their fourth unread step on, after which no symbol counts as new.

In a chapter, a clash of shapes that is no finding is set aside unless those were just declared, and so is a `slip` in
fewer than 12 symbols with a margin under {weights.SHORT_SLIP_WARNING:g}: nearly all such warnings on public notes
were false. A lone step in another convention is only a warning there.

In shorter notes, a step that would be set aside earns a warning if one small edit of its right side mends it and keeps
its parts, unless words suppose it. So does a display whose most natural reading has a clash of shapes.

The judges confirm the failure behind each remark, and pass each edit that is offered. What is remarked on is not
assumed afterwards. In `prove`, and after the directive `claim`, nothing is weighed: any failure is a finding.

The weights are rough logs of odds. `make accuracy` counts how often each sign holds of a failure in public notes as
they stand, which are nearly all right, and of a slip planted in them; the ratio of the two guides its weight.
[accuracy.md](accuracy.md) has the results.
"""


def page() -> str:
    return "\n".join(_lines()) + "\n"


def _lines() -> Iterator[str]:
    yield _OPENING
    yield "## Rules that accuse\n"
    yield "For a false step, these signs that it is meant as an identity are added to the rule's own.\n"
    yield from _table(weights.ASSERTION)
    yield from _sections({**IF_FALSE.accusing, **IF_ILL_SHAPED.accusing})
    yield "## Rules that excuse\n"
    yield from _sections({**IF_FALSE.excusing, **IF_FALSE.costly, **IF_ILL_SHAPED.excusing})
    yield "## Reservations\n\n| Where | The accusation | Least margin of a finding |\n|---|---|---|"
    for where, test, margin in RESERVATIONS:
        words = " ".join(str(inspect.getdoc(test)).partition("\n\n")[0].split())
        yield f"| {where.value} | {words} | {'Only a warning' if margin == inf else f'{margin:g}'} |"
    yield "\n## Rules that are not weighed\n\n| Rule | Gives | When |\n|---|---|---|"
    for rule, (result, description) in UNWEIGHED.items():
        yield f"| `{rule}` | {result} | {description} |"


def _sections(rules: Rules) -> Iterator[str]:
    for rule, explain in rules.items():
        yield f"### {rule}\n\n{inspect.getdoc(sys.modules[explain.__module__])}\n"
        own = weights.WEIGHTS[rule]
        yield from (
            _table(own, weights.INCONCLUSIVE.get(rule, ()))
            if len(own) > 1
            else [f"Its weight is {own[weights.BASE]:+g}.\n"]
        )


def _table(signs: Mapping[str, float], inconclusive: tuple[str, ...] = ()) -> Iterator[str]:
    yield "| Sign | Weight |\n|---|---|"
    for sign, weight in signs.items():
        yield f"| {sign.capitalize()} | {weight:+g}{', inconclusive' * (sign in inconclusive)} |"
    yield ""


if __name__ == "__main__":
    print(page(), end="")
