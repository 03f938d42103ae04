r"""An upper limit that does not fit its sum: `\frac{1}{n} \sum_{i=1}^m x_i`, or `\sum_{k=1}^k`."""

from collections.abc import Iterator

from derivation.meaning.names import letter_of, letters_in, subscripts
from derivation.rules.proofreading.letters import Place, index_of, is_sum
from derivation.rules.proofreading.written import Notes, Suspicion, Written
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

_NEARBY = 30  # blocks
_SAMPLE_SIZES = frozenset("mnMN")
_COUNTS = _SAMPLE_SIZES | frozenset("BKST")


def wrong_limits(written: Written, notes: Notes) -> Iterator[Suspicion]:
    if not (written.has_sums or s.Dots in written.kinds):
        return
    for node in written.nodes:
        if isinstance(node, s.Script) and node.sup and node.sup == index_of(node):
            yield Suspicion(node.sup, f"{unparse(node.sup)} is both the index and its last value")
        if isinstance(node, s.Juxtaposition):
            for weight, head, after in zip(node.items, node.items[1:], node.items[2:], strict=False):
                yield from _of_a_mean(weight, head, after, written, notes)
    yield from _in_the_other_case(written, notes)


def _of_a_mean(weight: s.Node, head: s.Node, after: s.Node, written: Written, notes: Notes) -> Iterator[Suspicion]:
    """A double sum may be divided by the number of members of its groups, and a weighted one by its total weight."""
    sizes = _SAMPLE_SIZES if is_sum(after) else _COUNTS
    if not (isinstance(weight, s.Fraction) and isinstance(head, s.Script) and head.sup and is_sum(head)):
        return
    counts, last = letters_in(weight.denominator), letter_of(head.sup)
    is_plain = not any(isinstance(each, s.Script) for each in s.walk(weight)) and not letters_in(weight.numerator)
    is_plain &= len({each for each in s.walk(weight) if isinstance(each, s.Symbol)}) == 1
    if len(counts) != 1 or not is_plain or counts[0] == last or not {counts[0], last} <= sizes:
        return
    uses = written.letters.get(counts[0], [])
    has_one_role = all(use.place is Place.OPERAND for use in uses) or len(written.letters[last or ""]) == 1
    equations = (each for other in notes.formulas.values() if other.has_sums for each in other.equations)
    is_count = has_one_role and not any(use.place is Place.SUBSCRIPT for use in uses)
    if is_count and not any(letter_of(each.sides[0]) == counts[0] for each in equations):
        message = f"the sum has {last} terms, but it is divided by {unparse(weight.denominator)}"
        yield Suspicion(head.sup, message, s.Symbol(counts[0]))


def _in_the_other_case(written: Written, notes: Notes) -> Iterator[Suspicion]:
    """An n that is nowhere else nearby, where other sums and lists end at N."""
    ends = list(_ends(written)) if notes.cased_twice & _SAMPLE_SIZES else []
    for end in (each for each in ends if len(written.letters[each.letter]) == ends.count(each)):
        twin, nearby = s.Symbol(end.letter.swapcase()), notes.around(written, _NEARBY, _NEARBY)
        is_alone = not any(end.letter in each.letters for each in nearby) and twin.letter not in written.survey.indices
        others = [each for each in (written, *nearby) if is_alone and twin in _ends(each)]
        if any(each.position <= written.position for each in others) or len(others) > 1:
            yield Suspicion(end, f"this ends at {end.letter}, and the sums and lists round it at {twin.letter}", twin)


def _ends(written: Written) -> Iterator[s.Symbol]:
    """The sizes at which its sums and its lists with dots end."""
    for node in written.nodes:
        members, end = s.children(node), None
        if isinstance(node, s.Script) and is_sum(node):
            end = node.sup
        elif members[2:] and isinstance(members[-2], s.Dots):
            last = members[-1]
            end = subscripts(last.sub)[-1] if isinstance(last, s.Script) and last.sub else last
        if isinstance(end, s.Symbol) and letter_of(end) in _SAMPLE_SIZES and end.letter in written.letters:
            yield end
