"""A formula's tokens to the MathML that browsers draw with no script and no network.

Each command is either drawn as LaTeX draws it or refused, and then the caller shows the source. Colours and font sizes
alone are left out. All text is escaped, so that no formula can carry markup into a page.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from html import escape

from derivation.frontends.report import glyphs
from derivation.frontends.report.mathml_cursor import Cursor, NotDrawable
from derivation.frontends.report.mathml_tables import LAYOUTS, Row, table
from derivation.frozen import frozen
from derivation.syntax.latex import limits, spellings
from derivation.syntax.notes.page import as_typed

_LONGEST = 20_000  # tokens that are worth typesetting
_CLASSES = {  # commands that the page's style sheet draws round their argument
    **{f"\\{name}": name for name in ("overline", "underline", "cancel", "bcancel", "xcancel", "boxed")},
    "\\Aboxed": "boxed",
    "\\fbox": "boxed",
    "\\textcircled": "circled",
    "\\phantom": "phantom",
    "\\hphantom": "phantom",
}
_ROLES = {  # commands that only say what part their argument plays
    **dict.fromkeys(
        r"\mathord \mathinner \mathbin \mathopen \mathclose \mathpunct \smash \ensuremath".split(), "other"
    ),
    **dict.fromkeys(r"\mathclap \mathllap \mathrlap \lefteqn \shoveleft \shoveright \vcenter".split(), "other"),
    "\\mathrel": "relation",
    "\\mathop": "limits",
}
_HEIGHTS = {"big": "1.2em", "Big": "1.8em", "bigg": "2.4em", "Bigg": "3em"}
_PRIMES = {"'": "′", "\\prime": "′"}
_JOINED_PRIMES = {"′′": "″", "′′′": "‴"}
_ENDS = frozenset([*r"} & \end \right \mright".split(), *spellings.ROW_ENDS])
_RULES = frozenset(r"\hline \hdashline \toprule \midrule \bottomrule".split())
_LENGTH = re.compile(r"-?(?:\d{1,3}\.?\d*|\.\d+)(?:pt|em|ex|mm|cm|in|px)")


@frozen
class _Atom:
    markup: str  # one element
    role: str = "other"  # or "relation", "binary", "opener", "limits" (its scripts go under and over it), or "space"


def typeset(latex: str, *, display: bool = False) -> str | None:
    """A `math` element, or None where the LaTeX is not understood."""
    return typeset_tokens([token[:2] for token in as_typed(latex[: _LONGEST * 10])], display=display)


def typeset_tokens(
    tokens: Sequence[tuple[str, int]], *, display: bool, marks: Mapping[int, str] | None = None
) -> str | None:
    """`marks` holds MathML to set over the signs at some offsets. One whose sign is not found follows the formula."""
    if len(tokens) > _LONGEST:
        return None
    writer = _Writer(tokens, dict(marks or {}))
    try:
        body = writer.rows("", "")
    except NotDrawable:
        return None
    unplaced = "".join(f'<mspace width="0.3em"></mspace>{mark}' for mark in writer.marks.values())
    return f'<math display="{"block" if display else "inline"}">{body}{unplaced}</math>'


def _operator(char: str, attributes: str = "") -> str:
    return f"<mo{attributes}>{escape(char)}</mo>"


def _row(atoms: Sequence[_Atom]) -> _Atom:
    return atoms[0] if len(atoms) == 1 else _Atom(f"<mrow>{''.join(atom.markup for atom in atoms)}</mrow>")


def _fenced(opener: str, inside: str, closer: str) -> _Atom:
    left, right = (_operator(char, ' stretchy="true" lspace="0" rspace="0"') * bool(char) for char in (opener, closer))
    return _Atom(f"<mrow>{left}{inside}{right}</mrow>")


class _Writer(Cursor):
    def __init__(self, tokens: Sequence[tuple[str, int]], marks: dict[int, str]) -> None:
        super().__init__(tokens)
        self.marks = marks
        self.depth = 0
        self.alphabet = ""

    def rows(self, environment: str, columns: str) -> str:
        """All up to the end of an environment, or of the formula."""
        rows: list[Row] = []
        while True:
            is_ruled = False
            while self.peek() in _RULES:
                is_ruled, self.at = True, self.at + 1
            cells = [self.run().markup]
            while self.skip("&"):
                cells.append(self.run().markup)
            rows.append(Row(tuple(cells), is_ruled))
            if self.peek() not in spellings.ROW_ENDS:
                break
            self.at += 1
            self.skip("*")
            ahead = "".join(text for text, _ in self.tokens[self.at : self.at + 12]).replace(" ", "")
            if ahead.startswith("[") and _LENGTH.fullmatch(ahead[1:].partition("]")[0]):
                self.raw_option()
        if self.peek() != ("\\end" if environment else "") or (markup := table(rows, environment, columns)) is None:
            raise NotDrawable
        return markup

    def run(self, closer: str = "") -> _Atom:
        """All up to the end of a group or a cell."""
        atoms: list[_Atom] = []
        over: tuple[str, _Atom] | None = None
        outer, before = self.alphabet, "opener"
        while (text := self.peek()) and text not in _ENDS and text != closer:
            if text in spellings.FONT_SWITCHES:
                self.alphabet = glyphs.ALPHABETS[self.take()]
            elif text in ("\\over", "\\choose", "\\atop") and over is None:
                over, atoms = (self.take(), _row(atoms)), []
            else:
                atom = self.scripted()
                if atom.markup in ("<mo>−</mo>", "<mo>+</mo>") and (atoms or not self.follows_tab()):
                    form = "prefix" if before in ("relation", "binary", "opener") else "infix"
                    atom = replace(atom, markup=atom.markup.replace("<mo>", f'<mo form="{form}">'))
                atoms.append(atom)
                before = before if atom.role == "space" else atom.role
        self.alphabet = outer
        return _fraction(over[0], over[1], _row(atoms)) if over else _row(atoms)

    def follows_tab(self) -> bool:
        return any(text == "&" for text, _ in self.tokens[max(0, self.at - 4) : self.at])

    def scripted(self) -> _Atom:
        first = self.at
        base = _row([]) if self.peek() in ("^", "_", "'") else self.atom()
        scripts: dict[str, list[_Atom]] = {"_": [], "^": []}
        primes = ""
        while (text := self.peek()) in ("^", "_", "'"):
            self.at += 1
            if scripts["_" if text == "_" else "^"]:
                raise NotDrawable  # a double script
            if text == "'":
                primes += "′"
            else:
                marks, self.marks = self.marks, {}
                scripts[text].append(self.argument())
                self.marks = marks
        if primes:
            base = replace(
                base,
                markup=f'<mrow>{base.markup}<mi mathvariant="normal">{_JOINED_PRIMES.get(primes, primes)}</mi></mrow>',
            )
        if given := [script.markup for side in scripts.values() for script in side]:
            tags = ("munder", "mover", "munderover") if base.role == "limits" else ("msub", "msup", "msubsup")
            tag = tags[2 if len(given) == 2 else bool(scripts["^"])]
            base = replace(base, markup=f"<{tag}>{base.markup}{''.join(given)}</{tag}>")
        if base.role == "relation" and (mark := self.marks.pop(self.tokens[first][1], None)):
            return replace(base, markup=f'<mover class="marked">{base.markup}<mrow>{mark}</mrow></mover>')
        return base

    def argument(self, alphabet: str | None = None) -> _Atom:
        outer = self.alphabet
        self.alphabet = outer if alphabet is None else alphabet
        atom = self.character(self.take()) if self.peek().isdigit() else self.atom()
        self.alphabet = outer
        return atom

    def option(self) -> _Atom | None:
        if not self.skip("["):
            return None
        inside = self.run("]")
        self.expect("]")
        return inside

    def atom(self) -> _Atom:
        self.depth += 1
        if self.depth > limits.NESTING or self.peek() in _ENDS:
            raise NotDrawable
        text = self.take()
        if text.isascii() and text.isdigit():
            while self.at < len(self.tokens) and self.tokens[self.at][0] in tuple("0123456789"):
                text += self.take()
        if text == ":" and self.skip("="):
            text = "\\coloneqq"
        atom = _COMMANDS[text](self, text) if text in _COMMANDS else self.character(text)
        self.depth -= 1
        return atom

    def character(self, text: str) -> _Atom:
        char = glyphs.ITALIC.get(text) or glyphs.UPRIGHT.get(text) or _PRIMES.get(text) or text
        if text in spellings.SPACES:
            width = {"\\quad": 1, "\\qquad": 2}.get(text, spellings.SPACES[text] / 7)
            return _Atom(f'<mspace width="{width:.2f}em"></mspace>', "space")
        for role, signs in (("relation", glyphs.RELATIONS), ("binary", glyphs.BINARY), ("binary", glyphs.PUNCTUATION)):
            if text in signs or text in signs.values():
                return _Atom(_operator(signs.get(text, text), ' stretchy="false"' * (role == "relation")), role)
        if text in glyphs.DELIMITERS and text not in (".", "\\backslash"):
            markup = _operator(glyphs.DELIMITERS[text], ' stretchy="false" lspace="0" rspace="0"')
            return _Atom(markup, "opener" if text in glyphs.OPENERS else "other")
        if text in glyphs.SUMS or text in glyphs.INTEGRALS:
            return _Atom(
                _operator((glyphs.SUMS | glyphs.INTEGRALS)[text]), "limits" if text in glyphs.SUMS else "other"
            )
        if text in ("\\bmod", "\\mod"):
            return _Atom(_operator("mod"), "binary")
        if text in spellings.WORDS:
            return _word(text[1:], limits=text in glyphs.WORDS_WITH_LIMITS)
        if (char == text and text[0] in "\\^_#") or unicodedata.category(char[0]).startswith("C"):
            raise NotDrawable
        styled = escape("".join(glyphs.in_alphabet(each, self.alphabet) for each in char))
        if char.isdigit():
            return _Atom(f"<mn>{styled}</mn>")
        is_upright = self.alphabet == "UPRIGHT" or text in glyphs.UPRIGHT
        return _Atom(f'<mi mathvariant="normal">{styled}</mi>' if is_upright else f"<mi>{styled}</mi>")

    def group(self, _: str) -> _Atom:
        inside = self.run()
        self.expect("}")
        return inside if inside.role in ("relation", "limits") else _Atom(f"<mrow>{inside.markup}</mrow>")

    def font(self, command: str) -> _Atom:
        inner = glyphs.ALPHABETS[command]
        return self.argument("BOLD" if inner == "UPRIGHT" and self.alphabet.startswith("BOLD") else inner)

    def operator_name(self, _: str) -> _Atom:
        limits, name = self.skip("*"), self.argument("UPRIGHT").markup
        letters = re.sub(r'</?mrow>|<mi mathvariant="normal">|</mi>', "", name)
        return _word(letters, limits=limits) if letters.isalpha() else _Atom(name, "limits" if limits else "other")

    def text(self, command: str) -> _Atom:
        """Words, with any mathematics between dollar signs."""
        alphabet, atoms, words = glyphs.ALPHABETS.get(command, ""), [], ""
        if not self.skip("{"):
            return self.argument(alphabet or "UPRIGHT")
        depth = 1
        while depth:
            text = " " if self.skip(" ") else self.take()
            depth += (text == "{") - (text == "}")
            if text in ("$", "\\(") or text in spellings.TEXTS or text in _COMMANDS.keys() - {"{"} or not depth:
                styled = "".join(glyphs.in_alphabet(char, alphabet) for char in words)
                atoms += [_Atom(f"<mtext>{escape(styled)}</mtext>")] * bool(words)
                words = ""
                if depth:
                    atoms.append(self.inside_text(text))
            elif text == " " or text in spellings.SPACES:
                words += "\N{NO-BREAK SPACE}"
            elif text not in ("{", "}"):
                words += _text_character(text)
        return _Atom(_row(atoms).markup)

    def inside_text(self, opener: str) -> _Atom:
        if opener not in ("$", "\\("):
            self.at -= 1
            return self.atom()
        closer = "$" if opener == "$" else "\\)"
        end = next((at for at in range(self.at, len(self.tokens)) if self.tokens[at][0] == closer), None)
        if end is None:
            raise NotDrawable
        inner = _Writer(self.tokens[self.at : end], self.marks)
        inner.depth, self.at = self.depth, end + 1
        return _Atom(inner.rows("", ""))

    def fraction(self, command: str) -> _Atom:
        atom = _fraction("\\choose" if "binom" in command else "\\over", self.argument(), self.argument())
        return _Atom(f'<mrow displaystyle="true">{atom.markup}</mrow>') if command[1] in "dc" else atom

    def root(self, _: str) -> _Atom:
        degree, inside = self.option(), self.argument().markup
        return _Atom(f"<mroot>{inside}{degree.markup}</mroot>" if degree else f"<msqrt>{inside}</msqrt>")

    def accent(self, command: str) -> _Atom:
        char = glyphs.ACCENTS.get(command) or glyphs.WIDE_ACCENTS[command]
        sign = _operator(char, f' stretchy="{str(command in glyphs.WIDE_ACCENTS).lower()}"')
        return _Atom(f'<mover class="{command[1:]} accent">{self.argument().markup}{sign}</mover>')

    def brace(self, command: str) -> _Atom:
        tag = "mover" if command.startswith("\\over") else "munder"
        return _Atom(f"<{tag}>{self.argument().markup}{_operator(glyphs.BRACES[command])}</{tag}>", "limits")

    def stack(self, command: str) -> _Atom:
        tag, note, base = "munder" if command == "\\underset" else "mover", self.argument(), self.argument()
        markup = base.markup.replace(' movablelimits="true"', "")
        return _Atom(f"<{tag}>{markup}{note.markup}</{tag}>", "relation" if command == "\\stackrel" else base.role)

    def arrow(self, command: str) -> _Atom:
        below, above = self.option() or _row([]), self.argument()
        sign = _operator(glyphs.LONG_ARROWS[command], ' stretchy="true"')
        return _Atom(f"<munderover>{sign}{below.markup}{above.markup}</munderover>", "relation")

    def dressed(self, command: str) -> _Atom:
        inside = self.text(command) if command in ("\\textcircled", "\\fbox") else self.argument()
        if command in _ROLES:
            return _Atom(inside.markup, _ROLES[command])
        return _Atom(f'<mrow class="{_CLASSES[command]}">{inside.markup}</mrow>', inside.role)

    def negated(self, _: str) -> _Atom:
        sign = self.raw()
        if sign not in glyphs.RELATIONS:
            raise NotDrawable
        struck = unicodedata.normalize("NFC", glyphs.RELATIONS[sign] + "\u0338")
        markup = f'<mrow class="cancel">{_operator(struck[0])}</mrow>' if len(struck) > 1 else _operator(struck)
        return _Atom(markup, "relation")

    def delimiter(self) -> str:
        if (text := self.raw()) in glyphs.DELIMITERS or text in glyphs.DELIMITERS.values():
            return glyphs.DELIMITERS.get(text, text)
        raise NotDrawable

    def sized(self, command: str) -> _Atom:
        if command in ("\\left", "\\mleft"):
            opener, inside = self.delimiter(), self.run().markup
            if self.take() not in ("\\right", "\\mright"):
                raise NotDrawable
            return _fenced(opener, inside, self.delimiter())
        height = _HEIGHTS.get(command[1:].rstrip("lrm"), _HEIGHTS["big"])
        size = f' stretchy="true" symmetric="true" minsize="{height}" maxsize="{height}" lspace="0" rspace="0"'
        return _Atom(f"<mrow>{_operator(self.delimiter(), size)}</mrow>")

    def environment(self, command: str) -> _Atom:
        if command == "\\substack":
            self.expect("{")
            lines = [self.run()]
            while self.skip("\\\\"):
                lines.append(self.run())
            self.expect("}")
            return _Atom(table([Row((line.markup,)) for line in lines], "subarray", "c") or "")
        name = self.raw().rstrip("*")
        if name not in LAYOUTS:
            raise NotDrawable
        if (
            "".join(text for text, _ in self.tokens[self.at : self.at + 3]) in ("[t]", "[b]", "[c]")
            and "matrix" not in name
        ):
            self.raw_option()
        inside = self.rows(name, self.raw() if name in spellings.WITH_COLUMN_ARGUMENT else "")
        self.expect("\\end")
        self.raw()
        return _fenced(LAYOUTS[name].opener, inside, LAYOUTS[name].closer)

    def space(self, _: str) -> _Atom:
        self.skip("*")
        length = self.raw()
        return _Atom(f'<mspace width="{"0" if length.startswith("-") else "1em"}"></mspace>', "space")

    def reference(self, _: str) -> _Atom:
        """The number is not known, so the label stands for it."""
        return _Atom(f"<mtext>[{escape(self.raw())}]</mtext>")

    def tag(self, command: str) -> _Atom:
        opener, closer = ("", "") if self.skip("*") else "()"
        words = "mod\N{NO-BREAK SPACE}" * (command == "\\pmod")
        inside = (self.argument() if words else self.text(command)).markup
        return _Atom(f'<mrow class="tag"><mtext>{opener}{words}</mtext>{inside}<mtext>{closer}</mtext></mrow>')


def _word(name: str, *, limits: bool) -> _Atom:
    markup = _operator(name, ' lspace="0.12em" rspace="0.12em"' + ' movablelimits="true"' * limits)
    return _Atom(markup, "limits" if limits else "opener")


def _fraction(command: str, top: _Atom, bottom: _Atom) -> _Atom:
    line = "" if command == "\\over" else ' linethickness="0"'
    markup = f"<mfrac{line}>{top.markup}{bottom.markup}</mfrac>"
    return _fenced("(", markup, ")") if command == "\\choose" else _Atom(markup)


def _text_character(text: str) -> str:
    if text in ("\\{", "\\}") or text[0] != "\\":
        return text[-1]
    if char := glyphs.ITALIC.get(text) or glyphs.UPRIGHT.get(text):
        return char
    raise NotDrawable


_COMMANDS: dict[str, Callable[[_Writer, str], _Atom]] = {
    command: method
    for commands, method in (
        (["{"], _Writer.group),
        (glyphs.ALPHABETS.keys() - spellings.FONT_SWITCHES.keys(), _Writer.font),
        (["\\operatorname"], _Writer.operator_name),
        (spellings.TEXTS, _Writer.text),
        (spellings.FRACTIONS, _Writer.fraction),
        (["\\sqrt"], _Writer.root),
        (glyphs.ACCENTS | glyphs.WIDE_ACCENTS, _Writer.accent),
        (glyphs.BRACES, _Writer.brace),
        (spellings.STACKS, _Writer.stack),
        (glyphs.LONG_ARROWS, _Writer.arrow),
        (_CLASSES | _ROLES, _Writer.dressed),
        (["\\not"], _Writer.negated),
        (spellings.SIZES, _Writer.sized),
        (["\\begin", "\\substack"], _Writer.environment),
        (["\\hspace", "\\mspace"], _Writer.space),
        (["\\ref", "\\eqref"], _Writer.reference),
        (["\\tag", "\\pmod"], _Writer.tag),
    )
    for command in commands
}
