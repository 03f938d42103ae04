"""Markdown and its dialects to blocks, in one pass.

This finds mathematics as its author meant it, which is not always as one renderer would. It does not build the tree
of a document: list items do not nest, and emphasis is only stripped.
"""

import html
import re

from derivation.syntax.notes import tex
from derivation.syntax.notes.document import Source
from derivation.syntax.notes.mathematics import ENVIRONMENTS, display_end, inline_end
from derivation.syntax.notes.mathjax import configured_macros
from derivation.syntax.notes.stream import BLANK_LINE, DIRECTIVE, Include, Searcher, Stream, environment_kind

_QUOTES = re.compile(r"^(?:[ \t]*>)+", re.MULTILINE)
_FRONT_MATTER = re.compile(r"---[ \t]*\n(?=[\w#\"'-]+.*:).*?\n(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_LINE = re.compile(
    r"""(?P<indent>[ \t]*+)(?:
        (?P<blank>$)
      | (?P<fence>```++(?=[^`\n]*$)|~~~++|:::++)[ \t]*+(?P<info>.*)
      | (?P<hashes>\#{1,6}+)(?:[ \t]+|(?=[^\x00-\x7f]))(?P<title>.*)
      | (?P<rule>(?:[-*_=][ \t]*+){3,}+$|[|:\- \t]++$|\+\+\+.*|\([\w:.-]+\)=$|:[\w-]+:(?:[ \t].*)?$|\[[^\]^\n]+\]:.*)
      | (?P<comment>%(?!%).*)
      | (?P<item>(?:[-*+]|\d{1,3}[.)])[ \t]+)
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
      | \\(?P<escaped>[^A-Za-z\n])
      | (?P<code>`+)
      | <(?P<raw>script|style|pre|code)\b[^<>]{0,500}>
      | \{%-?\s*(?P<liquid>highlight|comment)\b
      | \{\{[<%]\s*(?P<shortcode>/?[\w-]+)(?P<arguments>[^\n{}]{0,500}?)[>%]\}\}
      | (?P<parting></?(?:p|div|li|tr|td|th|h[1-6]|blockquote|details|summary)\b[^<>]{0,500}>)
      | (?P<markup></?[A-Za-z][\w-]*(?:\s[^<>$]{0,500})?/?> | \{%[^{}]{0,500}%\} | \{[\#:.][^{}\n]{0,200}\}
          | !\[[^\[\]\n]{0,500}\]\([^()\n]*\) | \]\((?:[^()\s$]|\([^()\s]*\))*+(?:\s"[^"\n]*")?\) | \[\^[^\]\s]{1,50}\]
          | <?https?://[^\s<>$]+>? | (?:\{[\w:]{1,20}\}|:\w{1,20}:)`[^`\n]*`
          | \*+ | (?<!\w)_+ | _++(?!\w) | ~~ | [\[\]])
      | (?P<cell>\|)
    """.replace("DEFINITION", tex.DEFINITION.pattern),
    re.VERBOSE,
)
_STARTS_MATHEMATICS = re.compile(r"\$|\\[\[(a-z]|<")
_CODE_DIRECTIVES = re.compile(r"code|sourcecode|literalinclude|eval-rst|raw|mermaid|tikz|bibliography|toctree|glue|csv")
_PROSE_DIRECTIVES = re.compile(
    r"prf:|note|admonition|tip|hint|important|warning|caution|attention|danger|error|seealso|margin|sidebar|dropdown"
    r"|toggle|tab|card|grid|topic|epigraph|div|exercise|solution|proof|theorem|lemma|corollary|proposition|definition"
    r"|example|remark"
)
_DOUBLED = re.compile(r"\\\\(?=[{}|_,;!]|[A-Za-z]{2})")


def scan(source: Source, stream: Stream, include: Include) -> None:
    _Scanner(source, stream, include).run()


class _Scanner:
    def __init__(self, source: Source, stream: Stream, include: Include) -> None:
        self.source, self.stream, self.include = source, stream, include
        self.text = _QUOTES.sub(lambda match: " " * len(match.group()), source.text)
        self.search = Searcher(self.text)
        self.line_start = 0
        self.fences: list[tuple[str, str | None]] = []  # those open round prose, with the kind of each
        self.after_blank = True
        self.may_indent = False  # in a list or an admonition, where an indented line is not code

    def run(self) -> None:
        at = 0
        if self.source.cell is None and (front := _FRONT_MATTER.match(self.text[:20_000])):
            self._configuration(front.group())
            at = front.end() + 1
        while at < len(self.text):
            self.line_start = at
            at = self._line(at)
        self.stream.end_all(self.source)

    def _line(self, start: int) -> int:
        """Read from the start of a line to the start of a later one."""
        line = _LINE.match(self.text, start)
        assert line is not None
        source, stream, end = self.source, self.stream, line.end()
        if line["blank"] is not None:
            stream.paragraph(source, start)
            self.after_blank = True
            return end + 1
        indent = len(line["indent"].expandtabs(4)) if not self._is_quoted() else 0
        if self.after_blank and not indent:
            stream.end(source, start, "item")
            self.may_indent = False
        is_code = self.after_blank and indent >= 4 and not (self.may_indent or self.fences or line["item"])
        if is_code and not line["fence"] and not _STARTS_MATHEMATICS.match(self.text, end):
            return self.search.after("\n", start)
        self.after_blank = False
        if line["fence"]:
            return self._fence(line)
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
        return self._inline(end, in_table=self.text.startswith("|", end))

    def _fence(self, line: re.Match[str]) -> int:
        fence, info, start = line["fence"], line["info"].strip(), line.end() + 1
        if not info and self.fences and fence.startswith(self.fences[-1][0]):
            if kind := self.fences.pop()[1]:
                self.stream.end(self.source, line.start(), kind)
            self.stream.paragraph(self.source, line.start())
            return start
        name = re.split(r"[\s,}]", info.lstrip("{ .#"), maxsplit=1)[0]
        is_prose = info.startswith("{") and _PROSE_DIRECTIVES.match(name)
        if name != "math" and (is_prose or (fence[0] == ":" and not _CODE_DIRECTIVES.match(name))):
            kind = environment_kind(name.removeprefix("prf:").split("-")[0])
            self.stream.paragraph(self.source, line.start())
            if kind:
                self.stream.begin(self.source, line.start(), line.end(), kind)
            if info:
                self.fences.append((fence, kind))
            return start
        closer = re.compile(rf"^[ \t]*+{re.escape(fence)}{re.escape(fence[0])}*+[ \t]*$", re.MULTILINE)
        end = self.search.position(closer, start)
        if name in ("math", "katex"):
            options = re.compile(r"(?:[ \t]*:[\w-]+:.*\n|---\n(?:\w+:.*\n)*---\n)*").match(self.text, start, end)
            self._formula(options.end() if options else start, end, display=True)
        elif name in ("=latex", "=tex", "=html"):
            self._configuration(self.text[start:end])
        else:
            self.stream.paragraph(self.source, line.start())
        return self.search.after(closer, start) + 1

    def _inline(self, at: int, in_table: bool) -> int:
        while match := _INLINE.search(self.text, at):
            self._words(at, match.start())
            if match["newline"]:
                self.stream.words(self.source, match.start(), match.start(), " ")
                return match.end()
            if match["parting"] or (match["cell"] and in_table):
                self.stream.paragraph(self.source, match.start())
                at = match.end()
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
        if match["environment"] and match["environment"].rstrip("*") in ENVIRONMENTS:
            after = display_end(search, start, f"\\end{{{match['environment']}}}")[1]
            self._formula(match.start(), after, display=True)
            return after
        return None

    def _markup(self, match: re.Match[str]) -> int | None:
        """Pass over what a match opens, and give its end; None if it is plain text."""
        start, search = match.end(), self.search
        if match["markup"]:
            return start
        if match["comment"] and (close := search.find("-->", start)):
            self._comment(match.start(), close.end(), start, close.start())
            return close.end()
        if match["hidden"] and (close := search.find("%%", start)):
            return close.end()
        if match["code"]:
            close = search.find(re.compile(f"(?<!`){match['code'][:20]}(?!`)"), start)
            if close and close.start() < search.position(BLANK_LINE, start):
                if self.text.startswith(("$$", "\\(", "\\["), start):
                    return start  # Hugo and blogdown shield formulas with backticks
                self.stream.words(self.source, start, close.start(), "…")
                return close.end()
            return start
        if match["definition"]:
            end = tex.definition_end(self.text, match)
            self.stream.define(self.text[match.start() : end])
            return end
        if match["raw"] and (close := search.find(f"</{match['raw']}>", start)):
            if "math/tex" in match.group():
                self._formula(start, close.start(), display="mode=display" in match.group())
            elif match["raw"] == "script":
                self._configuration(self.text[start : close.start()])
            return close.end()
        if match["liquid"]:
            return search.after(re.compile(rf"end{match['liquid']}\s*-?%\}}"), start)
        return self._shortcode(match) if match["shortcode"] else None

    def _shortcode(self, match: re.Match[str]) -> int:
        name, start = match["shortcode"], match.end()
        if name == "include":
            self.include(self.source, match.start(), start, match["arguments"].strip(" \"'"))
        elif name in ("katex", "math", "highlight"):
            close = self.search.find(re.compile(rf"\{{\{{[<%]\s*/\s*{name}\s*[>%]\}}\}}"), start)
            if close and name == "highlight":
                return close.end()
            if close and not re.compile(r"\s*(?:\$|\\[(\[])").match(self.text, start):
                self._formula(start, close.start(), display="display" in match["arguments"] or self.text[start] == "\n")
                return close.end()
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
        if ("\\\\}" in text and "\\\\{" in text) or ("\\\\" in text and not re.search(r"(?<!\\)\\[A-Za-z]|&|\n", text)):
            text = _DOUBLED.sub(r" \\", text)  # every backslash was escaped for Markdown's sake
        self.stream.formula(self.source, start, text, display)
