"""The author's macros: an immutable table, the commands that add to it, and expansion.

Expansion always ends, since it counts the tokens that it yields. It is blind to TeX's conditionals, to category codes
and to a `\\def` with delimited parameters, whose macro stays unknown.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType

from derivation.syntax.latex import defaults, limits
from derivation.syntax.latex.tokens import Token, tokenize, written


@dataclass(frozen=True)
class Macro:
    body: str
    arguments: int = 0
    default: str | None = None  # of the first argument, if that is optional
    primitive: bool = False  # made by \let from a command of LaTeX's own, which a later definition does not reach


Macros = Mapping[str, Macro]  # by name, with its backslash
NO_MACROS: Macros = MappingProxyType({})

_NEW_COMMANDS = frozenset(r"\newcommand \renewcommand \providecommand \DeclareRobustCommand".split())
_DEFS = frozenset(r"\def \gdef \edef \xdef".split())
DEFINERS = _NEW_COMMANDS | _DEFS | {"\\let", "\\DeclareMathOperator", "\\DeclarePairedDelimiter"}

_DEFAULTS = {
    "\\" + name: Macro(body, max(map(int, re.findall(r"#(\d)", body)), default=0))
    for name, body in defaults.BODIES.items()
}
# A definition made of TeX's internals only adjusts how a command looks, so the command keeps its usual meaning.
_TYPESETTING = re.compile(r"^@|\\@|\\(?:[be]group|mathchoice|mathpalette|ooalign|ifmmode|csname)(?![A-Za-z])")
_TOO_MUCH = f"macros expand past the limit of {limits.MACRO_EXPANSION:,} tokens: is one of them recursive?"


def define(text: str, macros: Macros = NO_MACROS) -> Macros:
    """The table after the definitions in a text."""
    if not any(definer in text for definer in DEFINERS):
        return macros
    table, pending = dict(macros), _Pending(tokenize(text))
    while pending.tokens:
        if (command := pending.tokens.pop().text) in DEFINERS:
            table.update(_definition(command, pending, table))
    return MappingProxyType(table)


def expand_tokens(tokens: list[Token], macros: Macros) -> list[Token]:
    """The tokens with definitions obeyed and removed, and every macro replaced by its body."""
    pending, expanded, budget = _Pending(tokens), [], limits.MACRO_EXPANSION
    while pending.tokens:
        token = pending.tokens.pop()
        name = token.text
        if name[0] != "\\":
            expanded.append(token)
        elif name in DEFINERS:
            macros = {**macros, **_definition(name, pending, macros)}
        elif name not in macros and name not in _DEFAULTS and name not in defaults.DERIVATIVES:
            expanded.append(token)
        elif budget < 0:
            expanded.append(token._replace(fault=_TOO_MUCH))
        else:
            macro = macros.get(name) or _DEFAULTS.get(name)
            body = _use(macro, token, pending, budget) if macro else _derivative(token, pending, budget)
            budget -= len(body) + 1
            if budget < 0:
                expanded.append(token._replace(fault=_TOO_MUCH))
            elif macro and macro.primitive:
                expanded.extend(body)
            else:
                pending.tokens.extend(reversed(body))
    return expanded


class _Pending:
    """The tokens still to read, the next one last."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens[::-1]
        self.end = 0  # of the last token that an argument took
        self._unclosed = False  # once a search for a closing bracket has failed, no other is made

    def next_is(self, text: str) -> bool:
        depth = 1
        while depth <= len(self.tokens) and self.tokens[-depth].text == " ":
            depth += 1
        if depth > len(self.tokens) or self.tokens[-depth].text != text:
            return False
        del self.tokens[len(self.tokens) - depth + 1 :]
        return True

    def skip(self, text: str) -> None:
        if self.next_is(text):
            self.tokens.pop()

    def argument(self) -> list[Token]:
        if self.next_is("{"):
            return self._until("}") or []
        while self.tokens and self.tokens[-1].text == " ":
            self.tokens.pop()
        if not self.tokens or self.tokens[-1].text == "}":
            return []
        self.end = self.tokens[-1].end
        return [self.tokens.pop()]

    def option(self) -> list[Token] | None:
        return self._until("]") if self.next_is("[") else None

    def _until(self, closer: str) -> list[Token] | None:
        depth = 0
        for index in range(-1 if self._unclosed else len(self.tokens) - 2, -1, -1):
            text = self.tokens[index].text
            if text == closer and depth == 0:
                inside, self.end = self.tokens[index + 1 : -1], self.tokens[index].end
                del self.tokens[index:]
                return inside[::-1]
            depth += (text == "{") - (text == "}")
        self._unclosed = True
        return None


def _definition(command: str, pending: _Pending, macros: Macros) -> dict[str, Macro]:
    pending.skip("*")
    name = written(pending.argument())
    macro: Macro | None
    if command in _NEW_COMMANDS:
        count, default = written(pending.option() or []), pending.option()
        arguments = int(count) if re.fullmatch("[0-9]", count) else 0
        macro = Macro(written(pending.argument()), arguments, None if default is None else written(default))
        if command == "\\providecommand" and name in macros:
            macro = None
    elif command in _DEFS:
        parameters = ""
        while pending.tokens and not pending.next_is("{"):
            parameters += pending.tokens.pop().text.strip()
        body = written(pending.argument())
        macro = Macro(body, len(parameters) // 2) if re.fullmatch("(#[1-9])*", parameters) else None
    elif command == "\\let":
        pending.skip("=")
        other = written(pending.argument())
        macro = macros.get(other) or _DEFAULTS.get(other) or Macro(other, primitive=True)
    elif command == "\\DeclareMathOperator":
        macro = Macro(rf"\operatorname{{{written(pending.argument())}}}")
    else:
        left, right = written(pending.argument()), written(pending.argument())
        macro = Macro(rf"\left{left} #2 \right{right}", 2, "")
    return {name: macro} if macro and name.startswith("\\") and not _TYPESETTING.search(macro.body) else {}


def _use(macro: Macro, use: Token, pending: _Pending, budget: int) -> list[Token]:
    pending.end = use.end
    arguments = []
    if macro.arguments:
        pending.skip("*")
        if macro.default is not None:
            option = pending.option()
            arguments.append(_substitute(macro.default, [], use, budget) if option is None else option)
    while len(arguments) < macro.arguments:
        arguments.append(pending.argument())
    return _substitute(macro.body, arguments, use._replace(end=max(use.end, pending.end)), budget)


def _derivative(use: Token, pending: _Pending, budget: int) -> list[Token]:
    pending.skip("*")
    order = pending.option()
    power = _substitute("^{#1}", [order], use, budget) if order else []
    arguments = [power, pending.argument()]
    while len(arguments) <= len(defaults.DERIVATIVE_FORMS) and pending.next_is("{"):
        arguments.append(pending.argument())
    body = defaults.DERIVATIVE_FORMS[len(arguments) - 1].replace("D", defaults.DERIVATIVES[use.text])
    return _substitute(body, arguments, use._replace(end=max(use.end, pending.end)), budget)


def _substitute(body: str, arguments: list[list[Token]], use: Token, budget: int) -> list[Token]:
    tokens: list[Token] = []
    for piece in _pieces(body):
        if isinstance(piece, str):
            tokens.append(Token(piece, use.start, use.end))
        elif piece < len(arguments):
            tokens.extend(arguments[piece])
        if len(tokens) > budget:
            break
    return tokens


@lru_cache(maxsize=4096)
def _pieces(body: str) -> tuple[str | int, ...]:
    """A body as the texts of its tokens and the indices of its arguments."""
    pieces: list[str | int] = []
    for token in tokenize(body):
        if pieces and pieces[-1] == "#" and token.text in "123456789":
            pieces[-1] = int(token.text) - 1
        else:
            pieces.append(token.text)
    return tuple(pieces)
