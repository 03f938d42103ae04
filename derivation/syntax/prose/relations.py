"""What a sentence says of one formula and others: "◆ depends on ◆", "hold ◆ fixed", "let ◆ be the residual ◆"."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from derivation.syntax.notes.document import Block, Formula
from derivation.syntax.prose import phrases
from derivation.syntax.prose.attributes import Saying
from derivation.syntax.prose.cues import Attribute, Quality
from derivation.syntax.prose.sentences import FORMULA, SYMBOL, Sentence, any_of, by_text

_AFTER_A_SUBJECT = [(any_of([words]), quality, sure) for words, (quality, sure) in phrases.AFTER_A_SUBJECT.items()]
_WHOLE = [(re.compile(words), quality, sure) for words, (quality, sure) in phrases.WHOLE_PHRASES.items()]
_LAST_LIST = re.compile(rf"({phrases.LIST})([^◆]{{0,80}})$")
_DENIAL, _NEW_CLAUSE = any_of([phrases.DENIAL]), re.compile(phrases.NEW_CLAUSE)
_OBJECT, _PRONOUN = re.compile(phrases.BEFORE_AN_OBJECT), re.compile(phrases.PRONOUN)
_END_OF_SOURCES = re.compile(phrases.END_OF_SOURCES)
_ALL_REALS = re.compile(r"(?:\\in\s*\\(?:mathbb\s*)?\{?R\}?|\\neq?\s*0)[\s,.]*$")
_NO_EXPRESSION = re.compile(r"[=<>∈]|\\(?:in|to|times|sim|mathbb|[lg]eq?|[lc]?dots|\{)(?![A-Za-z])")


def relations(sentence: Sentence, previous: Sentence, blocks: Sequence[Block]) -> Iterator[Saying]:
    text, inline = sentence.text, partial(_inline, sentence, blocks)
    if not _has_a_cue(text):
        return
    for words, quality, is_certain in _AFTER_A_SUBJECT:
        for cue in words.finditer(text):
            stop = _END_OF_SOURCES.search(text, cue.end())
            sources = inline(cue.start(), stop.start() if stop else len(text)) if quality is Quality.DEPENDENT else []
            sources = [each for each in sources if not _is_worked_out(blocks[each])]
            negated = _DENIAL.search(re.split("[,，◆]", text[: cue.start()])[-1]) is not None
            for subject, is_plain in _subjects(sentence, previous, cue.start(), quality):
                for source in sources or (None,):
                    said = Attribute(quality, of=source, negated=negated, is_certain=is_certain and is_plain)
                    yield Saying(subject, said, cue.start())
    for words, quality, is_certain in _WHOLE:
        for phrase in words.finditer(text):
            sources = inline(*phrase.span("of")) if phrase.groupdict().get("of") else []
            if quality is Quality.DEFINED and not all(_is_expression(blocks[each]) for each in sources):
                continue
            for subject in inline(*phrase.span("subject")):
                if phrase.groupdict().get("ranging") and not _ALL_REALS.search(getattr(blocks[subject], "text", "")):
                    continue
                for source in sources or (None,):
                    yield Saying(subject, Attribute(quality, of=source, is_certain=is_certain), phrase.start())


def _inline(sentence: Sentence, blocks: Sequence[Block], start: int, end: int) -> list[int]:
    indices = (sentence.formulas[at] for at in range(start, end) if at in sentence.formulas)
    return [index for index in indices if not getattr(blocks[index], "display", False)]


def _is_worked_out(block: Block) -> bool:
    """Whether it is an equation for more than a name, which a sentence goes on to, and is nothing to depend on."""
    left, sign, _ = getattr(block, "text", "").partition("=")
    return bool(sign) and not SYMBOL.fullmatch(left)


@by_text
def _has_a_cue(text: str) -> bool:
    return any(words.search(text) for words, _, _ in (*_AFTER_A_SUBJECT, *_WHOLE))


def _subjects(sentence: Sentence, previous: Sentence, at: int, quality: Quality) -> list[tuple[int | None, bool]]:
    """Of the words at a place, each with whether it plainly is their subject. None stands for a noun."""
    before = sentence.text[:at]
    listed = _LAST_LIST.search(before)
    if listed is None or _NEW_CLAUSE.search(listed[2]):
        if _PRONOUN.search(before):
            return [(index, False) for index in list((sentence if listed else previous).formulas.values())[:1]]
        return [(None, False)] if quality is Quality.FIXED else []
    if _OBJECT.search(before, 0, listed.start()) and quality is not Quality.RECTANGULAR:
        return [(sentence.formulas[before.index(FORMULA)], False)]
    subjects = [index for place, index in sentence.formulas.items() if listed.start() <= place < listed.end(1)]
    is_singular = re.match(r" ?(?:, which |[a-z]+s |is )", sentence.text[listed.end(1) :]) is not None
    return [(index, True) for index in subjects[-1 if is_singular else 0 :]]


def _is_expression(block: Block) -> bool:
    return isinstance(block, Formula) and not _NO_EXPRESSION.search(block.text)
