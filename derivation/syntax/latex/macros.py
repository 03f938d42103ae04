"""The author's macros: an immutable table, and expansion.

Expansion always ends, since it counts the tokens that it yields. It is blind to category codes, and to TeX's own
conditionals in the body of a macro.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache
from types import MappingProxyType

from derivation.syntax.latex import defaults, limits, overlays
from derivation.syntax.latex.arguments import NO_VALUE, TRUE, Pending
from derivation.syntax.latex.definitions import DEFAULTS, DEFINERS, Macro, Macros, definition
from derivation.syntax.latex.tokens import Token, tokenize, written

__all__ = ["DEFINERS", "NO_MACROS", "Macro", "Macros", "after_group", "define", "expand_tokens"]

NO_MACROS: Macros = MappingProxyType({})

_TOO_MUCH = f"macros expand past the limit of {limits.MACRO_EXPANSION:,} tokens: is one of them recursive?"
_EDEF_EXPANSION = 1_000  # tokens; a file may hold any number of such definitions

_QUESTIONS: dict[str, Callable[[str], bool]] = {
    "IfBoolean": lambda text: text == TRUE,
    "IfNoValue": lambda text: text == NO_VALUE,
    "IfValue": lambda text: text != NO_VALUE,
    "IfBlank": lambda text: not text,
}
_TESTS = {  # what is asked of the first argument, and for which answers there are further ones
    **{f"\\{name}{answers}": (ask, answers) for name, ask in _QUESTIONS.items() for answers in ("TF", "T", "F")},
    **dict.fromkeys(("\\ifblank", "\\ifstrempty"), (_QUESTIONS["IfBlank"], "TF")),
}


def define(text: str, macros: Macros = NO_MACROS) -> Macros:
    """The table after the definitions in a text."""
    if not any(definer in text for definer in DEFINERS):
        return macros
    table, pending, previous = dict(macros), Pending(tokenize(text)), ""
    while pending.tokens:
        if (command := pending.tokens.pop().text) in DEFINERS:
            table.update(_obeyed(command, pending, table, is_global=previous == "\\global"))
        previous = previous if command in (" ", "\\long") else command
    return MappingProxyType(table)


def after_group(before: Macros, inside: Macros) -> Macros:
    """The table once a group has ended: as it was before, but for the global definitions."""
    return before if inside is before else {**before, **{name: m for name, m in inside.items() if m.is_global}}


def expand_tokens(tokens: list[Token], macros: Macros) -> list[Token]:
    """The tokens with definitions obeyed and removed, and every macro replaced by its body."""
    return _Expansion(tokens, macros, limits.MACRO_EXPANSION).run()


def _obeyed(command: str, pending: Pending, macros: Macros, *, is_global: bool = False) -> dict[str, Macro]:
    entries = definition(command, pending, macros)
    for name, macro in entries.items():
        if command in ("\\edef", "\\xdef"):
            body = _Expansion(tokenize(macro.body), macros, _EDEF_EXPANSION, obeys=False).run()
            fault = "the definition of {} expands too far" if any(token.fault for token in body) else macro.fault
            macro = replace(macro, body="" if fault else written(body), fault=fault)
        entries[name] = replace(macro, is_global=True) if is_global else macro
    return entries


class _Expansion:
    def __init__(self, tokens: list[Token], macros: Macros, budget: int, *, obeys: bool = True) -> None:
        self.tokens, self.macros, self.budget = tokens, macros, budget
        self.obeys = obeys  # definitions; the body of an \edef only holds them
        self.pending = Pending(tokens)
        self.done: list[Token] = []

    def run(self) -> list[Token]:
        outer: list[Macros] = []  # the table before each brace that is open
        while self.pending.tokens:
            token = self.pending.tokens.pop()
            if token.text[0] == "\\":
                self._command(token)
                continue
            self.done.append(token)
            if token.text == "{":
                outer.append(self.macros)
            elif token.text == "}" and outer:
                self.macros = after_group(outer.pop(), self.macros)
        return self.done

    @cached_property
    def _slide(self) -> int:
        return overlays.last_slide(self.tokens)

    def _command(self, token: Token) -> None:
        name, pending = token.text, self.pending
        is_edge = name in ("\\begin", "\\end")
        if is_edge:
            name += f"{{{pending.environment()}}}"
        macro = self.macros.get(name) or DEFAULTS.get(name)
        if not (macro or name in DEFINERS or name in _BUILT_IN):
            self.done.append(token)
            return
        if self.budget < 0:
            self.done.append(token._replace(fault=_TOO_MUCH))
            return
        pending.end = token.end
        if name in DEFINERS:
            self._define(token)
            return
        if is_edge:
            pending.argument()
        body = self._use(macro, name, token) if macro else _BUILT_IN[name](self, token)
        self.budget -= len(body) + 1
        if self.budget < 0:
            self.done.append(token._replace(fault=_TOO_MUCH))
        elif macro and macro.primitive:
            self.done.extend(body)
        else:
            pending.tokens.extend(reversed(body))

    def _define(self, token: Token) -> None:
        if not self.obeys:
            self.done += [token, *self.pending.argument()]
            return
        entries = _obeyed(token.text, self.pending, self.macros)
        self.budget -= _EDEF_EXPANSION if token.text in ("\\edef", "\\xdef") else 1
        self.macros = {**self.macros, **entries}

    def _use(self, macro: Macro, name: str, use: Token) -> list[Token]:
        arguments, fault = [], macro.fault
        for parameter in macro.parameters:
            if (argument := self.pending.take(parameter, use)) is None:
                fault = "{} is not used as it is defined"
            elif parameter.is_numbered:
                arguments.append(argument)
        if fault:
            self.done.append(use._replace(fault=fault.format(name)))
            return []
        return self._substitute(macro.body, arguments, use)

    def _substitute(self, body: str, arguments: list[list[Token]], use: Token) -> list[Token]:
        tokens: list[Token] = []
        end = max(use.end, self.pending.end)
        for piece in _pieces(body):
            if isinstance(piece, str):
                tokens.append(Token(piece, use.start, end))
            elif piece < len(arguments):
                tokens.extend(arguments[piece])
            else:
                tokens += [Token("#", use.start, end), Token(str(piece + 1), use.start, end)]
            if len(tokens) > self.budget:
                break
        return tokens

    def derivative(self, use: Token) -> list[Token]:
        pending = self.pending
        pending.skip("*")
        order = pending.option()
        arguments = [self._substitute("^{#1}", [order], use) if order else [], pending.argument()]
        while len(arguments) <= len(defaults.DERIVATIVE_FORMS) and pending.next_is("{"):
            arguments.append(pending.argument())
        body = defaults.DERIVATIVE_FORMS[len(arguments) - 1].replace("D", defaults.DERIVATIVES[use.text])
        return self._substitute(body, arguments, use)

    def matrix(self, use: Token) -> list[Token]:
        self.pending.skip("*")
        for (opener, closer), name in defaults.MATRIX_FORMS.items():
            if (entries := self.pending.option(opener, closer)) is not None:
                return self._substitute(f"\\begin{{{name}}}#1\\end{{{name}}}", [entries], use)
        self.done.append(use._replace(fault=f"{use.text} is not followed by its entries in brackets"))
        return []

    def test(self, use: Token) -> list[Token]:
        ask, answers = _TESTS[use.text]
        answer = "T" if ask(written(self.pending.argument())) else "F"
        return {each: self.pending.argument() for each in answers}.get(answer, [])

    def overlay(self, use: Token) -> list[Token]:
        done, rest = overlays.shown(use, self.pending, self._slide)
        self.done += done
        return rest

    def unexpanded(self, _: Token) -> list[Token]:
        self.done += self.pending.argument()
        return []


_BUILT_IN = {
    **dict.fromkeys(defaults.DERIVATIVES, _Expansion.derivative),
    **dict.fromkeys(defaults.MATRIX_COMMANDS, _Expansion.matrix),
    **dict.fromkeys(_TESTS, _Expansion.test),
    **dict.fromkeys(overlays.COMMANDS, _Expansion.overlay),
    **dict.fromkeys(("\\noexpand", "\\unexpanded"), _Expansion.unexpanded),
}


@lru_cache(maxsize=4096)
def _pieces(body: str) -> tuple[str | int, ...]:
    """A body as the texts of its tokens and the indices of its arguments. `##` stands for `#`."""
    pieces: list[str | int] = []
    after_hash = False
    for token in tokenize(body):
        if after_hash and token.text in "123456789":
            pieces[-1] = int(token.text) - 1
        elif not (after_hash and token.text == "#"):
            pieces.append(token.text)
        after_hash = token.text == "#" and not after_hash
    return tuple(pieces)
