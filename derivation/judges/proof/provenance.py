"""What a proof rests on."""

from collections.abc import Iterable
from dataclasses import replace

from derivation.judges.proof import limits
from derivation.judges.proof.attempts import Attempt, Success
from derivation.judges.proof.kernel.ledger import Reason
from derivation.judges.proof.kernel.meter import Meter
from derivation.terms import Fact


def sources(roots: Iterable[object]) -> list[object]:
    """All the facts, laws and steps on which these rest, each after those that it rests on."""
    found: dict[object, None] = {}
    pending = [(root, False) for root in roots][::-1]
    while pending:
        source, expanded = pending.pop()
        if expanded or not isinstance(source, Reason):
            found[source] = None
        elif source not in found:
            pending += [(source, True), *((parent.source, False) for parent in reversed(source.parents))]
    return [source for source in found if source]


def all_sources(success: Success) -> list[object]:
    return sources([*success.theory.space.consulted, *(equation.source for equation in success.support)])


def leaner(success: Success) -> Success:
    """The proof again, without each fact that it only looked at and can do without."""
    meter, direct = Meter(limits.TRIMMING), sources(equation.source for equation in success.support)
    meanings = [meaning for own in success.theory.translator.meanings.values() for meaning in own]
    direct += [meaning.source for meaning in meanings if not isinstance(meaning.value, str)]
    doubtful = [source for source in all_sources(success) if isinstance(source, Fact) and source not in direct]
    for group in [doubtful] * (len(doubtful) > 1) + [[fact] for fact in doubtful]:  # often none of them is needed
        resting = all_sources(success)
        used = [own for own in success.sequent.facts if own in resting]
        kept = tuple(own for own in used if own not in group)
        if len(kept) < len(used) and (kept or success.work):
            fewer = Attempt(replace(success.sequent, facts=kept), meter, success.theory.space.unroll)
            success = fewer.searched(1.2 * success.work) or success
    return success
