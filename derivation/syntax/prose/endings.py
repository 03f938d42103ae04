"""Words that end what was assumed: "we drop the symmetry requirement", "in the general case", the next problem."""

import re
from collections.abc import Iterator, Sequence

from derivation.syntax.notes.document import Begin, Block, Formula, Heading, Prose
from derivation.syntax.prose import phrases, vocabulary
from derivation.syntax.prose.cues import Ending, Quality, Reach
from derivation.syntax.prose.sentences import FORMULA, any_of, by_text

_PROPERTY, _PROPERTIES = any_of(phrases.PROPERTIES), list(phrases.PROPERTIES.values())
_BEFORE, _AFTER = re.compile(phrases.DROPPED_BEFORE), re.compile(phrases.DROPPED_AFTER)
_RETRACTING, _DEFINING = any_of([phrases.RETRACTING]), re.compile(phrases.DEFINING)
_GENERALISING = [(any_of([words]), endings) for words, endings in phrases.GENERALISING.items()]
_REFERRING = any_of([phrases.REFERRING_BACK])
_FOR_THE_TIME, _LASTING = re.compile(phrases.FOR_THE_TIME), re.compile(phrases.LASTING)
_NEW_SETTING, _GOING_ON = re.compile(phrases.NEW_SETTING), re.compile(phrases.GOING_ON)
_WORD, _LONGEST_LEAD = re.compile(r"[a-z]+|[\u4e00-\u9fff]{2}"), 4  # words before the first formula of a sentence
_TASK = re.compile(vocabulary.NUMBERED_TASK)
_SELF_CONTAINED = ("theorem", "example", "exercise")


@by_text
def dropped(text: str) -> tuple[Quality, ...]:
    """The qualities that the words give up by name."""
    return tuple(
        quality
        for word in _PROPERTY.finditer(text)
        if _BEFORE.search(text, 0, word.start()) or _AFTER.match(text, word.end())
        for quality in _PROPERTIES[(word.lastindex or 1) - 1]
    )


@by_text
def is_temporary(text: str) -> bool:
    """Whether a sentence speaks of one setting or of the past, as "during training, τ = 1" and "we had A = I" do."""
    return _FOR_THE_TIME.search(text) is not None and not _LASTING.search(text)


def is_retracted(text: str, at: int) -> bool:
    """Whether an adjective stands in a clause such as "drop the assumption that A is symmetric"."""
    return _RETRACTING.search(re.split(r"[,，:：]| and | but ", text[:at])[-1]) is not None


def endings(text: str, previous: str = "", *, names_its_subject: bool = False) -> Iterator[Ending]:
    """What a sentence ends of any symbol. If it names a subject, what it drops by name is ended of that alone."""
    if (qualities := dropped(text)) and not names_its_subject:
        yield Ending(Reach.ALL, qualities, surely=_RETRACTING.search(text) is not None)
    elif _RETRACTING.search(text) and not _PROPERTY.search(text):
        yield from (Ending(Reach.LATEST, surely=True), Ending(Reach.RECENT))
    for words, found in _GENERALISING:
        yield from found if words.search(text) else ()
    if previous and _turns_away(text):
        named = (_PROPERTIES[(word.lastindex or 1) - 1] for word in _PROPERTY.finditer(text))
        yield Ending(Reach.TEMPORARY, spared=tuple(each for own in named for each in own))
    if _DEFINING.search(previous) and not _REFERRING.search(text):
        yield Ending(Reach.SUPPOSED, surely=not _PROPERTY.search(text))


def _turns_away(text: str) -> bool:
    opening = text.partition(FORMULA)[0]
    is_long = len(_WORD.findall(opening)) > (1 if "," in opening else _LONGEST_LEAD)
    return _NEW_SETTING.search(text) is not None or (is_long and not _GOING_ON.search(text))


def after_headings(blocks: Sequence[Block]) -> Iterator[tuple[int, Ending]]:
    """What a heading ends, at the first words or formula under it. A problem or a theorem ends the one before it."""
    waiting: list[Ending] = []
    was_task = False
    for index, block in enumerate(blocks):
        title = block.text.lower() if isinstance(block, Heading) else None
        opens = isinstance(block, Prose) and not (index and isinstance(blocks[index - 1], Formula))
        text = block.text.lower() if isinstance(block, Prose) and opens else title or ""
        is_task = bool(_TASK.match(text)) or (isinstance(block, Begin) and block.kind in _SELF_CONTAINED)
        if is_task or title is not None:
            waiting += [*endings(title or ""), *([Ending(Reach.LAST_SECTION)] if is_task and was_task else [])]
            was_task = is_task
        if isinstance(block, Prose | Formula):
            yield from ((index, each) for each in waiting)
            waiting = []
