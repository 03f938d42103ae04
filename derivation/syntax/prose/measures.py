"""The values that words give to a measure of a symbol: "x and y have variance v", "A, whose determinant is 3"."""

import re
from collections.abc import Iterator, Sequence

from derivation.syntax.notes.document import Block
from derivation.syntax.prose.attributes import Saying
from derivation.syntax.prose.cues import Attribute, Quality
from derivation.syntax.prose.phrases import LIST
from derivation.syntax.prose.sentences import FORMULA, Sentence, by_text

# Each with its quality, and with what that takes for a value that is written as {}.
_MEASURES = {
    "mean|expectation|expected value|均值|期望": (Quality.WITH_MEAN, "{}"),
    "(?:co)?variance|协?方差": (Quality.WITH_COVARIANCE, "{}"),
    "standard deviation|标准差": (Quality.WITH_COVARIANCE, "({})^2"),
    "determinant|行列式": (Quality.WITH_DETERMINANT, "{}"),
    "trace|迹": (Quality.WITH_TRACE, "{}"),
}
_NUMBERS = {"zero": "0", "零": "0", "one": "1", "unit": "1", "identity": "I"}
_NOUN = rf"(?P<noun>{'|'.join(_MEASURES)})"
_MORE_OF_A_VALUE = (
    r"[ -]*(?:times|over|plus|minus|half|third|quarter|[a-z]+th(?<!with)(?<!both)\b|hundred|thousand|[mb]illion"
    r"|per ?cent|%|and a half)|(?<=\d)(?:[.,]\d|e-?\d)"
)
_PHRASES = (
    rf"(?P<article>an? )?(?:common |identical )?{_NOUN}(?P<plural>s)?(?: vector| matrix|矩阵)?"
    r"(?: is| are| being| equal to|(?(article) of)|(?:依次|分别|均|都)?[为是])? ?"
    rf"(?P<value>(?(plural){LIST}|◆)|-?\d+(?:\.\d+)?(?![\d/])|(?:zero|one"
    rf"|零)(?![a-z]))(?!{_MORE_OF_A_VALUE})"
    rf"|(?P<word>zero|unit|identity)[- ]{_NOUN.replace('noun', 'after')}(?: matrix)?"
)
_PHRASE = re.compile(rf"(?<![a-z])(?:{_PHRASES})")
_OWNER = re.compile(
    rf"(?P<subjects>{LIST})(?P<words>(?: [^◆,，]{{0,60}}?(?:(?:◆ ?-(?:vector|dimensional)"
    rf"|vector in ◆|estimat(?:or|e)s? (?:of|for) ◆)[^◆,，]{{0,20}}?)?)?"
    r"(?:,? and|,)? ?(?:each |both |all )?(?:with|has|have|having|whose|their|(?<=noise )of) "
    r"|(?: ,)? (?:each |both |all )?of |的"
    r"|[^◆,，]{0,8}，其)$"
)
_JOINING, _OF_ALL = (
    re.compile(r",? and |[,，、]? ?且?"),
    re.compile(r"have|are|be |each|both|all|their|common|独立|均为|都"),
)
_OBJECT = re.compile(  # the square of x has a mean of its own, while each of x and y has theirs
    r"(?:(?<!each )(?<!both )(?<!all )(?<!entries )(?<!components )(?<!distribution )\bof|given|与)"
    r" ?(?:the (?:[a-z]+ ){1,2})?$"
)
_NAMED = re.compile(
    rf"(?P<value>◆) (?:is|be|denotes?) the {_NOUN}(?: vector| matrix)? of (?:the |an? )?random (?:variable|vector) "
    r"(?P<subject>◆)(?! (?:and ◆ ?(?:$|,)|given|under))"
)
_CONDITION = re.compile(r"\b(?:given|condition(?:al(?:ly)?|ed) on) ◆|给定|条件")
_REACH = 160  # characters between a symbol and what is said of it


def measures(sentence: Sentence, blocks: Sequence[Block]) -> Iterator[Saying]:
    for subject, noun, value, at in _said(sentence.text):
        quality, form = next(row for words, row in _MEASURES.items() if re.fullmatch(words, noun))
        if isinstance(value, int) and form == "{}":
            yield Saying(sentence.formulas[subject], Attribute(quality, of=sentence.formulas[value]), at)
        elif (quality, value) == (Quality.WITH_MEAN, "0"):
            yield Saying(sentence.formulas[subject], Attribute(Quality.ZERO_MEAN), at)
        else:
            text = getattr(blocks[sentence.formulas[value]], "text", "") if isinstance(value, int) else value
            yield Saying(sentence.formulas[subject], Attribute(quality, value=form.format(text)), at)


@by_text
def _said(text: str) -> list[tuple[int, str, int | str, int]]:
    """The place of each subject, the measure, the place of its value or else that in LaTeX, and where it is said."""
    if _CONDITION.search(text):  # a conditional moment is not the variable's own
        return []
    found: list[tuple[int, str, int | str, int]] = [
        (each.start("subject"), each["noun"], each.start("value"), each.start("noun")) for each in _NAMED.finditer(text)
    ]
    subjects: list[int] = []
    end = 0
    for phrase in _PHRASE.finditer(text):
        if not (end and _JOINING.fullmatch(text, end, phrase.start())):
            subjects = _owners(text, phrase)
        noun, word, end = phrase["noun"] or phrase["after"], phrase["word"] or phrase["value"], phrase.end()
        values: list[int | str] = [*_places(text, phrase, "value")] or [_NUMBERS.get(word, word)]
        values *= len(subjects) if len(values) == 1 else 1
        if len(values) == len(subjects):
            found += [(subject, noun, value, phrase.start()) for subject, value in zip(subjects, values, strict=True)]
    return found


def _owners(text: str, phrase: re.Match[str]) -> list[int]:
    """The covariance that two variables have is between them, and is of neither."""
    owner = _OWNER.search(text, max(0, phrase.start() - _REACH), phrase.start())
    if owner is None or _OBJECT.search(text, 0, owner.start()):
        return []
    listed, words = _places(text, owner, "subjects"), owner["words"] + phrase.group()
    if not (phrase["plural"] or _OF_ALL.search(words)):
        return listed[-1:]
    return [] if listed[1:] and re.search("(?<!common )covariance(?!s)", words) and "each" not in words else listed


def _places(text: str, phrase: re.Match[str], group: str) -> list[int]:
    return [at for at in range(*phrase.span(group)) if text[at] == FORMULA]
