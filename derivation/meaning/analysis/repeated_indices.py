"""Einstein's convention: where the notes say so, an index that stands twice in a product is summed."""

from collections import Counter

from derivation.meaning import sums
from derivation.meaning.context import Draft, Reader
from derivation.meaning.names import letter_of
from derivation.meaning.survey import Survey
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Convention


def _written(node: s.Node, survey: Survey) -> Counter[str]:
    """How often each index stands in the node, but for those that one of its parts sums."""
    if (named := survey.mention(node)) or (isinstance(node, s.Script) and node.base == s.Operator("partial")):
        indices = named.indices if named else s.children(node)[1:2]
        return Counter(filter(None, map(letter_of, indices)))
    if isinstance(node, s.Sum):
        return Counter({letter for term in node.terms for letter in _free(term, survey)})
    if isinstance(node, s.Script) and node.sub and not sums.operator_of(node):
        own = [
            letter for part in s.children(node.sub) or (node.sub,) if (letter := letter_of(part)) and letter.islower()
        ]
        return Counter([*_free(node.base, survey), *own])
    return Counter(letter for child in s.children(node) for letter in _free(child, survey))


def _free(node: s.Node, survey: Survey) -> list[str]:
    return [letter for letter, count in _written(node, survey).items() if count == 1]


def summed(reader: Reader, node: s.Node) -> Draft | None:
    if Convention.SUMMATION not in reader.scope.conventions or isinstance(node, s.Sum | s.Fence):
        return None
    named = {letter for each in s.walk(node) if sums.operator_of(each) for letter in sums.bound_letters(each)}
    for letter, count in _written(node, reader.scope.survey).items():
        if count == 2 and letter not in reader.indices and letter not in named:
            reader.remark(f"the repeated index {letter} is summed")
            head = s.Script(s.Operator("sum"), s.Symbol(letter))
            return sums.big_operator(reader, head, lambda inner: inner.read(node), node)
    return None
