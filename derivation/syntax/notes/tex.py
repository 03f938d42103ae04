"""LaTeX documents to blocks, in one pass.

Macros are not expanded in prose, except those that open, close or wrap a display, and those that drop an argument.
"""

import re

from derivation.syntax.latex import Macros
from derivation.syntax.latex.macros import Macro
from derivation.syntax.notes import tex_source
from derivation.syntax.notes.document import Source
from derivation.syntax.notes.mathematics import ENVIRONMENTS, display_end, environment_span, inline_end
from derivation.syntax.notes.stream import DIRECTIVE, Include, Searcher, Stream, environment_kind

_NEXT = re.compile(
    r"""(?P<blank>\n[^\S\n]*(?=\n)) | (?P<comment>%) | (?P<dollars>\$\$) | (?P<dollar>\$) | (?P<bracket>\\[(\[])
      | \\(?P<edge>begin|end)\s*\{(?P<environment>[^{}\n]{1,40})\}
      | (?P<command>\\[A-Za-z@]+)\*? | (?P<parting>&|\\\\) | \\(?P<escaped>.) | (?P<markup>[{}~])""",
    re.VERBOSE,
)
_OVERLAY = re.compile(r"<[\d+.|@:,()a-z -]{1,40}>")
_BEFORE_BRACE = re.compile(rf"[\s%]*+(?:{_OVERLAY.pattern})?(?:\[[^\[\]]{{0,200}}\]\s*){{0,2}}\{{")
_OPTION = re.compile(rf"(?:{_OVERLAY.pattern})?(?:\[[^\[\]$\n]{{0,200}}\])?")
_TITLE = re.compile(r"\{[^{}$\\\n]{1,100}\}[^\S\n]*(?:\n|\\label)")
_HEADINGS = {
    "part": 1,
    "chapter": 1,
    "section": 2,
    "subsection": 3,
    "subsubsection": 4,
    "frametitle": 4,
    "paragraph": 5,
}
_UNSPOKEN = frozenset(  # commands whose first argument is not prose
    """label ref eqref cref Cref autoref pageref cite citep citet citeauthor index includegraphics vspace hspace color
    textcolor bibliography bibliographystyle setlength setcounter newtheorem pagestyle thispagestyle""".split()
)
_LISTS = ("itemize", "enumerate", "description")
_TABLES = ("tabular", "longtable")
_PARTING = frozenset({"par", "caption", "State", "STATE", "newpage", "hline"})
_DISPLAY_OPENER = re.compile(r"\s*(?:\\\[|\$\$|\\begin\{(?P<name>[A-Za-z]+)\*?\})")


def scan(source: Source, stream: Stream, include: Include) -> None:
    _Scanner(source, stream, include).run()


class _Scanner:
    def __init__(self, source: Source, stream: Stream, include: Include) -> None:
        self.source, self.stream, self.include = source, stream, include
        self.text = tex_source.visible(source.text)
        self.search, self.groups = Searcher(self.text), tex_source.groups(self.text)
        self.body = max(self.text.find("\\begin{document}"), 0)  # before it, only definitions and directives count
        self.scopes: list[tuple[int, Macros]] = []  # where each group with definitions ends, and the table before it
        self.dropped: set[int] = set()  # the opening braces of arguments that a macro does not use
        self.lists: list[int | None] = []  # of each open list, the items so far if they are numbered
        self.tables = 0

    def run(self) -> None:
        at = 0
        while match := _NEXT.search(self.text, at):
            self._words(at, match.start(), self.text[at : match.start()])
            self._end_scopes(match.start())
            at = self._construct(match)
        self._words(at, len(self.text), self.text[at:])
        self._end_scopes(len(self.text))
        self.stream.paragraph(self.source, len(self.text))

    def _start_scope(self, at: int) -> None:
        end = self.groups.scopes.get(at)
        if end is not None and not (self.scopes and self.scopes[-1][0] == end):
            self.scopes.append((end, self.stream.macros))

    def _end_scopes(self, at: int) -> None:
        while self.scopes and self.scopes[-1][0] <= at:
            self.stream.end_group(self.scopes.pop()[1])

    def _construct(self, match: re.Match[str]) -> int:
        start, end = match.span()
        if match["comment"]:
            self._comment(start)
        elif match["command"]:
            return self._command(match)
        elif start < self.body:
            pass
        elif start in self.dropped:
            return self.groups.closers.get(start, end)
        elif match["blank"] or match["parting"] == "&" or (match["parting"] and self.tables):
            self.stream.paragraph(self.source, start)
            if match["parting"] and self.tables:
                self.stream.lay_out(self.source, start, "cell" if match["parting"] == "&" else "row")
        elif match["dollars"] or match["bracket"]:
            closer = {"$$": "$$", "\\[": "\\]", "\\(": "\\)"}[match.group()]
            close, after = display_end(self.search, end, closer)
            self._formula(end, close, display=closer != "\\)")
            return after
        elif match["dollar"] and (dollar := inline_end(self.search, end)) is not None:
            self._formula(end, dollar, display=False)
            return dollar + 1
        elif match["environment"]:
            return self._environment(match)
        elif match.group() not in ("{", "}"):
            self._words(start, end, match["escaped"] if match["escaped"] in tuple("%$&#_") else " ")
        return end

    def _comment(self, start: int) -> None:
        end = self.search.position("\n", start)
        line = self.source.text[start:end]
        if directive := DIRECTIVE.match(line, len(line) - len(line.lstrip("%"))):
            self.stream.directive(self.source, start, end, start + directive.end(), line[directive.end() :])

    def _command(self, match: re.Match[str]) -> int:
        name, (start, end) = match["command"][1:], match.span()
        self._start_scope(start)
        if definer := tex_source.DEFINITION.match(self.text, start):
            end = tex_source.definition_end(self.text, definer)
            self.stream.define(tex_source.without_comments(self.text[start:end]))
        elif named := tex_source.INPUT.match(self.text, start):
            for file in tex_source.inputs(named):
                self.include(self.source, start, named.end(), file)
            return named.end()
        elif start < self.body:
            pass
        elif level := _HEADINGS.get(name) or self._own_heading(name, end):
            first, end = self._argument(end)
            self.stream.heading(self.source, start, end, level, _title(self.text[first : end - 1]))
        elif name in _UNSPOKEN:
            return self._argument(end)[1]
        elif name == "item":
            self.stream.end(self.source, start, "item")
            return self._item(start, end)
        elif name in _PARTING:
            self.stream.paragraph(self.source, start)
        else:
            return self._macro(match)
        return end

    def _own_heading(self, name: str, end: int) -> int | None:
        """The level of an author's command with a title, if it sets a heading or is named for an exercise."""
        if not _TITLE.match(self.text, end):
            return None
        if macro := self.stream.macros.get(f"\\{name}"):
            return next((_HEADINGS[each] for each in re.findall(r"\\([a-z]+)", macro.body) if each in _HEADINGS), None)
        return _HEADINGS["subsubsection"] if environment_kind(name) in ("example", "exercise") else None

    def _item(self, start: int, end: int) -> int:
        self.stream.begin(self.source, start, end, "item")
        marker = "•"
        if self.lists and (count := self.lists[-1]) is not None:
            self.lists[-1], marker = count + 1, f"{count + 1}."
        end = self._past_overlay(end)
        own_label = self.text.startswith("[", end)
        self.stream.lay_out(self.source, start, "item", "" if own_label else marker, max(len(self.lists), 1))
        return end

    def _past_overlay(self, at: int) -> int:
        overlay = _OVERLAY.match(self.text, at)
        return overlay.end() if overlay else at

    def _macro(self, match: re.Match[str]) -> int:
        """Read the formula that an author's macro opens or wraps, if it does."""
        start, end = match.span()
        macros = self.stream.macros
        macro = macros.get(match["command"])
        opener = _DISPLAY_OPENER.match(macro.body) if macro else None
        if macro is None:
            return self._past_overlay(end)
        display = opener is not None and opener["name"] in (None, *ENVIRONMENTS)
        if opener and display and opener.end() == len(macro.body):
            closing = f"\\end{{{opener['name']}" if opener["name"] else ("\\]", "$$")
            closers = [name for name, other in macros.items() if other.body.startswith(closing)]
            pattern = "|".join(
                [r"\\end\{(?:equation|align|eqnarray)\*?\}", *(re.escape(name) + r"\b" for name in closers)]
            )
            close = self.search.find(re.compile(pattern), end)
            if close:
                self._formula(end, close.start(), display=True)
                return close.end()
        elif display or macro.body.startswith(("\\ensuremath", "$")):
            for _ in (parameter for parameter in macro.parameters if parameter.kind == "group"):
                end = self._argument(end)[1]
            self._formula(start, end, display)
        else:
            self._drop_unused(macro, end)
        return end

    def _drop_unused(self, macro: Macro, at: int) -> None:
        """Mark the arguments that a macro never sets, as in `\\newcommand{\\ignore}[1]{}`."""
        for number, parameter in enumerate((each for each in macro.parameters if each.is_numbered), 1):
            if parameter.kind == "group":
                first, at = self._argument(at)
                if first < at and f"#{number}" not in macro.body:
                    self.dropped.add(first - 1)

    def _environment(self, match: re.Match[str]) -> int:
        name, (start, end) = match["environment"], match.span()
        begins = match["edge"] == "begin"
        if begins and (span := environment_span(self.search, match, name, self.stream.macros)):
            self._formula(span[0], span[1], display=name != "math")
            return span[2]
        if name == "document" and not begins:
            return len(self.text)
        if kind := environment_kind(name):
            if begins:
                self.stream.begin(self.source, start, end, kind)
            else:
                self.stream.end(self.source, start, kind)
        elif name in _LISTS and begins:
            self.lists.append(0 if name == "enumerate" else None)
        elif name in _LISTS:
            self.stream.end(self.source, start, "item")
            del self.lists[-1:]
            self.stream.lay_out(self.source, start, "depth", depth=len(self.lists))
        elif name.startswith(_TABLES):
            self.stream.paragraph(self.source, start)
            self.tables = max(0, self.tables + (1 if begins else -1))
            self.stream.lay_out(self.source, start, "row" if begins else "table end")
        elif name.startswith(("figure", "table", "frame", "algorithm")):
            self.stream.paragraph(self.source, start)
        if begins and name in ("tabularx", "tabular*"):
            end = self._argument(end)[1]
        if begins and name.startswith((*_TABLES, "minipage")):
            return self._argument(end)[1]
        option = _OPTION.match(self.text, end) if begins else None
        return option.end() if option else end

    def _argument(self, at: int) -> tuple[int, int]:
        """Where the inside of the next braced argument starts, and the place after it."""
        match = _BEFORE_BRACE.match(self.text, at)
        return (match.end(), self.groups.closers.get(match.end() - 1, match.end())) if match else (at, at)

    def _words(self, start: int, end: int, text: str) -> None:
        if start >= self.body:
            self.stream.words(self.source, start, end, text)

    def _formula(self, start: int, end: int, display: bool) -> None:
        text = self.text[start:end]
        if "%" in text:
            for comment in re.finditer(r"(?<!\\)%", text):
                self._comment(start + comment.start())
            text = tex_source.without_comments(text)
        before = self.stream.macros
        self.stream.formula(self.source, start, text, display)
        self.stream.end_group(before)


def _title(text: str) -> str:
    return text if "$" in text else re.sub(r"\\label\{[^{}]*\}|\\[A-Za-z]+|[{}]", "", text)
