"""A place in the tokens of a formula that is being typeset."""

from collections.abc import Sequence

_SILENT = (  # commands that draw nothing here, with the number of their arguments
    dict.fromkeys(
        r"""\nonumber \notag \qedhere \allowbreak \nobreak \relax \displaybreak \xspace \protect \centering \strut
        \mathstrut \pause \tiny \scriptsize \footnotesize \small \normalsize \large \Large \LARGE \huge \Huge \/ \!
        \negthinspace \displaystyle \textstyle \scriptstyle \scriptscriptstyle \limits \nolimits
        \[ \] \( \) $""".split(),
        0,
    )
    | dict.fromkeys(r"\label \color \textcolor \require \vspace \vphantom \cellcolor".split(), 1)
    | {" ": 0, "\\definecolor": 3}
)


class NotDrawable(Exception):
    """The formula holds something that cannot be drawn faithfully."""


class Cursor:
    def __init__(self, tokens: Sequence[tuple[str, int]]) -> None:
        self.tokens = tokens  # each with its offset in the source
        self.at = 0

    def peek(self) -> str:
        """The next token that draws something, or "" at the end."""
        while self.at < len(self.tokens) and (text := self.tokens[self.at][0]) in _SILENT:
            self.at += 1
            if _SILENT[text]:
                self.skip("*")
                self.raw_option()
            for _ in range(_SILENT[text]):
                self.raw()
        return self.tokens[self.at][0] if self.at < len(self.tokens) else ""

    def take(self) -> str:
        """The next token but for spaces."""
        while self.at < len(self.tokens):
            self.at += 1
            if (text := self.tokens[self.at - 1][0]) != " ":
                return text
        raise NotDrawable

    def skip(self, text: str) -> bool:
        for ahead, (near, _) in enumerate(self.tokens[self.at : self.at + 2], 1):
            if near == text:
                self.at += ahead
            if near == text or near != " ":
                return near == text
        return False

    def expect(self, text: str) -> None:
        if self.take() != text:
            raise NotDrawable

    def raw(self) -> str:
        """An argument that is a name or a length."""
        texts = [self.take()]
        depth = int(texts[0] == "{")
        while depth:
            texts.append(self.take())
            depth += (texts[-1] == "{") - (texts[-1] == "}")
        return "".join(texts[1:-1] if len(texts) > 1 else texts)

    def raw_option(self) -> str:
        return "".join(iter(self.take, "]")) if self.skip("[") else ""
