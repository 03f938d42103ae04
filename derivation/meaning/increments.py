r"""An increment such as `\Delta t` is one symbol, unless the notes show Δ to be something of its own."""

from derivation.meaning import customs, scripts
from derivation.meaning.context import Reader
from derivation.meaning.indices import integer
from derivation.meaning.names import Name
from derivation.meaning.tokens import Taken, Tokens
from derivation.syntax.latex import syntax as s

_OF_ITS_OWN = frozenset(("last", "bracketed", "array"))  # uses that no prefix has


def _is_prefix(reader: Reader, letter: str) -> bool:
    if letter not in customs.VARIATION:
        return letter in customs.INCREMENT
    return sum(use.startswith("before ") for use in reader.progress.uses.get(Name(letter), ())) > 1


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
