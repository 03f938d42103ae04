r"""A reviewer's word on what a piece of the author's notation stands for, as in `\bx => \mathbf{x}`.

It may respell a formula, and never compute: each kind of piece has its own narrow kind of meaning.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from derivation.frozen import frozen
from derivation.meaning.chains import chains
from derivation.meaning.names import items_of
from derivation.meaning.records import Statement
from derivation.meaning.survey import Survey
from derivation.review import limits
from derivation.review.anchors import squeezed
from derivation.review.proposals import tokens
from derivation.syntax.latex import Macros, define, expand, parse, parse_expression
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex.definitions import DEFAULTS
from derivation.syntax.latex.macros import DEFINERS
from derivation.syntax.notes.document import Formula

ARROW = "=>"

_MACRO = re.compile(r"(\\[A-Za-z]+)((?:\{?#\d\}?)*)")
_LETTER = re.compile(r"\\(?:math[a-z]+|boldsymbol|vec|hat|bar|tilde) *\{? *(?:\\[A-Za-z]+|\w) *\}?|\\[A-Za-z]+|\w")
_NUMBER_NAMES: dict[Fraction, tuple[str, ...]] = {Fraction(0): ("zero", "null"), Fraction(1): ("one", "ind", "unit")}
_NOT_ALLOWED = "is none of the four kinds that are allowed, or its letter already stands in the formula"
_OPERAND = r"\zeta"  # stands for whatever a macro or an accent is applied to
_FREE_IN_A_MACRO = frozenset(map(s.Symbol, "Td")) | {s.Symbol("d", "roman")}
_AVERAGES = (s.Symbol("E"), s.Symbol("E", "blackboard"), s.Symbol("E", "roman"), s.Word("Var"), s.Word("Cov"))


@frozen
class Parsed:
    """The statements of a formula, and where their signs stand in the author's text."""

    statements: tuple[s.Statement, ...]
    start: int
    origins: tuple[int, ...]  # for each character that was parsed, its offset in the source

    def links(self, survey: Survey) -> dict[int, tuple[Statement, tuple[str, str]]]:
        """Each relation with the LaTeX of its sides, by the offset of its sign."""
        found = {}
        for chain in chains(self.statements, survey):
            for at, sign in enumerate(chain.statement.signs):
                latex, position = chain.statement.latex, sign.span.start - self.start
                offset = self.origins[position] if 0 <= position < len(self.origins) else sign.span.start
                found[offset] = chain.link(at), (latex[chain.left_of(at)], latex[at + 1])
        return found


@frozen
class Notation:
    said: tuple[str, ...] = ()  # the entries that are taken, as the reviewer wrote them
    refusals: tuple[str, ...] = ()
    definitions: str = ""  # of macros, in LaTeX
    pieces: tuple[tuple[str, str], ...] = ()  # a pattern, and the text that replaces it

    def parse(self, formula: Formula, text: str | None = None) -> Parsed:
        """The formula, or another text in its place."""
        respelled, positions = self._respelled(formula.text if text is None else text)
        statements = parse(respelled, self._macros(formula), formula.start)
        return Parsed(statements, formula.start, tuple(formula.start + each for each in positions))

    def plain(self, text: str, formula: Formula) -> str:
        """A text in this notation, as one that needs only the macros of the formula."""
        return expand(self._respelled(text)[0], self._macros(formula)) if self.said else text

    def _macros(self, formula: Formula) -> Macros:
        return define(self.definitions, formula.macros)

    def _respelled(self, text: str) -> tuple[str, list[int]]:
        """The text with each piece replaced once, and for each of its characters a position in the given one."""
        spelled, positions, done = "", list[int](), 0
        pattern = "|".join(f"({each})" for each, _ in self.pieces)
        for match in re.finditer(pattern, text) if pattern else ():
            meaning = self.pieces[(match.lastindex or 1) - 1][1]
            spelled += text[done : match.start()] + meaning
            positions += [*range(done, match.start()), *[match.start()] * len(meaning)]
            done = match.end()
        return spelled + text[done:], [*positions, *range(done, len(text))]


def notation_for(entries: Sequence[str], formula: Formula, *, may_name: bool = False) -> Notation:
    """With `may_name`, a new name may stand for any piece. That hides what it depends on, so it is for no pass."""
    found = Notation()
    for entry in sorted(entries, key=lambda each: -len(piece_of(each))):
        piece, meaning = piece_of(entry), entry.partition(ARROW)[2].strip("`$ ")
        if taken := _adding(found, piece, meaning, formula, may_name):
            found = replace(taken, said=(*found.said, entry))
        else:
            found = replace(found, refusals=(*found.refusals, f"`means: {entry}` {_NOT_ALLOWED}"))
    return found


def _adding(notation: Notation, piece: str, meaning: str, formula: Formula, may_name: bool) -> Notation | None:
    macro = _MACRO.fullmatch(squeezed(piece))
    if not (piece and 0 < len(meaning) <= limits.MEANING_CHARACTERS) or defines_a_macro(meaning):
        return None
    if macro and _is_undefined(macro[1], formula):
        keeps_arguments = all(each in meaning for each in re.findall(r"#\d", macro[2]))
        taken = _letters_beside(macro[1], formula, notation)
        if not (keeps_arguments and _only_spells(macro[1], meaning, taken, formula)):
            return None
        definition = rf"\def{macro[1]}{re.sub('[{}]', '', macro[2])}{{{meaning}}}"
        return replace(notation, definitions=notation.definitions + definition)
    pattern = r"\s*".join(re.escape(each) + "(?![A-Za-z])" * each[1:].isalpha() for each in tokens(piece))
    if _adds_a_subscript(piece, meaning, formula):
        pattern += r"(?!\s*[_^])"
    elif may_name and _is_new_name(meaning, _letters_beside(piece, formula, notation), formula):
        pattern = r"(?<![\\A-Za-z])" * piece[0].isalpha() + pattern
    elif not _is_accent(piece, meaning, formula):
        return None
    return replace(notation, pieces=(*notation.pieces, (pattern, f" {meaning} ")))


def piece_of(entry: str) -> str:
    return entry.partition(ARROW)[0].strip("`$ ")


def defines_a_macro(text: str) -> bool:
    """Whether it could change what the author's own commands mean."""
    return not set(tokens(text)).isdisjoint(DEFINERS)


def occurs(entry: str, text: str) -> bool:
    """Whether the text has the piece that an entry is about."""
    piece = squeezed(piece_of(entry))
    return macro[1] in tokens(text) if (macro := _MACRO.fullmatch(piece)) else piece in squeezed(text)


def in_place_of(written: Statement, respelled: Statement) -> Statement:
    """A relation that was parsed anew, with what the walk took for it from other formulas."""
    lhs = written.lhs if isinstance(respelled.lhs, s.Empty) else respelled.lhs
    subject = written.subject if isinstance(respelled.subject, s.Empty) else respelled.subject
    return replace(respelled, lhs=lhs, subject=subject, qualifiers=respelled.qualifiers or written.qualifiers)


def _is_undefined(command: str, formula: Formula) -> bool:
    """Whether the notes leave it undefined, and the reader does not know it or only guesses that it is a bold font."""
    if command not in formula.macros and command in DEFAULTS:
        return DEFAULTS[command].body.startswith(r"\boldsymbol")
    node = parse_expression(f"{command}{{x}}{{x}}", formula.macros)
    return isinstance(node, s.Broken) and node.cause.startswith("unknown macro")


def _letters_beside(piece: str, formula: Formula, notation: Notation) -> set[s.Node]:
    """The letters that the formula has outside a piece, each with its font, even on a side that cannot be parsed."""
    whole = re.escape(piece) + "(?![A-Za-z])" * bool(_MACRO.fullmatch(piece))
    text = expand(notation.plain(re.sub(whole, " ", formula.text), formula), formula.macros)
    return {
        node for each in _LETTER.finditer(text) if isinstance(node := parse_expression(_balanced(each[0])), s.Symbol)
    }


def _balanced(letter: str) -> str:
    return letter if "{" in letter else letter.rstrip("}")


def _only_spells(command: str, meaning: str, taken: set[s.Node], formula: Formula) -> bool:
    """Whether a macro's body adds nothing up, and has at most one word, new letter or number that its name says."""
    body = re.sub(r"#\d", lambda _: f" {_OPERAND} ", meaning)
    nodes = s.walk(parse_expression(f"{_OPERAND} {body} {_OPERAND}", formula.macros))
    operands = [each for each in nodes if isinstance(each, s.Symbol) and each.letter == _OPERAND[1:]]
    leaves = (each for each in nodes if isinstance(each, s.Symbol | s.Number | s.Word))
    own = [each for each in leaves if each not in operands and each not in _FREE_IN_A_MACRO]
    numbers = (each.value for each in own if isinstance(each, s.Number))
    is_named = all(any(word in command.lower() for word in _NUMBER_NAMES.get(each, ())) for each in numbers)
    is_new = not any(each in taken and each not in _AVERAGES for each in own)
    is_plain = len(own) <= 1 and not any(isinstance(each, s.Sum | s.Relation | s.Broken) for each in nodes)
    return len(operands) == 2 + body.count(_OPERAND) and is_named and is_new and is_plain


def _is_accent(piece: str, meaning: str, formula: Formula) -> bool:
    """Whether a character that is no letter stands for a font or an accent, as an arrow before a vector may."""
    node = parse_expression(f"{meaning} {_OPERAND}", formula.macros)
    is_sign = len(piece) == 1 and not (piece.isascii() or piece.isalnum())
    return is_sign and isinstance(node, s.Symbol) and node.letter == _OPERAND[1:] and bool(node.font or node.accents)


def _adds_a_subscript(piece: str, meaning: str, formula: Formula) -> bool:
    """Whether it says what an operator runs over."""
    operator, full = (items_of(parse_expression(f"{each} {_OPERAND}", formula.macros)) for each in (piece, meaning))
    is_operator = isinstance(operator[0], s.Operator) or operator[0] in _AVERAGES
    match full:
        case (s.Script(base, sub, None | s.Symbol()), _):
            return len(operator) == 2 and is_operator and base == operator[0] and sub is not None
    return False


def _is_new_name(meaning: str, taken: set[s.Node], formula: Formula) -> bool:
    """Whether the meaning is a letter that is not taken, perhaps with indices or arguments."""
    first, *rest = items_of(parse_expression(meaning, formula.macros))
    letter = first.base if isinstance(first, s.Script) and first.sup is None else first
    is_call = len(rest) == 1 and isinstance(rest[0], s.Fence) and rest[0].open == "("
    return isinstance(letter, s.Symbol) and letter not in taken and (is_call or not rest)
