"""The statements in the formulas and directives of a document."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from derivation.meaning.names import ZERO, as_relation
from derivation.rules.memory import Memory
from derivation.syntax.latex import syntax as s
from derivation.syntax.notes.document import (
    Block,
    Break,
    Directive,
    Formula,
    Heading,
    Prose,
)
from derivation.syntax.prose.sentences import FORMULA

_IF = "(?:if|for|when)"
_CASES = re.compile(rf" {_IF} ◆ [,;]? ?(?:(?:and )?(?:else|otherwise) ◆|(?:and )?◆ (?:otherwise|else|{_IF} ◆))")
_OPENS_A_BRACKET = re.compile(r"(?:\\left|\\big+)?[(\[]")
_OPENS_WITH_A_PLUS = re.compile(r"(?:\s|&|\\q?quad)*\+")
_SPLIT_SUM = "the sum is split between two displays", "write it in one display, on several rows"
_TOUCHING_WORD, _LONGEST_WORD = re.compile(r"(?<![\\\w])([A-Za-z]{2,})(?:\$|\\\()\Z"), 16  # characters
_LONGEST_CASES = 8  # blocks


def statements_of(blocks: Sequence[Block], memory: Memory) -> dict[int, tuple[s.Statement, ...]]:
    """By the position of their block."""
    parsed = {at: found for at, block in enumerate(blocks) if (found := _parsed(block, memory)) is not None}
    _break_arguments(blocks, parsed)
    _carry_signs(blocks, parsed)
    _break_continued_sums(blocks, parsed)
    _join_cases(blocks, parsed)
    return parsed


def _parsed(block: Block, memory: Memory) -> tuple[s.Statement, ...] | None:
    if isinstance(block, Formula):
        return memory.parse(block.text, block.macros, block.start)
    if isinstance(block, Directive) and block.word in ("let", "assume"):
        return memory.parse(block.argument, block.macros, block.offset)
    return None


def _break_arguments(blocks: Sequence[Block], parsed: dict[int, tuple[s.Statement, ...]]) -> None:
    """In rank$(A) = r$, the first side is only the argument of a word outside the formula."""
    for at, statements in parsed.items():
        block = blocks[at]
        if not (isinstance(block, Formula) and statements and _OPENS_A_BRACKET.match(block.text)):
            continue
        if word := _TOUCHING_WORD.search(block.source.text, max(0, block.start - _LONGEST_WORD), block.start):
            cause, cure = f"{word[1]} stands outside its formula", rf"write \operatorname{{{word[1]}}} inside it"
            parsed[at] = _broken_at(0, statements, cause, cure)


def _broken_at(end: int, statements: tuple[s.Statement, ...], cause: str, cure: str) -> tuple[s.Statement, ...]:
    """The statements of a formula, with the side at its start (0) or its end (-1) marked as not to be read."""
    own, sides = list(statements), list(statements[end].sides)
    sides[end] = s.Broken(cause, cure, span=sides[end].span)
    own[end] = replace(own[end], sides=tuple(sides))
    return tuple(own)


def _carry_signs(blocks: Sequence[Block], parsed: dict[int, tuple[s.Statement, ...]]) -> None:
    """A display that ends with a relation sign goes on in the next, which is read as if it began with that sign.

    It is only unfinished where the next is a whole equation, and either words part them or it has no other sign.
    """
    displays = [at for at in parsed if getattr(blocks[at], "display", False) and parsed[at]]
    for at, after in pairwise(displays):
        *kept, last = parsed[at]
        first, *others = parsed[after]
        is_open = last.signs and isinstance(last.sides[-1], s.Empty) and blocks[at].source is blocks[after].source
        if is_open and not (first.signs and not first.continues and _stands_apart(last, blocks[at + 1 : after])):
            parsed[at] = (*kept, replace(last, sides=last.sides[:-1], signs=last.signs[:-1], latex=last.latex[:-1]))
            if not first.continues:
                opening = {"sides": (s.Empty(), *first.sides), "latex": ("", *first.latex)}
                parsed[after] = (replace(first, signs=(last.signs[-1], *first.signs), **opening), *others)  # type: ignore[arg-type]


def _break_continued_sums(blocks: Sequence[Block], parsed: dict[int, tuple[s.Statement, ...]]) -> None:
    """A display that opens with a plus goes on with the sum that ended the one before, so neither holds all of it."""
    for at, after in pairwise(parsed):
        block, between = blocks[after], blocks[at + 1 : after]
        is_next = parsed[at] and parsed[after] and all(isinstance(each, Break) for each in between)
        if is_next and isinstance(block, Formula) and block.display and _OPENS_WITH_A_PLUS.match(block.text):
            parsed[at] = _broken_at(-1, parsed[at], *_SPLIT_SUM)
            parsed[after] = _broken_at(0, parsed[after], *_SPLIT_SUM)


def _join_cases(blocks: Sequence[Block], parsed: dict[int, tuple[s.Statement, ...]]) -> None:
    """ "`f(x) = a` if `x > 0`, else `b`" is one formula with two cases, and so is "..., and `b` for `x < 0`"."""
    for at in [at for at, own in parsed.items() if len(own) == 1 and [each.name for each in own[0].signs] == ["="]]:
        near = takewhile(lambda block: isinstance(block, Prose | Formula), blocks[at + 1 : at + _LONGEST_CASES])
        words = "".join(
            FORMULA if isinstance(each, Formula) else f" {getattr(each, 'text', '').strip()} " for each in near
        )
        if not (found := _CASES.match(words)) or not parsed[at]:
            continue
        places = [each for each in range(at + 1, at + _LONGEST_CASES) if each in parsed][: found[0].count(FORMULA)]
        condition, value, *others = (parsed[each][0] if len(parsed[each]) == 1 else None for each in places)
        if condition and value and condition.signs and not value.signs and all(x and x.signs for x in others):
            (name, first), last = parsed[at][0].sides, as_relation(others[0]) if others and others[0] else s.Empty()
            cases = s.Cases((first, value.sides[0]), (as_relation(condition), last), span=first.span)
            if value.sides[0] != ZERO or last == s.Empty():
                parsed.update(dict.fromkeys(places, ()) | {at: (replace(parsed[at][0], sides=(name, cases)),)})


def _stands_apart(statement: s.Statement, between: Sequence[Block]) -> bool:
    is_bare = len(statement.signs) == 1 and not statement.continues
    return is_bare or any(isinstance(block, Prose | Heading) for block in between)
