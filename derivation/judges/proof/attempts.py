"""One goal without connectives, put to the search and then to the kernel."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from derivation import terms as t
from derivation.frozen import frozen
from derivation.judges.proof import limits
from derivation.judges.proof.kernel.certificates import Certificate, replay
from derivation.judges.proof.kernel.meter import Meter
from derivation.judges.proof.kernel.sequents import Sequent, theory_of, written_out
from derivation.judges.proof.kernel.theory import Equation, Theory
from derivation.judges.proof.search.recording import RecordingLedger
from derivation.judges.proof.search.strategy import search
from derivation.judges.proof.search.tactics import Tactics
from derivation.judges.relevance import relevant


@frozen
class Success:
    """The kernel found the goal established in this theory, by these equations and the knowledge that it consulted."""

    sequent: Sequent
    theory: Theory
    goal: t.Proposition
    support: tuple[Equation, ...]
    work: float  # of the search


class Attempt:
    """One reading of a sequent. It is made once, however often it is then searched."""

    def __init__(self, sequent: Sequent, meter: Meter, unroll: bool) -> None:
        self._sequent, self._meter, self._unroll = sequent, meter, unroll
        self._allowed = min(limits.WORK, meter.allowance - meter.spent)  # for reading it
        self._read: tuple[RecordingLedger, t.And] | None = None
        self._success: Success | None = None
        with meter.attempt(limits.WORK):
            theory, read = theory_of(sequent, meter, unroll=unroll)
            self._success = self._checked(theory, read.parts[0], work=0)
            self._read = RecordingLedger(theory), read

    def searched(self, allowance: float) -> Success | None:
        """Search with this much work. The goal holds only if a new kernel finds so, from the search's certificate."""
        meter, start = self._meter, self._meter.spent
        if self._read and allowance and not self._success:
            ledger, read = self._read
            with meter.attempt(allowance):
                search(Tactics(ledger, read), read.parts[0])
            seems_proved = False
            with meter.grace(limits.FACT), meter.attempt(limits.WORK):
                seems_proved = ledger.theory.support(read.parts[0]) is not None
            if seems_proved:
                self._success = self._replayed(ledger.certificate(), work=meter.spent - start)
        return self._success

    def _replayed(self, certificate: Certificate, work: float) -> Success | None:
        meter = Meter(self._allowed)  # so that the same assumptions are read, and their atoms get the same numbers
        with meter.attempt(limits.WORK):
            theory, read = theory_of(self._sequent, meter, unroll=self._unroll)
            theory.support(read.parts[0])  # reading the goal tells the signs of its norms and roots, as it did before
            with meter.grace(limits.REPLAY):
                replay(certificate, theory, read.parts[0])
                return self._checked(theory, read.parts[0], work)
        return None

    def _checked(self, theory: Theory, goal: t.Proposition, work: float) -> Success | None:
        support = theory.support(goal)
        return None if support is None else Success(self._sequent, theory, goal, tuple(support), work)


def settle(sequent: Sequent, meter: Meter) -> list[Success] | None:
    """Try the readings of the sequent, from the cheapest on, until the work is spent."""
    attempts: dict[tuple[Sequent, bool], Attempt] = {}
    for own, unroll, allowance in _plans(sequent):
        found = []
        for case in written_out(own) if unroll else [own]:
            if (case, unroll) not in attempts:
                attempts[case, unroll] = Attempt(case, meter, unroll)
            if not (success := attempts[case, unroll].searched(allowance)):
                break
            found.append(success)
        else:
            return found
    return None


def _plans(sequent: Sequent) -> Iterator[tuple[Sequent, bool, float]]:
    narrow = _relevant(sequent)
    modes = _modes(narrow)
    if shared := _shared_names(narrow):
        yield replace(narrow, unopened=shared), modes[0], limits.FIRST_TRY
    if narrow.facts:
        yield replace(sequent, facts=()), modes[0], 0
    for allowance in (0, limits.SEARCH * 2 / 3) if len(modes) > 1 else (limits.SEARCH,):
        yield from ((narrow, unroll, allowance) for unroll in modes)


def _shared_names(sequent: Sequent) -> frozenset[str]:
    """The defined names that stand on both sides of the goal, or in the goal and a fact."""
    sides = list(map(_defined_names, t.children(sequent.goal)))
    assumed = frozenset().union(*(_defined_names(fact.proposition) for fact in sequent.facts))
    counts = Counter(name for side in (*sides, assumed) for name in side)
    return frozenset(name for name, count in counts.items() if count > 1)


def _defined_names(node: t.Node) -> frozenset[str]:
    return frozenset(own.name for own in t.subterms(node) if isinstance(own, t.Named))


def _relevant(sequent: Sequent) -> Sequent:
    """The limits of the goal's indices count as part of it, so that what is assumed of them is kept."""
    ranges = (t.Relation("<=", t.Constant(low), t.Constant(high)) for _, low, high in sequent.indices)
    return replace(sequent, facts=relevant(t.Claim(t.And(sequent.goal, *ranges), sequent.facts)).facts)


def _modes(sequent: Sequent) -> tuple[bool, ...]:
    """Whether to write out short ranges: never, if there are none, and else both ways, the likelier first."""
    roots = (sequent.goal, *(fact.proposition for fact in sequent.facts))
    nodes = set().union(*map(t.subterms, roots))
    if not any(map(_may_be_written_out, nodes)) and not any(_is_short_or_shifted(*own[1:]) for own in sequent.indices):
        return (False,)
    return (True, False) if any(isinstance(node, t.Block) for node in nodes) else (False, True)


@lru_cache(maxsize=8192)
def _may_be_written_out(node: t.Node) -> bool:
    if isinstance(node, t.Binder) and _is_short_or_shifted(node.low, node.high):
        return True
    if isinstance(node, t.Var) and any(index.is_Add for index in node.indices):
        return True
    if isinstance(node, t.Slice | t.Delta) and any(index.is_Add and _is_short(index) for index in node.args[1:]):
        return True
    return isinstance(node, t.Term) and any(map(_is_short, node.shape))


def _is_short_or_shifted(low: t.Index, high: t.Index) -> bool:
    return low is not t.ONE or _is_short(high)


def _is_short(size: t.Size) -> bool:
    return size is not t.ONE and not size.is_Symbol and 0 < abs(size.as_coeff_Add()[0]) <= limits.UNROLLED
