r"""A reviewer's word on what a piece of the author's notation stands for, as in `\bx => \mathbf{x}`.

It may respell a formula, and never compute: each kind of piece has its own narrow kind of meaning.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from derivation.meaning.chains import chains
from derivation.meaning.names import items_of
from derivation.meaning.scope import Statement
from derivation.meaning.survey import Survey
from derivation.review.anchors import squeezed
from derivation.review.proposals import tokens
from derivation.syntax.latex import Macros, define, expand, parse, parse_expression
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex.definitions import DEFAULTS
from derivation.syntax.notes.document import Formula

ARROW = "=>"

_MACRO = re.compile(r"(\\[A-Za-z]+)((?:\{?#\d\}?)*)")
_OPERAND = r"\zeta"  # stands for whatever a macro or an accent is applied to
_FREE_IN_A_MACRO = frozenset(map(s.Symbol, ("zeta", "T", "d"))) | {s.Symbol("d", "roman")}
_AVERAGES = (s.Symbol("E"), s.Symbol("E", "blackboard"), s.Symbol("E", "roman"), s.Word("Var"), s.Word("Cov"))


@dataclass(frozen=True)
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


@dataclass(frozen=True)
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
        positions = list(range(len(text)))
        for pattern, meaning in self.pieces:
            for match in reversed(list(re.finditer(pattern, text))):
                text = text[: match.start()] + meaning + text[match.end() :]
                positions[match.start() : match.end()] = [positions[match.start()]] * len(meaning)
        return text, positions


def notation_for(entries: Sequence[str], formula: Formula, *, may_name: bool = False) -> Notation:
    """With `may_name`, a new name may stand for any piece. That hides what it depends on, so it is for no pass."""
    found = Notation()
    for entry in sorted(entries, key=lambda each: -len(piece_of(each))):
        piece, meaning = piece_of(entry), entry.partition(ARROW)[2].strip("`$ ")
        macro = _MACRO.fullmatch(squeezed(piece))
        pattern = r"\s*".join(re.escape(each) + "(?![A-Za-z])" * each[1:].isalpha() for each in tokens(piece))
        if macro and _is_unknown(macro[1], formula, has_arguments=bool(macro[2])) and _only_spells(meaning, formula):
            definition = rf"\def{macro[1]}{re.sub('[{}]', '', macro[2])}{{{meaning}}}"
            found = replace(found, definitions=found.definitions + definition)
        elif _is_accent(piece, meaning, formula):
            found = replace(found, pieces=(*found.pieces, (pattern, f"{meaning} ")))
        elif _adds_a_subscript(piece, meaning, formula):
            found = replace(found, pieces=(*found.pieces, (rf"{pattern}(?!\s*[_^])", f"{meaning} ")))
        elif may_name and _is_new_name(piece, meaning, formula, found):
            found = replace(
                found,
                pieces=(
                    *found.pieces,
                    (rf"(?<![\\A-Za-z]){pattern}" if piece[0].isalpha() else pattern, f" {meaning} "),
                ),
            )
        else:
            found = replace(
                found, refusals=(*found.refusals, f"`means: {entry}` is none of the four kinds that are allowed")
            )
            continue
        found = replace(found, said=(*found.said, entry))
    return found


def piece_of(entry: str) -> str:
    return entry.partition(ARROW)[0].strip("`$ ")


def occurs(entry: str, text: str) -> bool:
    """Whether the text has the piece that an entry is about."""
    piece = squeezed(piece_of(entry))
    return macro[1] in tokens(text) if (macro := _MACRO.fullmatch(piece)) else piece in squeezed(text)


def in_place_of(written: Statement, respelled: Statement) -> Statement:
    """A relation that was parsed anew, with what the walk took for it from other formulas."""
    lhs = written.lhs if isinstance(respelled.lhs, s.Empty) else respelled.lhs
    subject = written.subject if isinstance(respelled.subject, s.Empty) else respelled.subject
    return replace(respelled, lhs=lhs, subject=subject, qualifiers=respelled.qualifiers or written.qualifiers)


def _is_unknown(command: str, formula: Formula, *, has_arguments: bool) -> bool:
    """Whether nothing defines it, but for a package's macro of that name that takes arguments where it has none."""
    if command not in formula.macros and command in DEFAULTS:
        return bool(DEFAULTS[command].parameters) and not has_arguments
    node = parse_expression(f"{command}{{x}}{{x}}", formula.macros)
    return isinstance(node, s.Broken) and node.cause.startswith("unknown macro")


def _only_spells(meaning: str, formula: Formula) -> bool:
    """Whether a macro's body has at most one letter, word or number of its own, and adds nothing up."""
    body = re.sub(r"#\d", f" {_OPERAND} ".replace("\\", "\\\\"), meaning)
    nodes = s.walk(parse_expression(f"{_OPERAND} {body} {_OPERAND}", formula.macros))
    own = [each for each in nodes if isinstance(each, s.Symbol | s.Number | s.Word) and each not in _FREE_IN_A_MACRO]
    return bool(meaning) and len(own) <= 1 and not any(isinstance(each, s.Sum | s.Broken) for each in nodes)


def _is_accent(piece: str, meaning: str, formula: Formula) -> bool:
    """Whether a character that is no letter stands for a font or an accent, as an arrow before a vector may."""
    node = parse_expression(f"{meaning} {_OPERAND}", formula.macros)
    is_sign = len(piece) == 1 and not (piece.isascii() or piece.isalnum())
    return is_sign and isinstance(node, s.Symbol) and bool(node.font or node.accents)


def _adds_a_subscript(piece: str, meaning: str, formula: Formula) -> bool:
    """Whether it says what an operator runs over."""
    operator, full = (items_of(parse_expression(f"{each} {_OPERAND}", formula.macros)) for each in (piece, meaning))
    is_operator = isinstance(operator[0], s.Operator) or operator[0] in _AVERAGES
    is_scripted = isinstance(full[0], s.Script) and full[0].base == operator[0] and full[0].sub is not None
    return len(operator) == len(full) == 2 and is_operator and is_scripted


def _is_new_name(piece: str, meaning: str, formula: Formula, others: Notation) -> bool:
    """Whether the meaning is a letter that the formula lacks, perhaps with indices or arguments."""
    first, *rest = items_of(parse_expression(meaning, formula.macros))
    letter = first.base if isinstance(first, s.Script) and first.sup is None else first
    is_call = len(rest) == 1 and isinstance(rest[0], s.Fence) and rest[0].open == "("
    if not (piece and isinstance(letter, s.Symbol) and (is_call or not rest)):
        return False
    rest_of_it = others.plain(formula.text.replace(piece, " "), formula)
    return not any(letter in s.walk(side) for each in parse(rest_of_it, formula.macros) for side in each.sides)
