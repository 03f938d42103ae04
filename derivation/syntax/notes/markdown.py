"""Markdown and its dialects to blocks, in one pass.

This finds mathematics as its author meant it, which is not always as one renderer would. It does not build the tree
of a document: the depth of a list is only noted for the page, and emphasis is only stripped.
"""

import html
import re
from functools import cached_property

from derivation.syntax.notes import rst, tex_source
from derivation.syntax.notes.document import Source
from derivation.syntax.notes.mathematics import display_end, environment_span, equations, inline_end
from derivation.syntax.notes.mathjax import configured_macros
from derivation.syntax.notes.stream import BLANK_LINE, DIRECTIVE, Include, Input, Searcher, Stream, environment_kind

_QUOTES = re.compile(r"^(?:[ \t]*>)+", re.MULTILINE)
_FRONT_MATTER = re.compile(r"---[ \t]*\n(?=[\w#\"'-]+.*:).*?\n(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_LINE = re.compile(
    r"""(?P<indent>[ \t]*+)(?:
        (?P<blank>$)
      | (?P<fence>```++(?=[^`\n]*$)|~~~++|:::++)[ \t]*+(?P<info>.*)
      | (?P<hashes>\#{1,6}+)(?:[ \t]+|(?=[^\x00-\x7f]))(?P<title>.*)
      | (?P<rule>(?:[-*_=][ \t]*+){3,}+$|[|:\- \t]++$|\+\+\+.*|\([\w:.-]+\)=$
          | \[[^\]^\n]{1,999}+\]:[ \t]*+(?:<[^<>\n]*>|[^\s$\\]++)(?:[ \t]++["'(].*["')])?[ \t]*$)
      | (?P<comment>%(?!%).*)
      | (?P<item>(?P<marker>[-*+]|\d{1,3}[.)])[ \t]+)
      | (?P<aside>\[\^[^\]\n]+\]:|\[![\w-]+\][+-]?|(?:!!!|\?\?\?\+?)[ \t].*)
    )?""",
    re.VERBOSE | re.MULTILINE,
)
_INLINE = re.compile(
    r"""(?P<newline>\n)
      | (?P<comment><!--)
      | (?P<hidden>%%(?!latex|markdown|derivation))
      | (?P<dollars>\$\$)
      | (?P<quoted>\$`|\{math\}`)
      | (?P<dollar>\$)
      | (?P<bracket>\\\\?[(\[])
      | \\begin\s?\{(?P<environment>[A-Za-z]+\*?)\}
      | (?P<definition>DEFINITION)
      | (?P<reference>\\@ref\([\w:/-]{1,80}\))
      | \\(?P<escaped>[^A-Za-z\n])
      | (?P<code>`+)
      | <(?P<raw>script|style|pre|code)\b[^<>]{0,500}>
      | \{%-?\s*(?P<liquid>highlight|comment|math|katex|latex|include_relative)\b
        (?P<words>[^\n{}%]{0,200})%\}
      | \{\{[<%]\s*(?P<shortcode>/?[\w-]+)(?P<arguments>[^\n{}]{0,500}?)[>%]\}\}
      | (?P<parting></?(?:p|div|li|tr|td|th|h[1-6]|blockquote|details|summary)\b[^<>]{0,500}>)
      | (?P<markup></?[A-Za-z][\w-]*(?:\s[^<>$]{0,500})?/?> | \{%[^{}]{0,500}%\} | \{[\#:.][^{}\n]{0,200}\}
          | !\[[^\[\]$\n]{0,500}\]\([^()\n]{0,2000}\) | !\[
          | \]\((?:[^()\s$]|\([^()\s]*\))*+(?:\s"[^"\n]*")?\) | \[\^[^\]\s]{1,50}\]
          | <?https?://[^\s<>$]+>? | (?:\{[\w:]{1,20}\}|:\w{1,20}:)`[^`\n]*`
          | (?<![\w:]):[a-z][\w+-]{1,30}:(?![\w:])
          | \*+ | (?<!\w)_+ | _++(?!\w) | ~~ | [\[\]])
      | (?P<cell>\|)
    """.replace("DEFINITION", tex_source.DEFINITION.pattern),
    re.VERBOSE,
)
_STARTS_MATHEMATICS = re.compile(r"\$|\\[\[(a-z]|<")
_CODE_DIRECTIVES = re.compile(r"code|sourcecode|literalinclude|eval-rst|raw|mermaid|tikz|bibliography|toctree|glue|csv")
_PROSE_DIRECTIVES = re.compile(
    r"prf:|note|admonition|tip|hint|important|warning|caution|attention|danger|error|seealso|margin|sidebar|dropdown"
    r"|toggle|tab|card|grid|topic|epigraph|div|exercise|solution|proof|theorem|lemma|corollary|proposition|definition"
    r"|example|remark|figure|table|list-table|subfigure|aside|blockquote|pull-quote|only|container|callout"
)
_LINE_END = re.compile(r"[ \t]*+$", re.MULTILINE)
_DEEPEST_LIST = 10
_DOUBLED = re.compile(r"\\\\(?=[{}|_,;!]|[A-Za-z]{2})")
_OPTIONS = re.compile(
    r"(?:[ \t]*+:[\w-]+:(?:[ \t].*)?\n)+|[ \t]*---\n(?:[ \t]*+[\w-]+:.*\n|[ \t]+.*\n){0,40}?[ \t]*---\n"
)
_OPTION = re.compile(r"^[ \t]*+:?([\w-]+):[ \t]*+(.*)", re.MULTILINE)
_CAPTION = re.compile(
    r"""^[ \t]*+(?::caption: | (?:\#|//|%%)\|[ ]*(?:fig|tbl|lst)-cap:)[ \t]*+["']?
      | \bfig\.cap[ ]*=[ ]*["']""",
    re.MULTILINE | re.VERBOSE,
)
_BOOKDOWN_LABEL = re.compile(r"\(\\#eq:[^()\s]{1,80}\)")
_TABLE_RULE = re.compile(r".*\n(?=[^\n|]*\|)[ \t|:]*+-[|:\- \t]*+$", re.MULTILINE)
_CODE_OR_FORMULA = re.compile(r"(?s:```.*?```)|`[^`]{1,5000}`|(?P<formula>\$\$|\$[^$\n`]{1,200}\$|\\[(\[])")


def scan(source: Source, stream: Stream, include: Include, span: tuple[int, int] | None = None) -> None:
    """Read the source, or only a span of it."""
    start, end = span or (0, len(source.text))
    _Scanner(source, stream, include, end).run(start)


class _Scanner:
    def __init__(self, source: Source, stream: Stream, include: Include, end: int) -> None:
        self.source, self.stream, self.include = source, stream, include
        self.text = _QUOTES.sub(lambda match: " " * len(match.group()), source.text[:end])
        self.search = Searcher(self.text)
        self.line_start = 0
        self.fences: list[tuple[str, str | None]] = []  # those open round prose, with the kind of each
        self.after_blank = True
        self.may_indent = False  # in a list or an admonition, where an indented line is not code
        self.lists: list[int] = []  # of each open item, the column of its marker
        self.in_table = False

    def run(self, at: int) -> None:
        if at == 0 and self.source.cell is None and (front := _FRONT_MATTER.match(self.text[:20_000])):
            self._configuration(front.group())
            at = front.end() + 1
        while at < len(self.text):
            self.line_start = at
            at = self._line(at)
        self._end_table(len(self.text))
        self._end_items(len(self.text), 0)
        self.stream.end_all(self.source)

    @cached_property
    def _shields_formulas(self) -> bool:
        """Whether this is a page for Hugo or blogdown, which keep every formula from Markdown with backticks."""
        bare = (match["formula"] for match in _CODE_OR_FORMULA.finditer(self.text))
        return self.text.startswith(("---", "+++")) and not any(bare)

    def _end_items(self, at: int, column: int) -> None:
        """End the items whose markers stand in this column or beyond."""
        if self.lists and self.lists[-1] >= column:
            self.lists = [each for each in self.lists if each < column]
            self.stream.lay_out(self.source, at, "depth", depth=len(self.lists))

    def _end_table(self, at: int) -> None:
        if self.in_table:
            self.stream.lay_out(self.source, at, "table end")
        self.in_table = False

    def _line(self, start: int) -> int:
        """Read from the start of a line to the start of a later one."""
        line = _LINE.match(self.text, start)
        assert line is not None
        source, stream, end = self.source, self.stream, line.end()
        if line["blank"] is not None:
            stream.paragraph(source, start)
            self._end_table(start)
            self.after_blank = True
            return end + 1
        column = len(line["indent"].expandtabs(4))
        if self.after_blank or line["item"] or line["hashes"]:
            self._end_items(start, column)
        indent = len(line["indent"].expandtabs(4)) if not self._is_quoted() else 0
        if self.after_blank and not indent:
            stream.end(source, start, "item")
            self.may_indent = False
        is_code = self.after_blank and indent >= 4 and not (self.may_indent or self.fences or line["item"])
        if is_code and not line["fence"] and not _STARTS_MATHEMATICS.match(self.text, end):
            return self.search.after("\n", start)
        self.after_blank = False
        if line["fence"]:
            return self._fence(line, column if self.may_indent else 0)
        if line["hashes"]:
            stream.end(source, start, "item")
            title = re.sub(r"\{[#.][^{}]*\}|\*\*", "", line["title"]).rstrip("# ")
            stream.heading(source, start, end, len(line["hashes"]), title)
            return end + 1
        if line["comment"]:
            self._comment(line.start("comment"), end, line.start("comment") + 1, end)
            return end + 1
        if line["rule"] or line["aside"]:
            stream.paragraph(source, start)
            self.may_indent = self.may_indent or bool(line["aside"])
        elif line["item"]:
            stream.end(source, start, "item")
            stream.begin(source, start, end, "item")
            self.may_indent = True
            self.lists = [*self.lists[: _DEEPEST_LIST - 1], column]
            stream.lay_out(
                source, start, "item", line["marker"] if line["marker"][0].isdigit() else "•", len(self.lists)
            )
            if (inner := _LINE.match(self.text, end)) and inner["fence"]:
                return self._fence(inner, end - start)
        elif self.in_table or _TABLE_RULE.match(self.text, end):
            stream.paragraph(source, start)
            stream.lay_out(source, start, "row" if self.in_table else "head")
            self.in_table = True
            return self._inline(end + self.text.startswith("|", end), in_table=True)
        return self._inline(end, in_table=self.text.startswith("|", end))

    def _fence(self, line: re.Match[str], column: int) -> int:
        """`column` is where the fence stands, if that is in a list item."""
        fence, info, start = line["fence"], line["info"].strip(), line.end() + 1
        if not info and self.fences and fence.startswith(self.fences[-1][0]):
            if kind := self.fences.pop()[1]:
                self.stream.end(self.source, line.start(), kind)
            self.stream.paragraph(self.source, line.start())
            return start
        name = re.split(r"[\s,}]", info.lstrip("{ .#"), maxsplit=1)[0]
        is_prose = info.startswith("{") and _PROSE_DIRECTIVES.match(name)
        options = _OPTIONS.match(self.text, start) if info.startswith("{") else None
        body = options.end() if options else start
        argument = line.start("info") + line["info"].find("}") + 1 if info.startswith("{") else line.end()
        if name not in ("math", "include") and (is_prose or (fence[0] == ":" and not _CODE_DIRECTIVES.match(name))):
            kind = environment_kind(name.removeprefix("prf:").split("-")[0])
            self.stream.paragraph(self.source, line.start())
            if kind:
                self.stream.begin(self.source, line.start(), line.end(), kind)
            if info:
                self.fences.append((fence, kind))
            return max(body, self._caption(argument, line.end()))
        end, after = self._fence_end(fence, min(start, len(self.text)), column)
        body, settings = min(body, end), dict(_OPTION.findall(options.group())) if options else {}
        if name in ("math", "katex"):
            self._formula(argument, line.end(), display=True)
            is_myst = info.startswith("{") and "nowrap" not in settings
            for first, last in equations(self.text, body, end) if is_myst else [(body, end)]:
                self._formula(first, last, display=True)
        elif name in ("=latex", "=tex", "=html"):
            self._configuration(self.text[start:end])
        elif name == "include" and info.startswith("{") and not settings.keys() & {"literal", "code"}:
            wanted = Input(self.text[argument : line.end()].strip(), is_beside=True, options=tuple(settings.items()))
            self.include(self.source, line.start(), line.end(), wanted)
        elif name == "eval-rst":
            rst.scan(self.source, self.stream, self.include, (body, end))
        else:
            self.stream.paragraph(self.source, line.start())
            for caption in _CAPTION.finditer(self.text, line.start(), end) if info.startswith("{") else ():
                after = max(after, self._caption(caption.end(), self.search.position("\n", caption.end())))
        return after

    def _fence_end(self, fence: str, start: int, column: int) -> tuple[int, int]:
        """Where the body of a fence ends, and where reading goes on. It also ends with its quotation or list item."""
        opening = self.text[self.line_start : self.line_start + 80]
        depth = min(max(column, len(opening) - len(opening.lstrip(" \t"))), 80) + 3
        closer = re.compile(rf"^[ \t]{{0,{depth}}}{re.escape(fence)}{re.escape(fence[0])}*+[ \t]*$", re.MULTILINE)
        end, outside = self.search.position(closer, start), None
        if self._is_quoted():
            outside = re.compile(r"^(?![ \t]*>)", re.MULTILINE).search(self.source.text, start, end - 1)
        elif column > 1 and self.text.startswith(("  ", "\t"), start):
            outside = re.compile(r"(?<=\n\n)[^\s]").search(self.text, start, end)
        if outside and outside.start() < end - 1:
            return outside.start(), outside.start()
        return end, self.search.after(closer, start) + 1

    def _caption(self, start: int, end: int) -> int:
        """Read the rest of a line as a paragraph, if it holds mathematics. Gives the place where reading stopped."""
        if not re.compile(r"\$.+\$|\{math\}`").search(self.text, start, min(end, start + 2000)):
            return start
        after = self._inline(start, in_table=False)
        self.stream.paragraph(self.source, min(after, len(self.text)))
        return after

    def _inline(self, at: int, in_table: bool) -> int:
        while match := _INLINE.search(self.text, at):
            self._words(at, match.start())
            if match["newline"]:
                self.stream.words(self.source, match.start(), match.start(), " ")
                return match.end()
            if match["parting"] or (match["cell"] and in_table):
                self.stream.paragraph(self.source, match.start())
                at = match.end()
                if match["cell"] and self.in_table and not _LINE_END.match(self.text, at):
                    self.stream.lay_out(self.source, match.start(), "cell")
            elif (end := self._mathematics(match) or self._markup(match)) is not None:
                at = end
            else:
                self._words(match.start("escaped") if match["escaped"] else match.start(), match.end())
                at = match.end()
        self._words(at, len(self.text))
        return len(self.text)

    def _mathematics(self, match: re.Match[str]) -> int | None:
        """Read the formula that a match opens, and give its end; None if it opens none."""
        start, search = match.end(), self.search
        if match["dollars"]:
            end, after = display_end(search, start, "$$")
            self._formula(start, end, display=True)
            return after
        if match["dollar"] and (close := inline_end(search, start)) is not None:
            self._formula(start, close, display=False)
            return close + 1
        if match["quoted"] and (end := search.position("`", start)) < search.position(BLANK_LINE, start):
            self._formula(start, end, display=False)
            return end + 1 + (match["quoted"] == "$`" and self.text.startswith("$", end + 1))
        if match["bracket"]:
            display = match["bracket"][-1] == "["
            closer = match["bracket"][:-1] + ("]" if display else ")")
            if search.position(closer, start) >= (len(self.text) if display else search.position(BLANK_LINE, start)):
                return None
            end, after = display_end(search, start, closer)
            if display and not re.compile(r"[\\^_=<>+]").search(self.text, start, min(end, start + 200)):
                return None  # an escaped bracket, as in a citation
            self._formula(start, end, display)
            return after
        if match["environment"] and (span := environment_span(search, match, match["environment"], self.stream.macros)):
            self._formula(span[0], span[1], display=True)
            return span[2]
        return None

    def _markup(self, match: re.Match[str]) -> int | None:
        """Pass over what a match opens, and give its end; None if it is plain text."""
        start, search = match.end(), self.search
        if match["markup"] or match["reference"]:
            return start
        if match["comment"] and (close := search.find("-->", start)):
            self._comment(match.start(), close.end(), start, close.start())
            return close.end()
        if match["hidden"] and (close := search.find("%%", start)) and self._is_hidden(match, close):
            return close.end()
        if match["code"]:
            close = search.find(re.compile(f"(?<!`){match['code'][:20]}(?!`)"), start)
            if close and close.start() < search.position(BLANK_LINE, start):
                if self.text.startswith(("$$", "\\(", "\\["), start) and self._shields_formulas:
                    return self._shielded(start, close)
                self.stream.words(self.source, start, close.start(), "…")
                return close.end()
            return start
        if match["definition"]:
            end = tex_source.definition_end(self.text, match)
            self.stream.define(re.sub(r"(?<![\\\d])%.*|(?<=#\d)%.*", "", self.text[match.start() : end]))
            return end
        if match["raw"] and (close := search.find(f"</{match['raw']}>", start)):
            if "math/tex" in match.group():
                self._formula(start, close.start(), display="mode=display" in match.group())
            elif match["raw"] == "script":
                self._configuration(self.text[start : close.start()])
            return close.end()
        if match["liquid"]:
            return self._liquid(match)
        return self._shortcode(match) if match["shortcode"] else None

    def _is_hidden(self, opener: re.Match[str], closer: re.Match[str]) -> bool:
        """Whether two `%%` enclose one of Obsidian's comments. In `%%time` they start the name of a cell magic."""
        if (
            self.text[closer.end() : closer.end() + 1].isascii()
            and self.text[closer.end() : closer.end() + 1].isalpha()
        ):
            return False
        is_near = closer.start() < self.search.position(BLANK_LINE, opener.end())
        return is_near or bool(_LINE_END.match(self.text, opener.end()) or _LINE_END.match(self.text, closer.end()))

    def _shielded(self, start: int, close: re.Match[str]) -> int:
        inside = self.text[start : close.start()]
        if len(inside) > 4 and inside.endswith(("$$", "\\)", "\\]")):
            self._formula(start + 2, close.start() - 2, display=not inside.startswith("\\("))
        return close.end()

    def _liquid(self, match: re.Match[str]) -> int:
        name, start = match["liquid"], match.end()
        if name == "include_relative":
            self.include(self.source, match.start(), start, Input(match["words"].strip(" -"), is_beside=True))
            return start
        close = self.search.find(re.compile(rf"\{{%-?\s*end{name}\s*-?%\}}"), start)
        if name in ("highlight", "comment"):
            return close.end() if close else len(self.text)
        return self._tagged_formula(start, close, match["words"])

    def _tagged_formula(self, start: int, close: re.Match[str] | None, words: str) -> int:
        """Read the formula between two tags of a template language, unless it has delimiters of its own."""
        if close is None or re.compile(r"\s*(?:\$|\\[(\[])").match(self.text, start):
            return start
        self._formula(start, close.start(), display="display" in words or bool(_LINE_END.match(self.text, start)))
        return close.end()

    def _shortcode(self, match: re.Match[str]) -> int:
        name, start = match["shortcode"], match.end()
        if name == "include":
            self.include(self.source, match.start(), start, Input(match["arguments"].strip(" \"'")))
        elif name in ("katex", "math", "highlight"):
            close = self.search.find(re.compile(rf"\{{\{{[<%]\s*/\s*{name}\s*[>%]\}}\}}"), start)
            if close and name == "highlight":
                return close.end()
            return self._tagged_formula(start, close, match["arguments"])
        return start

    def _comment(self, start: int, end: int, first: int, last: int) -> None:
        if directive := DIRECTIVE.match(self.text, first, last):
            self.stream.directive(self.source, start, end, directive.end(), self.text[directive.end() : last])

    def _configuration(self, text: str) -> None:
        self.stream.define(text)
        if macros := configured_macros(text):
            self.stream.add_macros(macros)

    def _words(self, start: int, end: int) -> None:
        self.stream.words(self.source, start, end, html.unescape(self.text[start:end]))

    def _is_quoted(self) -> bool:
        return bool(_QUOTES.match(self.source.text, self.line_start))

    def _formula(self, start: int, end: int, display: bool) -> None:
        text = (self.text if self._is_quoted() else self.source.text)[start:end]
        text = _BOOKDOWN_LABEL.sub(lambda label: " " * len(label.group()), text)
        if ("\\\\}" in text and "\\\\{" in text) or ("\\\\" in text and not re.search(r"(?<!\\)\\[A-Za-z]|&|\n", text)):
            text = _DOUBLED.sub(r" \\", text)  # every backslash was escaped for Markdown's sake
        self.stream.formula(self.source, start, text, display)
