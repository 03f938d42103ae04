"""Expanded tokens to atoms: commands take their arguments, fonts reach their letters, and decoration is dropped.

Nothing here raises. What cannot be read becomes a fault atom, which breaks only the side that holds it.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from derivation.syntax.latex import limits, spellings
from derivation.syntax.latex.atoms import LAYOUT, TOO_DEEP, Atom, Extent, Kind, fault, is_signed_brace, spread
from derivation.syntax.latex.brackets import pair_brackets
from derivation.syntax.latex.cells import with_cells_apart
from derivation.syntax.latex.tokens import Token, written
from derivation.syntax.latex.underscores import mark_lost_underscores
from derivation.syntax.latex.words import join_neighbours, joining_word, noted

_SIMPLE = {
    spelling: (kind, meaning)
    for kind, table in {
        Kind.WORD: spellings.WORDS,
        Kind.OPERATOR: spellings.OPERATORS,
        Kind.DOTS: spellings.DOTS,
        Kind.MARK: spellings.MARKS,
        Kind.TRANSPOSE: dict.fromkeys(spellings.TRANSPOSES, "T"),
        Kind.SIGN: spellings.SIGNS,
        Kind.INFIX: spellings.INFIXES,
        Kind.OVER: {"\\over": "frac", "\\choose": "binom"},
        Kind.RELATION: spellings.RELATIONS,
        Kind.JOIN: spellings.JOINS,
        Kind.SEPARATOR: spellings.SEPARATORS | {"\\atop": ","},
        Kind.OPEN: spellings.OPENERS,
        Kind.CLOSE: spellings.CLOSERS,
        Kind.COLUMN: {"&": "&"},
    }.items()
    for spelling, meaning in table.items()
}
_SCRIPTS = {"^": "^", "_": "_", "\\_": "_", "\\sp": "^", "\\sb": "_"}
_SIZED = {"<": "\\langle", ">": "\\rangle", "\\lt": "\\langle", "\\gt": "\\rangle"}
_LENGTH = re.compile(r" ?-?[\d.]+ ?(?:pt|em|ex|mm|cm|in|mu|px)")
_POSITION = re.compile(r"\[[tbc]\]")
_SHAPE = re.compile(r"[ (\[]*\w+ ?\\times ?\w+[ )\]]*")  # under a matrix
_MATRIX_OPTION = re.compile(r"\[(?:[lcr|]+|\d\.\d+)\](?! ?(?:&|\\\\))")  # its columns, or the stretch of its rows
_LONGEST_OPTION = 16  # tokens
_STRUCTURE = LAYOUT | {Kind.RELATION, Kind.JOIN, Kind.OPEN, Kind.CLOSE, Kind.BAR}
_OPERATIONS = (Kind.SIGN, Kind.INFIX, Kind.SEPARATOR)
_DEFINE_IT = "define it in the notes, or name the file that does with --macros"


def read_atoms(tokens: list[Token]) -> list[Atom]:
    return _Reader(tokens).atoms(0, len(tokens), "", 0)


class _Reader:
    """A cursor over the tokens. `stop` is the end of the group that it is in."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.texts = [token.text for token in tokens]
        self.partner = _partners(self.texts)
        self.unclosed = self.texts.count("{") - self.texts.count("}")
        self.at = self.stop = self.depth = 0

    def atoms(self, start: int, stop: int, font: str, depth: int) -> list[Atom]:
        return pair_brackets(join_neighbours(mark_lost_underscores(self._run(start, stop, font, depth), self.texts)))

    def _run(self, start: int, stop: int, font: str, depth: int) -> list[Atom]:
        outer = self.at, self.stop, self.depth
        self.at, self.stop, self.depth = start, stop, depth
        atoms: list[Atom] = []
        space = 0
        while self.at < stop:
            text = self.texts[self.at]
            if text == " ":
                self.at += 1
            elif text in spellings.SPACES:
                space += spellings.SPACES[text]
                self.at += 1
            elif text in ("\\hspace", "\\kern", "\\mkern", "\\hskip", "\\mskip", "\\mspace"):
                space += self._measured_space()
            elif text in spellings.FONT_SWITCHES:
                font = spellings.FONT_SWITCHES[text]
                self.at += 1
            elif found := self._next(font):
                if space:
                    found[0] = found[0]._replace(space=found[0].space + space)
                atoms.extend(found)
                space = 0
        self.at, self.stop, self.depth = outer
        return atoms

    def _next(self, font: str) -> list[Atom]:
        """The atoms of the token at the cursor and of its arguments."""
        first = self.at
        token, text = self.tokens[first], self.texts[first]
        self.at += 1
        here = Extent(token.start, token.end, first, self.at)
        if len(text) == 1 and text.isascii() and text.isalnum():
            return [Atom(Kind.LETTER if text.isalpha() else Kind.NUMBER, text, here, font)]
        if token.fault:
            return [fault(token.fault, here)]
        if text in _SIMPLE:
            return [Atom(*_SIMPLE[text], here)]
        if text in spellings.LETTERS:
            return [Atom(Kind.LETTER, spellings.LETTERS[text], here, "" if font == "roman" else font)]
        if text in spellings.BARS:
            bar, side = spellings.BARS[text]
            return [Atom(Kind.BAR, bar, here, side)]
        if text == "'":
            return [Atom(Kind.SCRIPT, "'", here)]
        if self.depth >= limits.NESTING:
            self.at = max(self.at, self.partner.get(first, 0) + 1)
            return [fault(TOO_DEEP, here)]
        self.depth += 1
        atoms = self._command(text, first, font)
        self.depth -= 1
        return atoms

    def _command(self, text: str, first: int, font: str) -> list[Atom]:
        if text == "{":
            return self._group(first, font)
        if text in _SCRIPTS:
            return [self._with_arguments(Kind.SCRIPT, _SCRIPTS[text], first, 1, "")]
        if text in spellings.FONTS or text in spellings.TRANSPARENT:
            return self._dressed(text, first, font)
        if text in spellings.SIZES:
            return self._sized(spellings.SIZES[text], first)
        if text in spellings.FRACTIONS:
            return [self._with_arguments(Kind.FRACTION, spellings.FRACTIONS[text], first, 2, font)]
        if text in spellings.ACCENTS:
            accent = self._with_arguments(Kind.ACCENT, spellings.ACCENTS[text], first, 1, font)
            stresses = accent.text == "underline" and sum(atom.kind is not Kind.SCRIPT for atom in accent.parts[0]) > 1
            return spread(accent.parts[0], accent.extent) if stresses else [accent]
        if text in spellings.BRACES:
            return [self._with_arguments(Kind.BRACE, "", first, 1, font)]
        if text in spellings.TEXTS:
            return self._text(first, font if font == "bold" else spellings.TEXTS[text])
        if text in spellings.ROW_ENDS:
            self._skip("*")
            if self._peek() == "[" and _LENGTH.match("".join(self.texts[self.at + 1 : self.at + 12])):
                self._option()
            return [Atom(Kind.ROW, "", self._since(first))]
        if text in spellings.IGNORED:
            self._discard(spellings.IGNORED[text])
            return []
        if text in spellings.STACKS:
            return self._stacked(spellings.STACKS[text], first, font)
        if text in spellings.LONG_SIGNS:
            ranges = [own for own in (self._option(), self._argument_range()) if own]
            note = ", ".join(filter(None, (self._note(*own) for own in reversed(ranges))))
            return [noted(Atom(*_SIMPLE[spellings.LONG_SIGNS[text]], self._since(first)), note)]
        return self._rare(text, first, font)

    def _rare(self, text: str, first: int, font: str) -> list[Atom]:
        match text:
            case "\\begin":
                return self._environment(first, font)
            case "\\end":
                self._raw_argument()
                return []
            case "\\sqrt":
                option = self._option()
                degree = self.atoms(*option, "", self.depth) if option else []
                root = self._with_arguments(Kind.ROOT, "", first, 1, font)
                return [root._replace(parts=(*root.parts, degree))]
            case "\\substack":
                rows = self._argument(font)
                return [
                    atom._replace(kind=Kind.SEPARATOR, text=",") if atom.kind is Kind.ROW else atom for atom in rows
                ]
            case "\\not":
                negated = self._argument(font)
                if len(negated) == 1 and negated[0].kind is Kind.RELATION and negated[0].text in spellings.NEGATIONS:
                    return [Atom(Kind.RELATION, spellings.NEGATIONS[negated[0].text], self._since(first))]
                return [fault("a negated relation is not read", self._since(first))]
            case "}":
                return [fault("a brace is closed that was never opened", self._since(first))]
        if text.isalpha():
            while self.at < self.stop and self.texts[self.at].isalpha() and not self.texts[self.at].isascii():
                self.at += 1
            return [Atom(Kind.TEXT, "".join(self.texts[first : self.at]), self._since(first))]
        if text[0] == "\\" and text[1:].isalpha():
            return [fault(f"unknown macro {text}", self._since(first), _DEFINE_IT)]
        return [fault(f"the character {text if text.isprintable() else ascii(text)} is not read", self._since(first))]

    def _group(self, first: int, font: str) -> list[Atom]:
        if first not in self.partner:
            return [
                fault(TOO_DEEP if self.unclosed > limits.NESTING else "a brace is never closed", self._since(first))
            ]
        self.at = self.partner[first] + 1
        inside = self.atoms(first + 1, self.at - 1, font, self.depth)
        if not inside:
            return []
        loose = inside[0].kind in (*_OPERATIONS, Kind.SCRIPT) or inside[-1].kind in _OPERATIONS
        is_dressed = self.tokens[first + 1].text in spellings.FONT_SWITCHES
        dissolves = (
            len(inside) == 1
            or (is_dressed and all(atom.kind in (Kind.LETTER, Kind.SCRIPT) for atom in inside))
            or ((loose or is_signed_brace(inside[0])) and self._peek() not in _SCRIPTS)
            or any(atom.kind in _STRUCTURE for atom in inside)
        ) and not any(atom.kind is Kind.OVER for atom in inside)
        return [Atom(Kind.GROUP, "dissolves" if dissolves else "", self._since(first), parts=(inside,))]

    def _dressed(self, command: str, first: int, font: str) -> list[Atom]:
        self._skip("*")
        if command in ("\\bbox", "\\smash"):
            self._option()
        inner = spellings.FONTS.get(command, font)
        if font == "bold" and inner in ("roman", "italic", "sans"):
            inner = font
        atoms = self._argument(inner)
        is_name = len(atoms) > 1 and all(atom.kind is Kind.LETTER for atom in atoms)
        if is_name and command in ("\\operatorname", "\\mathop"):
            atoms = [Atom(Kind.WORD, "".join(atom.text for atom in atoms), atoms[0].extent.to(atoms[-1].extent))]
        if any(atom.kind is Kind.OVER for atom in atoms):
            return [Atom(Kind.GROUP, "", self._since(first), parts=(atoms,))]
        return spread(atoms, self._since(first))

    def _sized(self, side: str, first: int) -> list[Atom]:
        if self._peek() == "{" and self.partner.get(self.at) == self.at + 2:
            text = self.texts[self.at + 1]
            self.at += 3
        elif text := self._peek():
            self.at += 1
        text = _SIZED.get(text, text)
        extent = self._since(first)
        if text == ".":
            return [Atom(Kind.OPEN if side == "left" else Kind.CLOSE, ".", extent)]
        if text in spellings.BARS:
            return [Atom(Kind.BAR, spellings.BARS[text][0], extent, side or spellings.BARS[text][1])]
        if text in _SIMPLE:
            return [Atom(*_SIMPLE[text], extent)]
        return [fault(f"{self.texts[first]} is not followed by a bracket", extent)]

    def _text(self, first: int, font: str) -> list[Atom]:
        start, stop = self._argument_range()
        extent = self._since(first)
        texts = self.texts[start:stop]
        if "$" in texts and _holds_a_statement(texts):
            return spread(self._text_with_mathematics(start, stop), extent)
        if (
            "$" not in texts
            and any(text in spellings.LETTERS for text in texts)
            and len(written(self.tokens[start:stop]).split()) == 1
        ):
            return spread(self.atoms(start, stop, font, self.depth), extent)
        words = _plain(texts)
        if len(words) == 1 and words.isascii() and words.isalnum():
            return [Atom(Kind.LETTER if words.isalpha() else Kind.NUMBER, words, extent, font)]
        words = "-" if words and not words.strip("-") else words
        if words in _SIMPLE:
            return [Atom(*_SIMPLE[words], extent)]
        return [Atom(Kind.TEXT, words, extent, "padded" if texts[0] == " " or "$" in texts else "")] if words else []

    def _text_with_mathematics(self, start: int, stop: int) -> list[Atom]:
        cuts = [start - 1, *(index for index in range(start, stop) if self.texts[index] == "$"), stop]
        atoms = []
        for number, (before, after) in enumerate(pairwise(cuts)):
            if number % 2:
                atoms.extend(self._run(before + 1, after, "", self.depth))
            elif words := _plain(self.texts[before + 1 : after]):
                extent = Extent(self.tokens[before + 1].start, self.tokens[after - 1].end, before + 1, after)
                atoms.append(Atom(Kind.TEXT, words, extent, "padded"))
        return atoms

    def _stacked(self, script: str, first: int, font: str) -> list[Atom]:
        start, stop = self._argument_range()
        base = self._argument(font)
        extent = self._since(first)
        if len(base) == 1 and base[0].kind in (Kind.RELATION, Kind.JOIN):
            return [noted(base[0]._replace(extent=extent), self._note(start, stop))]
        label = self.atoms(start, stop, "", self.depth)
        if not label:
            return spread(base, extent)
        mark = Atom(Kind.SCRIPT, script, extent, parts=(label,))
        if base and _takes_limits(base[0]) and all(atom.kind is Kind.SCRIPT for atom in base[1:]):
            return spread([*base, mark], extent)
        if script == "^" and len(label) == 1 and label[0].text in spellings.ACCENTS_SET_OVER:
            return [Atom(Kind.ACCENT, spellings.ACCENTS_SET_OVER[label[0].text], extent, parts=(base,))]
        is_name = bool(base) and all(atom.kind in (Kind.SCRIPT, Kind.MARK) for atom in base[1:])
        if is_name and _SHAPE.fullmatch("".join(self.texts[start:stop])):
            return spread(base, extent)
        return [Atom(Kind.BRACE, "", extent, parts=(base,)), mark]

    def _environment(self, first: int, font: str) -> list[Atom]:
        name = self._raw_argument().rstrip("*")
        columns = self.at
        option = _MATRIX_OPTION if name in spellings.MATRICES and name != "array" else _POSITION
        if self._peek() == "[" and option.match("".join(self.texts[self.at : self.at + _LONGEST_OPTION])):
            self._option()
        if name in spellings.WITH_COLUMN_ARGUMENT and self._peek() == "{":
            self._raw_argument()
        is_ruled = "|" in self.texts[columns : self.at]
        if first not in self.partner or not self.at <= self.partner[first] < self.stop:
            return (
                [] if name in spellings.DISPLAYS else [fault(f"\\begin{{{name}}} is never ended", self._since(first))]
            )
        body = self.atoms(self.at, self.partner[first], font, self.depth)
        self.at = self.partner[first] + 1
        self._raw_argument()
        return [Atom(Kind.ENVIRONMENT, name, self._since(first), parts=(with_cells_apart(body) if is_ruled else body,))]

    def _with_arguments(self, kind: Kind, text: str, first: int, count: int, font: str) -> Atom:
        parts = tuple(self._argument(font) for _ in range(count))
        return Atom(kind, text, self._since(first), parts=parts)

    def _argument(self, font: str) -> list[Atom]:
        while (text := self._peek()) in spellings.SPACES or text in spellings.FONT_SWITCHES or text == "\\!":
            font = spellings.FONT_SWITCHES.get(text, font)
            self.at += 1
        if text == "{" and self.at in self.partner:
            return self.atoms(*self._argument_range(), font, self.depth)
        return join_neighbours(self._next(font)) if text else []

    def _argument_range(self) -> tuple[int, int]:
        if not self._peek():
            return self.at, self.at
        start = self.at
        if self.texts[start] == "{" and start in self.partner:
            self.at = self.partner[start] + 1
            return start + 1, self.at - 1
        self.at += 1
        return start, self.at

    def _note(self, start: int, stop: int) -> str:
        """What is written on a sign: as it was typed if it has a subscript, as a row operation does, or its words."""
        texts = self.texts[start:stop]
        return written(self.tokens[start:stop]).strip() if "_" in texts else _plain(texts)

    def _raw_argument(self) -> str:
        start, stop = self._argument_range()
        return _plain(self.texts[start:stop])

    def _option(self) -> tuple[int, int] | None:
        if self._peek() != "[" or not self.at < self.partner.get(self.at, self.stop) < self.stop:
            return None
        start, self.at = self.at + 1, self.partner[self.at] + 1
        return start, self.at - 1

    def _discard(self, arguments: int) -> None:
        if arguments:
            self._skip("*")
            self._option()
        for _ in range(arguments):
            self._argument_range()

    def _measured_space(self) -> int:
        self.at += 1
        self._skip("*")
        if self._peek() == "{":
            length = self._raw_argument()
        else:
            match = _LENGTH.match("".join(self.texts[self.at : min(self.stop, self.at + 12)]))
            length = match.group() if match else ""
            self.at += len(length)
        return 0 if length.startswith("-") else 1 if length.endswith("mu") else spellings.WIDE_SPACE

    def _peek(self) -> str:
        while self.at < self.stop and self.texts[self.at] == " ":
            self.at += 1
        return self.texts[self.at] if self.at < self.stop else ""

    def _skip(self, text: str) -> None:
        if self._peek() == text:
            self.at += 1

    def _since(self, first: int) -> Extent:
        last = self.at
        while self.texts[last - 1] == " ":
            last -= 1
        head, tail = self.tokens[first], self.tokens[last - 1]
        return Extent(min(head.start, tail.start), max(head.end, tail.end), first, last)


def _partners(texts: Sequence[str]) -> dict[int, int]:
    """For each brace, square bracket and `\\begin` that is closed, the index of what closes it."""
    partner = {}
    open_at: dict[str, list[int]] = {"{": [], "[": [], "\\begin": []}
    opener = {"}": "{", "]": "[", "\\end": "\\begin"}
    for index, text in enumerate(texts):
        if text in open_at:
            open_at[text].append(index)
        elif text in opener and open_at[opener[text]]:
            partner[open_at[opener[text]].pop()] = index
    return partner


def _holds_a_statement(texts: list[str]) -> bool:
    """Whether a text is only mathematics, or mathematics after a word such as "for". Any other is a remark."""
    lead = _plain(texts[: texts.index("$")])
    return (
        joining_word(lead) is not None if lead else texts.count("$") == 2 and "".join(texts).rstrip(" .,").endswith("$")
    )


def _plain(texts: Sequence[str]) -> str:
    """The words in some tokens, without the commands that only dress them."""
    kept = []
    for text in texts:
        if text in spellings.SPACES:
            kept.append(" ")
        elif text not in spellings.TEXTS and text not in spellings.FONTS and text not in spellings.FONT_SWITCHES:
            kept.append("" if text in ("{", "}") or text in spellings.IGNORED else text)
            kept.append(" " if text[0] == "\\" and text[1:].isalpha() else "")
    return " ".join("".join(kept).split())


def _takes_limits(atom: Atom) -> bool:
    return atom.kind in (Kind.WORD, Kind.TEXT, Kind.OPERATOR) or atom.text in ("Sigma", "Pi", "E")
