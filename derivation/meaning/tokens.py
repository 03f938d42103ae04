"""A product as a row of tokens, from which operators and functions take what they act on."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from derivation.meaning import scripts
from derivation.meaning.context import Draft, Reader
from derivation.meaning.faults import Unreadable
from derivation.meaning.names import joined
from derivation.syntax.latex import syntax as s

Token = s.Node | str  # a string is a written operator
Tokens = Sequence[Token]
Taken = tuple[Draft, Tokens]  # a factor, and the tokens after it
Take = Callable[[Reader, Tokens], Taken]  # reads what an operator or a function acts on
TakeOperand = Callable[[Reader, Tokens, Sequence[s.Node]], Taken]  # of a derivative by these variables

TIMES = ("cdot", "times", "*", "bullet")


class Readers(NamedTuple):
    """How to read what an operator acts on: all of some tokens, or their first factor."""

    chain: Callable[[Reader, Tokens], Draft]
    factor: Take


def syntax_of(tokens: Tokens) -> s.Node:
    nodes = tuple([token for token in tokens if isinstance(token, s.Node)])
    if not nodes:
        raise Unreadable("an operator has nothing to act on")
    return joined(nodes)


def fence_of(token: Token) -> s.Fence | None:
    """The brackets that could hold arguments, under any scripts."""
    while isinstance(token, s.Script | s.Group):
        token = token.base if isinstance(token, s.Script) else token.body
    return token if isinstance(token, s.Fence) and token.open in ("(", "[", "{") else None


def with_scripts(reader: Reader, value: Draft, token: Token) -> Draft:
    if isinstance(token, s.Group):
        return with_scripts(reader, value, token.body)
    if isinstance(token, s.Script):
        return scripts.scripted(reader, with_scripts(reader, value, token.base), token)
    return value
