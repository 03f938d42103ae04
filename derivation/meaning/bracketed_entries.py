"""An entry that is written as in a program: x[i], A[i, j], A[i][j] or A(i, j)."""

from derivation.meaning import customs, entries
from derivation.meaning.arguments import is_declared_an_array
from derivation.meaning.choices import NATURAL, PLAUSIBLE, STRAINED
from derivation.meaning.context import Reader
from derivation.meaning.faults import Unreadable
from derivation.meaning.indices import integer
from derivation.meaning.names import TRANSPOSE, letter_of
from derivation.meaning.tokens import Taken, Token, Tokens, fence_of, with_scripts
from derivation.syntax.latex import syntax as s


def bracketed_entry(reader: Reader, head: s.Node, rest: Tokens) -> Taken | None:
    """The entry that the brackets after an array pick. A value at a time and a product are the likelier readings."""
    places, count = _places(reader, rest[0]), 1
    if len(places) == 1 and len(rest) > 1 and len(second := _places(reader, rest[1])) == 1:
        places, count = (*places, *second), 2
    is_of_letters = all(map(letter_of, places))
    is_plain = is_of_letters and len(places) == 2
    if not (places and (_is_an_array(reader, head) or (is_plain and isinstance(head, s.Fence)))):
        return None
    costs = {"no entry": NATURAL, "an entry": PLAUSIBLE if is_plain else STRAINED}
    if reader.ask("brackets after", len(places), costs) == "no entry":
        return None
    if not is_of_letters and getattr(fence_of(rest[0]), "open", "") == "[":
        raise Unreadable("an entry in square brackets may be counted from 0 or from 1", at=head.span)
    value = entries.entry(reader, reader.read(head), tuple(integer(reader, each) for each in places))
    return with_scripts(reader, value, rest[count - 1]), rest[count:]


def _places(reader: Reader, token: Token) -> tuple[s.Node, ...]:
    """The one or two indices in the brackets, if they hold nothing else."""
    fence = fence_of(token)
    is_transposed = isinstance(token, s.Script) and token.sup in (TRANSPOSE, s.Label("'"))
    if not fence or is_transposed or fence.open == "{" or len(fence.items) > 2 or set(fence.separators) - {","}:
        return ()
    return fence.items if all(_is_an_index(reader, each) for each in fence.items) else ()


def _is_an_index(reader: Reader, node: s.Node) -> bool:
    if isinstance(node, s.Number):
        return not node.places and node.value.denominator == 1
    return letter_of(node) in customs.INDEX or letter_of(node) in reader.indices


def _is_an_array(reader: Reader, head: s.Node) -> bool:
    """Whether the notes give the name a shape, or write out its entries."""
    scope = reader.scope
    if not (named := scope.survey.mention(head)) or named.powers or scope.parameters_of(named.name):
        return False
    if named.name in scope.declarations:
        return is_declared_an_array(scope, named.name)
    bodies = (each.body for each in scope.definitions.get(named.name, ())[:1])
    wholes = (each.base if isinstance(each, s.Script) else each for each in bodies)
    return any(isinstance(each, s.Matrix) or (isinstance(each, s.Fence) and len(each.items) > 1) for each in wholes)
