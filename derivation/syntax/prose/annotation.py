"""The cues of a whole stream of blocks, gathered by block."""

import re
from collections import deque
from collections.abc import Sequence
from itertools import chain

from derivation.copying import replace
from derivation.syntax.notes.document import Block, Formula, Heading, Prose
from derivation.syntax.prose import endings, phrases, vocabulary
from derivation.syntax.prose.attributes import Phrases, Saying
from derivation.syntax.prose.cues import Attribute, Convention, Cues, Ending, LooseWord, Quality, Reach, Supposition
from derivation.syntax.prose.descriptions import descriptions
from derivation.syntax.prose.introductions import introduction
from derivation.syntax.prose.measures import measures
from derivation.syntax.prose.mentions import is_one_value, mentioned
from derivation.syntax.prose.named_laws import distributions
from derivation.syntax.prose.quantities import quantities
from derivation.syntax.prose.questions import questioned
from derivation.syntax.prose.relations import relations
from derivation.syntax.prose.roles import hedged_stretches, roles
from derivation.syntax.prose.sentences import FORMULA, SYMBOL, Sentence, any_of, by_text, sentences
from derivation.syntax.prose.topics import topics

_CONVENTION, _CONVENTIONS = any_of(vocabulary.CONVENTIONS), list(vocabulary.CONVENTIONS.values())
_UNASSERTING, _ONE_CASE = any_of([phrases.UNASSERTING]), any_of([phrases.ONE_CASE])
_LOOSENING, _LIMITING = re.compile(phrases.LOOSENING), re.compile(phrases.LIMITING)
_RESPECTIVELY, _PAIRED = re.compile(phrases.RESPECTIVELY), re.compile(phrases.ONE_OF_A_PAIR)
_CONDITIONING, _EQUIVALENTLY = re.compile(phrases.CONDITIONING), re.compile(phrases.EQUIVALENTLY)
_OF_NO_PROPERTY = (
    Quality.SCALAR,
    Quality.VECTOR,
    Quality.ROW_VECTOR,
    Quality.MATRIX,
    Quality.RECTANGULAR,
    Quality.DEPENDENT,
    Quality.DESCRIBED,
    Quality.FUNCTION,
    Quality.DENSITY,
    Quality.RANDOM,
    Quality.TABLE,
    Quality.BY_COLUMNS,
    Quality.BY_ROWS,
    Quality.COMPLEX,
    Quality.WIDE,
    Quality.ELEMENTWISE,
    Quality.SVD,
    Quality.TRUNCATED,
    Quality.ARBITRARY,
    Quality.SPECTRAL,
    Quality.QR,
    Quality.FULL,
    Quality.CHOLESKY,
)
_CONNECTING, _REASONS = any_of([vocabulary.CONNECTING]), any_of(vocabulary.REASONS)
_MEANINGS = list(vocabulary.REASONS.values())
_GIVING_A_REASON = re.compile(r" ?,? (?:as|since|because) ")
_SUPPOSING = re.compile(vocabulary.UNREAD_SUPPOSITION)
_WISH = re.compile(r"(?<![a-z])(?:would|were)(?![a-z])")
_REASONS_REACH = 4  # sentences
_DENIED = re.compile(r"(?:(?:not|n't)(?: necessarily| always| be)*|non|不(?:可|一定|必|要求)?)[- ]?$")
_NUMBERED_TASK = re.compile(vocabulary.NUMBERED_TASK)
_LONGEST_CONNECTION = 80  # characters
_OF_DATA = re.compile("data|sampl|observ|measure|reading|values|scores|record|数据|样本")
_DATA = re.compile(r"(?<![\w.(])(?:-?\d+(?:\.\d+)?, ){2,40}(?:-?\d+(?:\.\d+)?,? and |and )?-?\d+(?:\.\d+)?(?![\d,]*\))")
_CHANGING, _FINITE_FIELD = any_of([vocabulary.CHANGING]), re.compile(vocabulary.FINITE_FIELD)
_QUESTION = re.compile(r"[^.。!！]*[?？]")
_QUALIFYING = re.compile(rf" ?(?!(?:{vocabulary.INTRODUCING})(?![a-z]))[a-z\u4e00-\u9fff]")
_VARYING = any_of([vocabulary.VARYING])
_SUPPOSITIONS = (
    (any_of([vocabulary.FOR_CONTRADICTION]), Supposition.TO_BE_REFUTED),
    (any_of([vocabulary.CONTRADICTION]), Supposition.REFUTED),
    (any_of([vocabulary.SUPPOSING]), Supposition.MADE),
)
_OF_THE_PASSAGE = (
    (any_of([vocabulary.CENTRING]), Quality.CENTRED),
    (any_of([vocabulary.HOLDING_FIXED]), Quality.FIXED),
    (any_of([vocabulary.TRUNCATING]), Quality.TRUNCATED),
    (any_of([vocabulary.SVD]), Quality.SVD),
    (any_of([vocabulary.SPECTRAL]), Quality.SPECTRAL),
    (any_of([vocabulary.QR]), Quality.QR),
    (any_of([f"(?:full|complete) (?={vocabulary.QR})"]), Quality.FULL),
    (any_of([vocabulary.CHOLESKY]), Quality.CHOLESKY),
)


def annotate(blocks: Sequence[Block]) -> tuple[Cues, ...]:
    """The cues for each block, in the same order."""
    cues = [Cues()] * len(blocks)
    for index, block in enumerate(blocks):
        if isinstance(block, Heading):
            _add_conventions(cues, index, block.text.lower())
        elif isinstance(block, Formula) and _FINITE_FIELD.search(block.text):
            cues[index] = Cues(conventions=(Convention.MODULAR,))
        elif isinstance(block, Prose):
            cues[index] = _of_words(block.text.lower(), opens=index == 0 or not isinstance(blocks[index - 1], Formula))
    for index in questioned(blocks):
        cues[index] = Cues(is_questioned=True)
    previous, all_sentences = Sentence("", {}, None), list(sentences(blocks))
    for index, found in topics(blocks, all_sentences):
        cues[index] = replace(cues[index], topics=found)
    loose: deque[list[LooseWord]] = deque(maxlen=_REASONS_REACH)
    unread = False  # the sentence before gives a reason or a setting that is not read
    for sentence in all_sentences:
        if earlier := tuple(chain.from_iterable(loose)):
            for index in sentence.formulas.values():
                cues[index] = replace(cues[index], loose_words=earlier)
        hedges = hedged_stretches(sentence.text)
        for at, given in roles(sentence.text, _lead_in(previous, sentence, blocks)).items():
            index = sentence.formulas[at]
            cues[index] = replace(cues[index], roles=given, hedged=any(at in hedge for hedge in hedges))
        for at, (named, plain) in quantities(sentence, previous).items():
            cues[sentence.formulas[at]] = replace(cues[sentence.formulas[at]], quantities=named, quantity=plain)
        if sentence.prose is not None:
            sayings = _add_words(cues, sentence, previous, blocks, hedges)
            for index in sentence.formulas.values() if unread else ():
                cues[index] = replace(cues[index], follows_unread_words=True)
            is_ending = any(each.reach is not Reach.TEMPORARY for each in cues[sentence.prose].endings)
            is_denied = is_ending or any(each.attribute.negated for each in sayings)
            is_unsaid = is_denied or any(each.search(sentence.text) for each in (_UNASSERTING, _CONDITIONING, _WISH))
            if is_ending:
                loose.clear()
            loose.append([] if is_unsaid else _loose_words(sentence, len(sentence.text), sayings))
            unread = bool(loose[-1]) or (not is_unsaid and _supposes_in_free_words(sentence, sayings, blocks))
        previous = sentence
    for index, ending in endings.after_headings(blocks):
        cues[index] = replace(cues[index], endings=(ending, *cues[index].endings))
    return tuple(cues)


def _add_words(
    cues: list[Cues], sentence: Sentence, previous: Sentence, blocks: Sequence[Block], hedges: list[range]
) -> list[Saying]:
    assert sentence.prose is not None
    _add_conventions(cues, sentence.prose, sentence.text)
    words = Phrases(sentence, blocks)
    for index in words.sizes():
        cues[index] = replace(cues[index], is_size=True)
    for phrase in _VARYING.finditer(sentence.text):
        for index in (sentence.formulas[at] for at in range(*phrase.span()) if at in sentence.formulas):
            cues[index] = replace(cues[index], varies=True)
    sayings = words.sayings(previous)
    sayings += _of_the_passage(sentence.text)
    sayings += [*measures(sentence, blocks), *distributions(sentence, blocks), *relations(sentence, previous, blocks)]
    sayings += descriptions(sentence, blocks, tuple(sayings))
    sayings += _add_endings(cues, sentence, previous, blocks, sayings)
    for saying in sayings:
        is_of_a_pronoun = saying.attribute.among and saying.subject not in sentence.formulas.values()
        if is_of_a_pronoun and hedges and not sentence.formulas:
            continue
        index = sentence.prose if saying.subject is None or is_of_a_pronoun else saying.subject
        if (attribute := _as_meant(saying, sentence, blocks, hedges)) and attribute not in cues[index].attributes:
            cues[index] = replace(cues[index], attributes=(*cues[index].attributes, attribute))
    is_example = bool(sentence.formulas and _ONE_CASE.search(sentence.text))
    is_temporary = bool(sentence.formulas) and endings.is_temporary(sentence.text)
    has_reason = bool(sentence.formulas and _REASONS.search(sentence.text))
    change = _CHANGING.search(sentence.text) if sentence.formulas else None
    for at, index in sentence.formulas.items():
        if change and change.start() < at:
            cues[index] = replace(cues[index], is_changed=True)
        if _EQUIVALENTLY.search(sentence.text, max(0, at - _LONGEST_CONNECTION), at):
            cues[index] = replace(cues[index], is_equivalent=True)
        end = len(sentence.text) if _GIVING_A_REASON.match(sentence.text, at + 1) else at
        introduced = introduction(sentence.text, at)
        reason = next((each.text for each in _loose_words(sentence, end, sayings)), None) if has_reason else None
        is_qualified = (
            all(each.quality is Quality.DESCRIBED for each in cues[index].attributes)
            and _QUALIFYING.match(sentence.text, at + 1) is not None
        )
        if introduced or reason or is_qualified:
            cues[index] = replace(cues[index], introduction=introduced, loose_reason=reason, is_qualified=is_qualified)
        if is_example or is_one_value(sentence.text, at, blocks[index]):
            cues[index] = replace(cues[index], is_example=True)
        elif is_temporary and not getattr(blocks[index], "display", False):
            cues[index] = replace(cues[index], is_temporary=True)
    for index in mentioned(sentence, blocks):
        cues[index] = replace(cues[index], is_mentioned=True)
    return sayings


@by_text
def _of_the_passage(text: str) -> tuple[Saying, ...]:
    cues = ((cue, quality) for pattern, quality in _OF_THE_PASSAGE for cue in pattern.finditer(text))
    return tuple(Saying(None, Attribute(quality), cue.start()) for cue, quality in cues)


def _as_meant(saying: Saying, sentence: Sentence, blocks: Sequence[Block], hedges: list[range]) -> Attribute | None:
    """The words round an adjective may only suppose it, take it back, or not assert it at all."""
    if not saying.attribute.negated and _is_unasserted(sentence, saying.at, blocks):
        return None
    if (
        not saying.attribute.negated
        and saying.attribute.quality not in _OF_NO_PROPERTY
        and _is_limited(sentence.text, saying)
    ):
        return None if saying.subject is None else Attribute(Quality.OBSCURE)
    is_retracted = endings.is_retracted(sentence.text, saying.at) and saying.attribute.quality not in _OF_NO_PROPERTY
    hedged = any(saying.at in hedge for hedge in hedges)
    return replace(saying.attribute, hedged=hedged, negated=saying.attribute.negated or is_retracted)


def _is_limited(text: str, saying: Saying) -> bool:
    """As in "conditionally independent", "symmetric or skew" and "definite on the null space"."""
    if saying.attribute.quality in (Quality.INDEPENDENT, Quality.UNCORRELATED) and _CONDITIONING.search(text):
        return True
    if _RESPECTIVELY.search(text):
        pairs = (range(*pair.span()) for pair in _PAIRED.finditer(text))
        if any(saying.at in pair for pair in pairs):
            return True
    return _is_qualified(text, saying.at)


def _is_qualified(text: str, at: int) -> bool:
    return bool(_LOOSENING.search(text, max(0, at - 24), at) or _LIMITING.match(text, at))


@by_text
def _of_words(text: str, *, opens: bool) -> Cues:
    return Cues(
        supposition=next((kind for words, kind in _SUPPOSITIONS if words.search(text)), None),
        is_connecting=len(text) < _LONGEST_CONNECTION and not any(map(str.isalnum, _CONNECTING.sub("", text))),
        data=_listed_data(text),
        starts_task=opens and _NUMBERED_TASK.match(text) is not None,
    )


def _loose_words(sentence: Sentence, end: int, sayings: list[Saying]) -> list[LooseWord]:
    used = (each for each in sayings if each.attribute.quality is not Quality.SVD)  # which may not fit its formula
    attached = {saying.at for saying in used if saying.subject is not None or saying.attribute.negated}
    found = (word for word in _REASONS.finditer(sentence.text, 0, end) if word.start() not in attached)
    asserted = (word for word in found if _stands_plain(sentence.text, word.start()))
    return [LooseWord(word.group(), _MEANINGS[(word.lastindex or 1) - 1]) for word in asserted]


def _supposes_in_free_words(sentence: Sentence, sayings: list[Saying], blocks: Sequence[Block]) -> bool:
    """Whether it supposes something of symbols, and neither a formula nor a known word says what."""
    known = {each.subject for each in sayings if each.attribute.quality is not Quality.DESCRIBED}
    symbols = [x for x in sentence.formulas.values() if SYMBOL.fullmatch(getattr(blocks[x], "text", ""))]
    is_read = not known.isdisjoint(symbols) if symbols else bool(sentence.formulas)
    return not is_read and _SUPPOSING.search(sentence.text) is not None


def _stands_plain(text: str, at: int) -> bool:
    """Whether the word there is neither denied, taken back nor qualified."""
    return not (_DENIED.search(text, 0, at) or endings.is_retracted(text, at) or _is_qualified(text, at))


def _is_unasserted(sentence: Sentence, at: int, blocks: Sequence[Block]) -> bool:
    """Whether an adjective stands in a question, or in a clause such as "without assuming that A is symmetric"."""
    clause = re.split("[,，:：]", sentence.text[:at])[-1]
    last = max(sentence.formulas.values(), default=0)
    after = blocks[last + 1 : last + 2]
    is_question = any(isinstance(block, Prose) and _QUESTION.match(block.text) for block in after)
    return is_question or _UNASSERTING.search(clause) is not None


def _add_endings(
    cues: list[Cues], sentence: Sentence, previous: Sentence, blocks: Sequence[Block], sayings: list[Saying]
) -> list[Saying]:
    """Adds what the sentence ends of any symbol, and gives what it denies of its own: "we drop the symmetry of A"."""
    assert sentence.prose is not None
    letters = [index for index in sentence.formulas.values() if SYMBOL.fullmatch(getattr(blocks[index], "text", ""))]
    if found := _endings(sentence.text, previous.text, bool(letters)):
        cues[sentence.prose] = replace(cues[sentence.prose], endings=(*cues[sentence.prose].endings, *found))
    said = {(each.subject, each.attribute.quality) for each in sayings}
    return [
        Saying(index, Attribute(quality, negated=True, is_certain=len(letters) == 1), 0)
        for quality in endings.dropped(sentence.text)
        if not any(each.attribute.quality is quality and each.attribute.negated and each.subject for each in sayings)
        for index in letters
        if (index, quality) not in said
    ]


@by_text
def _endings(text: str, previous: str, names_its_subject: bool) -> tuple[Ending, ...]:
    return tuple(endings.endings(text, previous, names_its_subject=names_its_subject))


def _add_conventions(cues: list[Cues], index: int, text: str) -> None:
    if found := _conventions(text):
        cues[index] = replace(cues[index], conventions=tuple(dict.fromkeys([*cues[index].conventions, *found])))


@by_text
def _conventions(text: str) -> tuple[Convention, ...]:
    return tuple(_CONVENTIONS[(match.lastindex or 1) - 1] for match in _CONVENTION.finditer(text))


def _lead_in(previous: Sentence, sentence: Sentence, blocks: Sequence[Block]) -> str:
    """The sentence before a display that has no words of its own, if nothing but a paragraph's end parts them."""
    if not sentence.text.startswith(FORMULA) or previous.prose is None:
        return ""
    index = sentence.formulas[0]
    displays = [
        isinstance(block := blocks[at], Formula) and block.display for at in (index, *previous.formulas.values())
    ]
    adjacent = any(isinstance(block, Prose) for block in blocks[max(0, index - 2) : index])
    return previous.text + ", " if displays[0] and not any(displays[1:]) and adjacent else ""


def _listed_data(text: str) -> tuple[str, ...]:
    listed = _DATA.search(text) if _OF_DATA.search(text) else None
    return tuple(re.findall(r"-?[\d.]+", listed[0])) if listed else ()
