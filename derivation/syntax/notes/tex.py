"""LaTeX documents to blocks, in one pass.

Macros are not expanded in prose, except those that open, close or wrap a display. Of TeX's conditionals, only
`\\iffalse` is obeyed.
"""

import re

from derivation.syntax.notes.document import Source
from derivation.syntax.notes.mathematics import ENVIRONMENTS, display_end, inline_end
from derivation.syntax.notes.stream import DIRECTIVE, Include, Searcher, Stream, environment_kind

DEFINITION = re.compile(
    r"\\(?:(?:re)?new(?:command|environment)|providecommand|DeclareRobustCommand|DeclareMathOperator"
    r"|DeclarePairedDelimiter|[gex]?def|let)(?![A-Za-z@])"
)
_INPUT = re.compile(
    r"""\\(?:input|include|subfile)(?![A-Za-z])\s*(?:\{(?P<name>[^{}\n]+)\}|(?P<bare>[\w./-]+))
      | \\(?:sub)?(?:import|inputfrom|includefrom)\*?\{(?P<folder>[^{}\n]*)\}\{(?P<file>[^{}\n]+)\}
      | \\(?P<loader>usepackage|RequirePackage|documentclass)\s*(?:\[[^\[\]]*\])?\s*\{(?P<packages>[^{}]+)\}""",
    re.VERBOSE,
)
_UNSEEN = re.compile(
    r"""(?P<comment>%.*) | \\verb\*?(?P<mark>[^A-Za-z\s]).{0,200}?(?P=mark) | \\(?:url|href)\{[^{}\n]*\}
      | \\begin\{(?P<verbatim>[Vv]erbatim\*?|lstlisting|minted|comment|tikzpicture|pycode|python|filecontents\*?)\}
      | (?P<false>(?<![A-Za-z])\\iffalse(?![A-Za-z])) | (?P<escape>\\[\\%])""",
    re.VERBOSE,
)
_FALSE_END = re.compile(r"\\(?:fi|else)(?![A-Za-z])")
_NEXT = re.compile(
    r"""(?P<blank>\n[^\S\n]*(?=\n)) | (?P<comment>%) | (?P<dollars>\$\$) | (?P<dollar>\$) | (?P<bracket>\\[(\[])
      | \\(?P<edge>begin|end)\s*\{(?P<environment>[^{}\n]{1,40})\}
      | (?P<command>\\[A-Za-z@]+)\*? | (?P<parting>&|\\\\) | \\(?P<escaped>.) | (?P<markup>[{}~])""",
    re.VERBOSE,
)
_ARGUMENT = re.compile(r"\s*(?:(?P<brace>\{)|\[[^\[\]\n]{0,200}\]|\\[A-Za-z@]+|\\.|\#\d|[=*])")
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_LONGEST_GROUP = 10_000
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
_PARTING = frozenset({"par", "caption", "State", "STATE", "newpage", "hline"})
_DISPLAY_OPENER = re.compile(r"\s*(?:\\\[|\$\$|\\begin\{(?P<name>[A-Za-z]+)\*?\})")


def scan(source: Source, stream: Stream, include: Include) -> None:
    _Scanner(source, stream, include).run()


def outline(text: str) -> list[tuple[str, str]]:
    """What a file defines and reads, in order: ("define", its text) and ("input", a file's name)."""
    text, found, at = _visible(text), [], 0
    search = Searcher(text)
    while (start := min(search.position(DEFINITION, at), search.position(_INPUT, at))) < len(text):
        if definition := DEFINITION.match(text, start):
            at = definition_end(text, definition)
            found.append(("define", text[start:at]))
        elif named := _INPUT.match(text, start):
            at = named.end()
            found.extend(("input", name) for name in _named_files(named))
    return found


def definition_end(text: str, definer: re.Match[str]) -> int:
    command, at = definer.group(), definer.end()
    needed = 3 if "Paired" in command or "environment" in command else 2  # the name and the bodies
    while needed and (match := _ARGUMENT.match(text, at)):
        at = _group_end(text, match.end()) if match["brace"] else match.end()
        needed -= bool(match["brace"]) or match.group().lstrip()[0] == "\\"
    return at


def _group_end(text: str, start: int) -> int:
    """The place after the brace that closes a group, or `start` if there is none near."""
    depth = 1
    for match in _BRACE.finditer(text, start, start + _LONGEST_GROUP):
        depth += (match.group() == "{") - (match.group() == "}")
        if not depth:
            return match.end()
        if depth > 20:
            break
    return start


def _named_files(match: re.Match[str]) -> list[str]:
    if match["loader"]:
        suffix = ".cls" if match["loader"] == "documentclass" else ".sty"
        return [name.strip() + suffix for name in match["packages"].split(",")]
    if match["file"]:
        return [f"{match['folder'].rstrip('/') or '.'}/{match['file']}"]
    return [(match["name"] or match["bare"]).strip(' "')]


def _visible(text: str) -> str:
    """The text with comments and code blanked, at the same length. A comment keeps its percent sign."""
    search, pieces, at = Searcher(text), [], 0
    while match := _UNSEEN.search(text, at):
        end = match.end()
        if match["verbatim"]:
            end = search.after(f"\\end{{{match['verbatim']}}}", end)
        elif match["false"] and (close := search.find(_FALSE_END, end)):
            end = close.end()
        kept = match.group() if match["escape"] else "%" if match["comment"] else ""
        pieces += [text[at : match.start()], kept.ljust(end - match.start())]
        at = end
    return "".join(pieces) + text[at:]


class _Scanner:
    def __init__(self, source: Source, stream: Stream, include: Include) -> None:
        self.source, self.stream, self.include = source, stream, include
        self.text = _visible(source.text)
        self.search = Searcher(self.text)
        self.body = max(self.text.find("\\begin{document}"), 0)  # before it, only definitions and directives count

    def run(self) -> None:
        at = 0
        while match := _NEXT.search(self.text, at):
            self._words(at, match.start(), self.text[at : match.start()])
            at = self._construct(match)
        self._words(at, len(self.text), self.text[at:])
        self.stream.paragraph(self.source, len(self.text))

    def _construct(self, match: re.Match[str]) -> int:
        start, end = match.span()
        if match["comment"]:
            self._comment(start)
        elif match["command"]:
            return self._command(match)
        elif start < self.body:
            pass
        elif match["blank"] or match["parting"] == "&":
            self.stream.paragraph(self.source, start)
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
        if definer := DEFINITION.match(self.text, start):
            end = definition_end(self.text, definer)
            self.stream.define(self.text[start:end])
        elif named := _INPUT.match(self.text, start):
            for file in _named_files(named):
                self.include(self.source, start, named.end(), file)
            return named.end()
        elif start < self.body:
            pass
        elif name in _HEADINGS:
            first, end = self._argument(end)
            self.stream.heading(self.source, start, end, _HEADINGS[name], _title(self.text[first : end - 1]))
        elif name in _UNSPOKEN:
            return self._argument(end)[1]
        elif name == "item":
            self.stream.end(self.source, start, "item")
            self.stream.begin(self.source, start, end, "item")
        elif name in _PARTING:
            self.stream.paragraph(self.source, start)
        elif name == "endinput":
            return len(self.text)
        else:
            return self._macro(match)
        return end

    def _macro(self, match: re.Match[str]) -> int:
        """Read the formula that an author's macro opens or wraps, if it does."""
        start, end = match.span()
        macros = self.stream.macros
        macro = macros.get(match["command"])
        opener = _DISPLAY_OPENER.match(macro.body) if macro else None
        if macro is None:
            return end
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
            for _ in range(macro.arguments - (macro.default is not None)):
                end = self._argument(end)[1]
            self._formula(start, end, display)
        return end

    def _environment(self, match: re.Match[str]) -> int:
        name, (start, end) = match["environment"], match.span()
        begins = match["edge"] == "begin"
        if begins and name.rstrip("*") in ENVIRONMENTS:
            after = display_end(self.search, end, f"\\end{{{name}}}")[1]
            self._formula(start, after, display=name != "math")
            return after
        if name == "document" and not begins:
            return len(self.text)
        if kind := environment_kind(name):
            if begins:
                self.stream.begin(self.source, start, end, kind)
            else:
                self.stream.end(self.source, start, kind)
        elif name in _LISTS and not begins:
            self.stream.end(self.source, start, "item")
        elif name.startswith(("figure", "table", "tabular", "frame", "algorithm")):
            self.stream.paragraph(self.source, start)
        if begins and name.startswith(("tabular", "minipage")):
            return self._argument(end)[1]
        option = re.compile(r"\[[^\[\]$\n]{0,200}\]").match(self.text, end) if begins else None
        return option.end() if option else end

    def _argument(self, at: int) -> tuple[int, int]:
        """Where the inside of the next braced argument starts, and the place after it."""
        match = re.compile(r"\s*(?:\[[^\[\]]{0,200}\]\s*){0,2}\{").match(self.text, at)
        return (match.end(), _group_end(self.text, match.end())) if match else (at, at)

    def _words(self, start: int, end: int, text: str) -> None:
        if start >= self.body:
            self.stream.words(self.source, start, end, text)

    def _formula(self, start: int, end: int, display: bool) -> None:
        text = self.text[start:end]
        if "%" in text:
            for comment in re.finditer(r"(?<!\\)%", text):
                self._comment(start + comment.start())
            text = re.sub(r"(?<!\\)%|(?<=\\\\)%", " ", text)
        self.stream.formula(self.source, start, text, display)


def _title(text: str) -> str:
    return text if "$" in text else re.sub(r"\\label\{[^{}]*\}|\\[A-Za-z]+|[{}]", "", text)
