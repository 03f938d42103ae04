"""Every step of a derivation goes before the judges, with the assumptions that stand at that point and no others.

A step that fails is returned like any other. Prose is not heard, so it must claim nothing that a step does not.
"""

from collections.abc import Iterator

from derivation import terms as t
from derivation.judges import judge
from derivation.results import Step, Verdict
from derivation.terms.typeset import SIGNS, latex
from derivation.writing.handout.pieces import Argument, Assumption, Chain, Definition, Inference, Link
from derivation.writing.handout.scopes import Placed, closed, facts_of
from derivation.writing.handout.wording import plain


def arrow(inference: Inference) -> str:
    return r"\iff" if inference.reversible else r"\Rightarrow"


def hear(place: Placed, *, seed: int) -> tuple[Step, ...]:
    """One step for each line of a chain or an argument, and one for a definition or a shown assumption."""
    return tuple(_steps(place, seed))


def _steps(place: Placed, seed: int) -> Iterator[Step]:
    notation = place.notation
    match place.piece:
        case Definition(named, shown=True):
            yield Step(latex(named, notation), "=", latex(named.body, notation), Verdict.GIVEN, "a definition")
        case Assumption(t.Relation(sign, lhs, rhs), remark=remark, shown=True):
            reason = plain(remark, place) if remark else "an assumption"
            yield Step(latex(lhs, notation), SIGNS[sign], latex(rhs, notation), Verdict.GIVEN, reason)
        case Chain(above, links, over):
            for link in links:
                goal = closed(t.Relation(link.sign, above, link.term), over)
                yield _heard(
                    goal, (latex(above, notation), SIGNS[link.sign], latex(link.term, notation)), link, place, seed
                )
                above = link.term
        case Argument(premise, inferences, over):
            for line in inferences:
                goal = closed((t.Iff if line.reversible else t.Implies)(premise, line.conclusion), over)
                yield _heard(
                    goal, (latex(premise, notation), arrow(line), latex(line.conclusion, notation)), line, place, seed
                )
                premise = line.conclusion


def _heard(goal: t.Proposition, sides: tuple[str, str, str], line: Link | Inference, place: Placed, seed: int) -> Step:
    claim = t.Claim(goal, facts_of(place.standing, place.notation))
    judgement = judge(claim, seed=seed, cited=line.cited)
    step = Step(
        *sides,
        verdict=judgement.verdict,
        reason=plain(line.reason, place) if judgement.passed else judgement.reason,
        uses=tuple(fact.text or latex(fact.proposition, place.notation) for fact in judgement.uses),
        disagreement=judgement.disagreement,
    )
    if judgement.passed:
        return step
    from derivation.rules.hints import advise  # only a failure pays for loading it

    return advise(step, claim, judgement, seed=seed)
