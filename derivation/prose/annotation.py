"""The cues of a whole stream of blocks, gathered by block."""

from collections.abc import Sequence
from dataclasses import replace

from derivation.notes.document import Block, Formula, Heading, Prose
from derivation.prose import vocabulary
from derivation.prose.attributes import Phrases, Saying
from derivation.prose.cues import Attribute, Cues, Quality
from derivation.prose.roles import hedged_stretches, roles
from derivation.prose.sentences import FORMULA, Sentence, any_of, sentences

_CONVENTION, _CONVENTIONS = any_of(vocabulary.CONVENTIONS), list(vocabulary.CONVENTIONS.values())
_OF_THE_PASSAGE = ((any_of([vocabulary.CENTRING]), Quality.CENTRED), (any_of([vocabulary.SVD]), Quality.SVD))


def annotate(blocks: Sequence[Block]) -> tuple[Cues, ...]:
    """The cues for each block, in the same order."""
    cues = [Cues()] * len(blocks)
    for index, block in enumerate(blocks):
        if isinstance(block, Heading):
            _add_conventions(cues, index, block.text.lower())
    previous = Sentence("", {}, None)
    for sentence in sentences(blocks):
        hedges = hedged_stretches(sentence.text)
        for at, given in roles(sentence, _lead_in(previous, sentence, blocks)).items():
            index = sentence.formulas[at]
            cues[index] = replace(cues[index], roles=given, hedged=any(at in hedge for hedge in hedges))
        if sentence.prose is not None:
            _add_conventions(cues, sentence.prose, sentence.text)
            phrases = Phrases(sentence, blocks)
            for index in phrases.sizes():
                cues[index] = replace(cues[index], is_size=True)
            sayings = phrases.sayings(max(previous.formulas.values(), default=None))
            for words, quality in _OF_THE_PASSAGE:
                sayings += [Saying(None, Attribute(quality), cue.start()) for cue in words.finditer(sentence.text)]
            for saying in sayings:
                index = sentence.prose if saying.subject is None else saying.subject
                attribute = replace(saying.attribute, hedged=any(saying.at in hedge for hedge in hedges))
                if attribute not in cues[index].attributes:
                    cues[index] = replace(cues[index], attributes=(*cues[index].attributes, attribute))
        previous = sentence
    return tuple(cues)


def _add_conventions(cues: list[Cues], index: int, text: str) -> None:
    if found := [_CONVENTIONS[(match.lastindex or 1) - 1] for match in _CONVENTION.finditer(text)]:
        cues[index] = replace(cues[index], conventions=tuple(dict.fromkeys([*cues[index].conventions, *found])))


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
