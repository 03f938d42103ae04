"""What TeX sees of a file: its text without comments, code and false branches, and how far each definition reaches.

A conditional is decided if it is a constant, or a flag whose value the same file has set. Of any other, both branches
are read.
"""

import re
from dataclasses import dataclass

from derivation.frozen import frozen
from derivation.syntax.latex.macros import DEFINERS
from derivation.syntax.notes.stream import Input, Searcher

_DEFINERS = "|".join(name[1:] for name in DEFINERS)
DEFINITION = re.compile(rf"(?:\\global\s*(?:\\long\s*)?)?\\(?:{_DEFINERS})(?![A-Za-z@])")
INPUT = re.compile(
    r"""\\(?P<reader>input|include|subfile|subfileinclude|InputIfFileExists)(?![A-Za-z])
        \s*(?:\{(?P<name>[^{}\n]+)\}|(?P<bare>[\w./-]+))
      | \\(?P<sub>sub)?(?:import|inputfrom|includefrom)\*?\s*\{(?P<folder>[^{}\n]*)\}\s*\{(?P<file>[^{}\n]+)\}
      | \\(?P<loader>usepackage|RequirePackage|documentclass|LoadClass)(?:WithOptions)?
        [\s%]*+(?:\[[^\[\]]{0,2000}+\][\s%]*+)?\{(?P<packages>[^{}]+)\}""",
    re.VERBOSE,
)
_VERBATIM = """verbatim Verbatim BVerbatim LVerbatim spverbatim lstlisting minted comment tikzpicture pycode python
    pyverbatim filecontents tcblisting""".split()
_TOKEN = re.compile(
    r"""(?P<comment>%.*)
      | (?P<code>\\(?:url|href|path|nolinkurl)\{[^{}\n]*\}
          | \\(?:verb\*? | (?P<listing>lstinline|Verb\*?|(?P<minted>mint(?:inline)?))
                          (?:\[[^\]\n]{0,200}\])? (?(minted)\{[\w+-]+\}))
            (?: (?(listing)\{(?:[^{}\n]|\{[^{}\n]*\}){0,200}\}|(?!))
              | (?P<mark>[^A-Za-z\s]).{0,200}?(?P=mark)))
      | \\begin\s*\{(?P<environment>[\w*]{1,40})\}
      | \\(?:excludecomment|lstnewenvironment|DefineVerbatimEnvironment)\s*\{(?P<unread>\w+)\}
      | \\newif\s*\\if(?P<declared>[A-Za-z@]+)
      | \\let\s*\\if(?P<copy>[A-Za-z@]+)\s*=?\s*\\if(?P<value>[A-Za-z@]+)
      | (?P<constant>\\if\s*0(?!0) | \\ifnum\s*(?P<left>\d+)\s*=\s*(?P<right>\d+))
      | \\(?P<command>[A-Za-z@]+) | \\. | (?P<brace>[{}])""",
    re.VERBOSE,
)
_PRIMITIVE_TESTS = frozenset(["", *"x cat num dim odd case defined csname mmode vmode hmode inner true false".split()])
_ARGUMENT = re.compile(r"[\s%]*+(?:(?P<brace>\{)|(?P<command>\\[A-Za-z@]+|\\.)|(?P<option>\[)|\#\d|[=*])")
_PARAMETER_TEXT = re.compile(r"[\s%]*+\\(?:[A-Za-z@]+|.)[^{}]{0,100}(?=\{)")
_BRACKET = re.compile(r"\\.|[{}\]]", re.DOTALL)
_LONGEST_GROUP = 10_000
_GROUPING = re.compile(
    rf"""(?P<definition>{DEFINITION.pattern}) | (?P<input>\\input(?![A-Za-z]))
      | \\(?P<edge>begin|end)\s*\{{(?P<environment>[^{{}}\n]{{1,40}})\}} | \\(?P<word>begin|end|b|e)group(?![A-Za-z])
      | (?P<command>\\[A-Za-z@]+\*?) | \\. | (?P<brace>[{{}}])""",
    re.VERBOSE,
)
_BEFORE_ARGUMENT = re.compile(r"[ \t%]*+\n?[ \t]*+(?:\[[^\[\]]{0,200}\]|<[^<>]{0,40}>)?")


def visible(text: str) -> str:
    """The text with all that TeX does not read as LaTeX blanked, at the same length. A comment keeps its `%`."""
    pieces, at = [], 0
    for start, end, kept in sorted(_Reader(text).unseen(), key=lambda each: (each[0], -each[1])):
        if end > at:
            pieces += [text[at:start], kept.ljust(end - max(at, start))]
            at = end
    return "".join(pieces) + text[at:]


@dataclass
class _Conditional:
    start: int  # of the branch that is being read, with the command that opens it
    opened: int  # where that command ends
    is_taken: bool | None  # that branch; None if it is not known


class _Reader:
    def __init__(self, text: str) -> None:
        self.text, self.search = text, Searcher(text)
        self.blanks: list[tuple[int, int, str]] = []
        self.verbatim = set(_VERBATIM)
        self.flags: dict[str, bool | None] = {}
        self.open: list[_Conditional] = []
        self.branches = {True: 0, False: 0, None: 0}  # how many of the open ones are taken, not taken, and in doubt
        self.braces = 0

    def unseen(self) -> list[tuple[int, int, str]]:
        """Stretches, each with the character that stays at its start. They may overlap."""
        at = 0
        while match := _TOKEN.search(self.text, at):
            at = self._token(match)
        return self.blanks

    def _token(self, match: re.Match[str]) -> int:
        start, end = match.span()
        if match["comment"] or match["code"]:
            self.blanks.append((start, end, "%" if match["comment"] else ""))
        elif (
            match["environment"]
            and match["environment"].rstrip("*") in self.verbatim
            and not self._starts_a_body(start)
        ):
            end = self.search.after(f"\\end{{{match['environment']}}}", end)
            self.blanks.append((start, end, ""))
        elif match["unread"] and not self.branches[False]:
            self.verbatim.add(match["unread"])
        elif match["declared"]:
            self.flags[match["declared"]] = False
        elif match["copy"]:
            self._set(match["copy"], self._value(match["value"]))
        elif match["constant"]:
            self._open(start, end, match["left"] is not None and match["left"] == match["right"])
        elif match["brace"]:
            self.braces = max(0, self.braces + (1 if match["brace"] == "{" else -1))
        elif match["command"]:
            return self._command(match["command"], start, end)
        return end

    def _starts_a_body(self, start: int) -> bool:
        """Whether a `\\begin` is the start of a body, as in `\\newenvironment{code}{\\begin{verbatim}}`."""
        return self.text[start - 2 : start] in ("}{", "]{")

    def _command(self, name: str, start: int, end: int) -> int:
        flag, value = (name[:-4], True) if name.endswith("true") else (name.removesuffix("false"), False)
        if name.startswith("if") and self._is_conditional(name[2:], end):
            self._open(start, end, self._value(name[2:]))
        elif name in ("else", "fi") and self.open:
            closed = self.open.pop()
            self.branches[closed.is_taken] -= 1
            if closed.is_taken is not None:
                self.blanks += [(closed.start, closed.opened if closed.is_taken else end, "%"), (start, end, "%")]
            if name == "else":
                self._open(start, end, None if closed.is_taken is None else not closed.is_taken)
        elif flag != name and flag in self.flags:
            self._set(flag, value)
        elif name in ("input", "include"):
            self.flags = dict.fromkeys(self.flags)  # that file may set any of them
        elif name == "endinput" and not (self.braces or self.branches[False] or self.branches[None]):
            self.blanks += [(start, end, ""), (self.search.after("\n", end), len(self.text), "")]
        return end

    def _is_conditional(self, test: str, end: int) -> bool:
        """`\\iff` is an arrow, and a command such as `\\ifthenelse` takes arguments in place of a `\\fi`."""
        return test in _PRIMITIVE_TESTS or test in self.flags or (test != "f" and not self.text.startswith("{", end))

    def _value(self, test: str) -> bool | None:
        return {"true": True, "false": False}.get(test, self.flags.get(test))

    def _set(self, flag: str, value: bool | None) -> None:
        if not self.branches[False]:
            self.flags[flag] = None if self.braces or self.branches[None] else value

    def _open(self, start: int, end: int, is_taken: bool | None) -> None:
        self.open.append(_Conditional(start, end, is_taken))
        self.branches[is_taken] += 1


def without_comments(text: str) -> str:
    """Visible text without the signs that its comments have left."""
    return re.sub(r"(?<!\\)%|(?<=\\\\)%", " ", text)


def definition_end(text: str, definer: re.Match[str]) -> int:
    command, at = "\\" + definer.group().rpartition("\\")[2], definer.end()
    needed = DEFINERS[command].groups
    if command.endswith("def") and (head := _PARAMETER_TEXT.match(text, at)):
        needed, at = 1, head.end()
    while needed and (match := _ARGUMENT.match(text, at)):
        at = (
            _closed(text, match.end(), "}" if match["brace"] else "]")
            if match["brace"] or match["option"]
            else match.end()
        )
        needed -= bool(match["brace"] or match["command"])
    return at


def _closed(text: str, start: int, closer: str) -> int:
    """The place after the bracket that closes an argument, or `start` if there is none near."""
    depth = 0
    for match in _BRACKET.finditer(text, start, start + (_LONGEST_GROUP if closer == "}" else 200)):
        if match.group() == closer and not depth:
            return match.end()
        depth += (match.group() == "{") - (match.group() == "}")
        if depth > 20:
            break
    return start


@frozen
class Groups:
    closers: dict[int, int]  # from each opening brace to the place after its partner
    scopes: dict[int, int]  # from each definition or \input in a group to the place where that group ends


def groups(text: str) -> Groups:
    """The groups of a visible text: environments, and braces other than those round an argument of a command."""
    found = Groups({}, {})
    stack: list[tuple[str, int, list[int] | None]] = []  # the closer, the start, and the definitions if it is a group
    at, command_end = 0, None
    while match := _GROUPING.search(text, at):
        start, at = match.span()
        follows_command = bool(
            match["brace"] and command_end is not None and _BEFORE_ARGUMENT.fullmatch(text, command_end, start)
        )
        command_end = at if match["command"] or match["input"] else None
        name = match["environment"] or (
            "}" if match["brace"] or match["word"] in ("b", "e") else match["word"] and "\\"
        )
        if match["definition"] or match["input"]:
            at = definition_end(text, match) if match["definition"] else at
            next((held for _, _, held in stack[:-20:-1] if held is not None), []).append(start)
        elif not name or name == "document":
            continue
        elif match["brace"] == "{" or (match["edge"] or match["word"] or "").startswith("b"):
            stack.append((name, start, None if follows_command else []))
        elif name in (closer for closer, _, _ in stack[-20:]):
            while (group := stack.pop())[0] != name:
                pass
            found.closers[group[1]] = at
            found.scopes.update(dict.fromkeys(group[2] or (), start))
            command_end = at if group[2] is None else None
    return found


def inputs(match: re.Match[str]) -> list[Input]:
    """The files that a match of INPUT names."""
    if match["loader"]:
        suffix = ".cls" if match["loader"].lower().endswith("class") else ".sty"
        return [Input(name.strip() + suffix) for name in without_comments(match["packages"]).split(",")]
    if match["file"]:
        name = f"{match['folder'].rstrip('/') or '.'}/{match['file']}"
        return [Input(name, is_beside=bool(match["sub"]), is_import=True)]
    return [Input((match["name"] or match["bare"]).strip(' "'), is_import=match["reader"].startswith("subfile"))]


def outline(text: str) -> list[str | Input]:
    """The definitions that outlast a file, and the files that it reads, in order."""
    text, at = visible(text), 0
    found: list[str | Input] = []
    search, scopes = Searcher(text), groups(text).scopes
    stop = text.rfind("\\end{document}") if "\\end{document}" in text else len(text)
    while (start := min(search.position(DEFINITION, at), search.position(INPUT, at))) < stop:
        if definition := DEFINITION.match(text, start):
            at = definition_end(text, definition)
            if start not in scopes or definition.group().startswith(("\\g", "\\x")):
                found.append(without_comments(text[start:at]))
        elif named := INPUT.match(text, start):
            at = named.end()
            found += inputs(named)
    return found
