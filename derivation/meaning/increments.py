r"""An increment such as `\Delta t` is one symbol, unless the notes show Δ to be something of its own."""

from derivation.meaning import customs, scripts
from derivation.meaning.context import Reader
from derivation.meaning.faults import Unreadable
from derivation.meaning.indices import integer
from derivation.meaning.names import MINUS_ONE, Name, bare
from derivation.meaning.tokens import Taken, Tokens
from derivation.syntax.latex import syntax as s

_PREFIXES = customs.INCREMENT.set | customs.VARIATION.set
_OF_ITS_OWN = frozenset(("last", "bracketed", "array"))  # uses that no prefix has


def _is_prefix(reader: Reader, letter: str) -> bool:
    if letter not in customs.VARIATION:
        return letter in customs.INCREMENT
    return sum(use.startswith("before ") for use in reader.progress.uses.get(Name(letter), ())) > 1


def is_variation(reader: Reader, head: s.Node) -> bool:
    r"""Whether it is the δ of `\delta (A B) = \delta A \, B + A \, \delta B`, which acts as the d of a differential.

    A Δ before a product is a finite difference, which is not read. Nor is a δ that may as well be a number.
    """
    if not (isinstance(head, s.Symbol) and head.letter in _PREFIXES and head == s.Symbol(head.letter)):
        return False
    name, scope = Name(head.letter), reader.scope
    pairs = (pair for side in reader.progress.sides for pair in s.adjacent(s.walk(side)))
    following = [after for each, after in pairs if each == head]
    if head.letter in customs.VARIATION and not scope.is_bound(name) and any(map(_is_a_varied_formula, following)):
        return True
    is_a_number = scope.is_bound(name) or not scope.survey.uses[name].isdisjoint(("last", "array"))
    if is_a_number or not any(use.startswith("before ") for use in reader.progress.uses.get(name, ())):
        return False
    operands = list(map(bare, following))
    has_inverse = any(getattr(each, "sup", None) == MINUS_ONE for each in operands)
    if not (has_inverse or any(isinstance(each, s.Juxtaposition) for each in operands)):
        return False
    if head.letter in customs.VARIATION and (has_inverse or len(operands) > 2):
        return True
    raise Unreadable(f"{name.latex} may be a number, or a change in what follows", "declare it, if it is a number")


def _is_a_varied_formula(node: s.Node) -> bool:
    r"""Whether it is in square brackets that a product would not need. An impulse `\delta[n - k]` has a sum."""
    if not (isinstance(node, s.Fence) and node.open == "[" and len(node.items) == 1):
        return False
    return isinstance(inside := node.items[0], s.Juxtaposition) or getattr(inside, "sup", None) is not None


def increment(reader: Reader, tokens: Tokens) -> Taken | None:
    scope = reader.scope
    match tokens[:2]:
        case [s.Symbol(letter, "", ()) as head, s.Node() as following] if _is_prefix(reader, letter):
            prefix, named = scope.survey.mention(head), scope.survey.mention(following)
        case _:
            return None
    if not (prefix and named) or named.name.font == "word":
        return None
    if scope.is_bound(prefix.name) or _OF_ITS_OWN & scope.survey.uses[prefix.name]:
        return None
    name = named.name._replace(accents=(*named.name.accents, letter))
    value = reader.meaning(name, tuple(integer(reader, index) for index in named.indices))
    for power in named.powers:
        value = scripts.raised(reader, value, power)
    return value, tokens[2:]
