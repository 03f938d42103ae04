"""reStructuredText to blocks, a line at a time. Mathematics is the `math` role and the `math` directive.

A table is read as the text in its rows, and substitutions are not made.
"""

import re

from derivation.syntax.notes.document import Source
from derivation.syntax.notes.mathematics import equations
from derivation.syntax.notes.stream import DIRECTIVE, Include, Input, Searcher, Stream, environment_kind

_ADORNMENT = r"(?P<stroke>[!-/:-@\[-`{-~])(?P=stroke){2,}+[ \t]*$"
_LINE = re.compile(
    r"""(?P<indent>[ \t]*+)(?:
        (?P<blank>$)
      | \.\.[ \t]++(?P<name>[\w:.+-]+?)::(?=\s|$)(?P<argument>.*)
      | (?P<footnote>\.\.[ \t]++\[[^\]\s]+\])
      | \.\.(?=\s|$)(?P<comment>.*)
      | (?P<doctest>>>>[ \t])
      | (?P<rule>[-=+~^*\#"'`:._ ]{3,}+$)
      | (?P<item>(?P<marker>[-*+•]|\(?(?:\d{1,3}|\#|[a-z])[.)])[ \t]+)
    )?""",
    re.VERBOSE | re.MULTILINE,
)
_TITLE = re.compile(rf"(?P<title>\S.*)\n[ \t]*{_ADORNMENT}", re.MULTILINE)
_OPTION = re.compile(r"[ \t]++:(?P<name>[\w-]+):(?:[ \t]++(?P<value>.*))?(?:\n|$)")
_SPAN = r"(?:[^`\n]|\n(?![ \t]*\n)){1,5000}+"
_INLINE = re.compile(
    rf"""(?P<newline>\n|\Z) | (?P<literal>``(?:[^\n]|\n(?![ \t]*\n)){{1,500}}?``)
      | (?::(?P<role>[\w:+-]{{1,30}}):)?`(?P<text>{_SPAN})`(?::(?P<suffix>[\w+-]{{1,30}}):|(?P<link>__?))?
      | \\(?P<escaped>.) | \*+ | \[[\w\#*-]{{1,30}}\]_""",
    re.VERBOSE,
)
_CODE = re.compile(
    r"code|sourcecode|literalinclude|parsed-literal|highlight|doctest|test|ipython|jupyter|plot|graphviz|tikz|toctree"
    r"|index|image|csv-table|raw|bibliography|auto"
)
_TITLED = ("figure", "only", "container", "rst-class", "currentmodule", "module")  # the argument is no prose


def scan(source: Source, stream: Stream, include: Include, span: tuple[int, int] | None = None) -> None:
    """Read the source, or only a span of it."""
    start, end = span or (0, len(source.text))
    _Scanner(source, stream, include, end).run(start)


class _Scanner:
    def __init__(self, source: Source, stream: Stream, include: Include, end: int) -> None:
        self.source, self.stream, self.include = source, stream, include
        self.text = source.text[:end]
        self.search = Searcher(self.text)
        self.default_role: str | None = None
        self.strokes: list[str] = []  # that underline titles, in the order of their levels
        self.open: list[tuple[int, str]] = []  # the items and theorems, with the column of each

    def run(self, at: int) -> None:
        while at < len(self.text):
            at = self._line(at)
        self._close(len(self.text), 0)
        self.stream.paragraph(self.source, len(self.text))

    def _line(self, start: int) -> int:
        """Read from the start of a line to the start of a later one."""
        line = _LINE.match(self.text, start)
        assert line is not None
        source, stream, column, end = self.source, self.stream, len(line["indent"].expandtabs()), line.end()
        if line["blank"] is not None or line["rule"]:
            stream.paragraph(source, start)
            return end + 1
        self._close(start, column)
        if line["name"]:
            return self._directive(line, column)
        if line["comment"] is not None:
            after = self._block_end(end, column)
            if directive := DIRECTIVE.match(self.text, line.start("comment"), after):
                stream.directive(source, start, after, directive.end(), self.text[directive.end() : after])
            return after if line["comment"].strip() or not self.text.startswith("\n\n", end) else end + 1
        if line["doctest"]:
            return self.search.after("\n\n", end)
        if title := _TITLE.match(self.text, line.end("indent")):
            self.strokes += [title["stroke"]] * (title["stroke"] not in self.strokes)
            words = re.sub(r":math:`([^`]*)`", r"$\1$", title["title"])
            stream.heading(source, start, title.end(), self.strokes.index(title["stroke"]) + 1, words)
            return title.end() + 1
        if line["item"]:
            self._begin(line, column, "item")
            marker = line["marker"] if line["marker"][-1] in ".)" else "•"
            stream.lay_out(source, start, "item", marker, self._depth())
            column = end - start
        after = self._inline(end)
        starts_literal = self.text[max(end, after - 40) : after].rstrip().endswith("::")
        return self._block_end(after - 1, column) if starts_literal else after

    def _begin(self, line: re.Match[str], column: int, kind: str) -> None:
        self.stream.begin(self.source, line.start(), line.end(), kind)
        self.open.append((column, kind))

    def _close(self, at: int, column: int) -> None:
        while self.open and self.open[-1][0] >= column:
            self.stream.end(self.source, at, self.open.pop()[1])
            self.stream.lay_out(self.source, at, "depth", depth=self._depth())

    def _depth(self) -> int:
        return sum(kind == "item" for _, kind in self.open)

    def _block_end(self, at: int, column: int) -> int:
        """The start of the next line that is indented no further than a column."""
        return self.search.position(re.compile(rf"(?<=\n) {{0,{min(column, 200)}}}[^\s]"), at + 1)

    def _directive(self, line: re.Match[str], column: int) -> int:
        name, argument, body = line["name"].lower(), line["argument"].strip(), min(line.end() + 1, len(self.text))
        end, options = self._block_end(line.end(), column), {}
        while option := _OPTION.match(self.text, body, end):
            options[option["name"]], body = option["value"] or "", option.end()
        if name == "math":
            self._displays(line, body, end, options)
            return end
        self.stream.paragraph(self.source, line.start())
        if name == "default-role":
            self.default_role = argument
        elif name == "include" and not (options.keys() & {"literal", "code"} or argument.startswith("<")):
            self.include(self.source, *line.span(), Input(argument, is_beside=True, options=tuple(options.items())))
        elif name == "raw":
            self.stream.define(self.text[body:end])
        if name in ("default-role", "include") or _CODE.match(name):
            return end
        if kind := environment_kind(name.rpartition(":")[2]):
            self._begin(line, column, kind)
        return body if name in _TITLED else max(body, self._inline(line.start("argument")))

    def _displays(self, line: re.Match[str], body: int, end: int, options: dict[str, str]) -> None:
        """The text on the directive's own line is a formula too, and may go on below."""
        head = [line.span("argument")] if options else []
        start = body if options else line.start("argument")
        spans = [(start, end)] if options.keys() & {"nowrap", "no-wrap"} else equations(self.text, start, end)
        for first, last in head + spans:
            self.stream.formula(self.source, first, self.text[first:last].rstrip(), display=True)

    def _inline(self, at: int) -> int:
        source, stream = self.source, self.stream
        while True:
            match = _INLINE.search(self.text, at)
            assert match is not None
            stream.words(source, at, match.start(), self.text[at : match.start()])
            at = match.end()
            if match["newline"] is not None:
                stream.words(source, match.start(), match.start(), " ")
                return at
            role = match["role"] or match["suffix"] or (None if match["link"] else self.default_role)
            if match["text"] and role == "math":
                stream.formula(source, match.start("text"), match["text"], display=False)
            elif match["text"] or match["literal"]:
                stream.words(source, *match.span(), match["text"].partition("<")[0] if match["link"] else "…")
            elif match["escaped"]:
                stream.words(source, *match.span(), match["escaped"].strip())
