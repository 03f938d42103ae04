"""The parameters of a macro, and the reading of its arguments from the tokens that follow it."""

from typing import Literal

from derivation.frozen import frozen
from derivation.syntax.latex.tokens import Token, tokenize, written

NO_VALUE, TRUE, FALSE = "\\NoValue", "\\BooleanTrue", "\\BooleanFalse"


@frozen
class Parameter:
    """What a macro takes next.

    A "group" is one token or a group in braces. An "option" stands between `opener` and `closer`, or is missing and
    then is `default`. A "flag" is whether `opener` follows. An argument "until" is all that comes before `closer`.
    """

    kind: Literal["group", "option", "flag", "until"] = "group"
    opener: str = "["
    closer: str = "]"
    default: str = NO_VALUE
    is_numbered: bool = True  # the body can refer to it


STAR = Parameter("flag", "*", is_numbered=False)
UNUSED_OPTION = Parameter("option", is_numbered=False)


class Pending:
    """The tokens still to read, the next one last."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens[::-1]
        self.end = 0  # of the last token that an argument took
        self._unclosed: set[str] = set()  # once a search for a closer has failed, no other is made

    def next_is(self, text: str) -> bool:
        depth = 1
        while depth <= len(self.tokens) and self.tokens[-depth].text == " ":
            depth += 1
        if depth > len(self.tokens) or self.tokens[-depth].text != text:
            return False
        del self.tokens[len(self.tokens) - depth + 1 :]
        return True

    def skip(self, text: str) -> bool:
        found = self.next_is(text)
        if found:
            self.end = self.tokens.pop().end
        return found

    def argument(self) -> list[Token]:
        if self.next_is("{"):
            return self.option("{", "}") or []
        while self.tokens and self.tokens[-1].text == " ":
            self.tokens.pop()
        if not self.tokens or self.tokens[-1].text == "}":
            return []
        self.end = self.tokens[-1].end
        return [self.tokens.pop()]

    def option(self, opener: str = "[", closer: str = "]") -> list[Token] | None:
        return self._until(closer, opener) if self.next_is(opener) else None

    def take(self, parameter: Parameter, use: Token) -> list[Token] | None:
        """The argument for a parameter of the macro `use`, or None if its delimiter is missing."""
        match parameter.kind:
            case "group":
                return self.argument()
            case "flag":
                return [Token(TRUE if self.skip(parameter.opener) else FALSE, use.start, use.end)]
            case "until":
                return self._until(parameter.closer)
        given = self.option(parameter.opener, parameter.closer)
        return (
            [Token(each.text, use.start, use.end) for each in tokenize(parameter.default)] if given is None else given
        )

    def environment(self) -> str:
        """The name in the braces that come next, which stay unread."""
        near = "".join(token.text for token in self.tokens[:-45:-1]).lstrip()
        return near[1:].partition("}")[0] if near.startswith("{") else ""

    def _until(self, closer: str, opener: str | None = None) -> list[Token] | None:
        """The tokens after the opener, if there is one, and before the closer. Both are dropped."""
        first = len(self.tokens) - (opener is not None)
        braces = nested = 0
        for index in range(-1 if closer in self._unclosed else first - 1, -1, -1):
            text = self.tokens[index].text
            if text == closer and not braces and not nested:
                inside, self.end = self.tokens[index + 1 : first], self.tokens[index].end
                del self.tokens[index:]
                return inside[::-1]
            if text in ("{", "}"):
                braces += 1 if text == "{" else -1
            elif not braces:
                nested += (text == opener) - (text == closer)
        self._unclosed.add(closer)
        return None


def latex_parameters(count: int, default: str | None = None) -> tuple[Parameter, ...]:
    """Those of `\\newcommand`. With a default, the first is optional."""
    first = Parameter() if default is None else Parameter("option", default=default)
    return (STAR, first, *[Parameter()] * (count - 1)) if count else ()


def tex_parameters(texts: list[str]) -> tuple[Parameter, ...] | None:
    """Those of `\\def`, from a text such as `(#1,#2)`. None if a delimiter has several tokens."""
    parameters: list[Parameter] = []
    rest = texts[::-1]
    while rest:
        text = rest.pop()
        if text == "#" and rest and rest.pop().isdigit():
            parameters.append(Parameter("until", closer=rest.pop()) if rest and rest[-1] != "#" else Parameter())
        elif text != "#" and not parameters:
            parameters.append(Parameter("flag", text, is_numbered=False))
        else:
            return None
    return tuple(parameters)


def xparse_parameters(specification: list[Token]) -> tuple[Parameter, ...] | None:
    """Those of `\\NewDocumentCommand`, from a text such as `s O{2} m`. None if it has a type that is not known."""
    pending, parameters = Pending(specification), []
    while letter := written(pending.argument()):
        if letter in ("+", "!"):
            continue
        if letter == "m":
            parameters.append(Parameter())
        elif letter in ("s", "t"):
            parameters.append(Parameter("flag", "*" if letter == "s" else written(pending.argument())))
        elif letter.lower() in ("o", "g", "d", "r"):
            fixed = {"o": ("[", "]"), "g": ("{", "}")}.get(letter.lower())
            opener, closer = fixed or (written(pending.argument()), written(pending.argument()))
            default = written(pending.argument()) if letter.isupper() else NO_VALUE
            parameters.append(Parameter("option", opener, closer, default))
        else:
            return None
    return tuple(parameters)
