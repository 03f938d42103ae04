"""The words by which prose names a distribution, in English and Chinese."""

import re
from collections.abc import Iterator, Sequence

from derivation.syntax.notes.document import Block
from derivation.syntax.prose.attributes import Saying
from derivation.syntax.prose.cues import ZERO, Attribute, Quality
from derivation.syntax.prose.phrases import LIST
from derivation.syntax.prose.sentences import FORMULA, Sentence
from derivation.syntax.prose.vocabulary import WHOSE

_WORDS = {
    "normal": "gaussian|normal(?! equation)|高斯|正态",
    "bernoulli": "bernoulli|伯努利|两点分布",
    "binomial": "(?<!negative )(?<!beta-)binomial|(?<!负)二项分布",
    "poisson": "poisson|泊松",
    "geometric": "geometric (?:distribut|random|law|with)|几何分布",
    "exponential": "(?<!double )exponential(?:ly)? (?:distribut|densit|random|law|with)|指数分布",
    "laplace": "laplace|拉普拉斯分布",
    "gamma": "(?<!inverse )(?<!inverse-)gamma (?:distribut|densit|prior|random)|伽[马玛]分布",
    "beta": "beta (?:distribut|densit|prior|random)|贝塔分布|beta ?分布",
}
_PATTERNS = {law: re.compile(rf"(?<![a-z\\])(?:{words})(?![a-z]{{5}})") for law, words in _WORDS.items()}
_OF_A_VARIABLE = {
    **{
        law: law for law in ("bernoulli", "binomial", "poisson", "geometric", "exponential", "laplace", "gamma", "beta")
    },
    "exponentially": "exponential",
    "normal": "normal",
    "normally": "normal",
    "gaussian": "normal",
    "uniform": "uniform",
    "uniformly": "uniform",
    "伯努利": "bernoulli",
    "二项": "binomial",
    "泊松": "poisson",
    "几何": "geometric",
    "指数": "exponential",
}
_LAW = f"(?P<law>{'|'.join(_OF_A_VARIABLE)})"
_HAS = (
    rf"(?P<subjects>{LIST}) (?:{WHOSE} )?(?:(?:is|be|are|denotes|has|have|follows?) |(?=i\.?i\.?d|standard ))"
    r"(?:(?:an?|the|two|independent(?:ly)?|i\.?i\.?d\.?|random|identically|distributed"
    r"|and|drawn|sampled|samples?|draws?|from|as) )*"
)
_PARAMETERS = (
    r"parameters?|rate|success probability|shape(?= ◆ and rate)|mean(?= [◆0] and(?: known)? variance)"
    r"|(?:(?<=poisson with )|(?<=poisson distribution with ))mean"
)
_SAID = (
    re.compile(
        rf"{_HAS}{_LAW}(?:[- ]distributed| (?:random )?(?:distribution|law|variable|count|sample|draw|trial)s?)?,? "
        rf"(?:with (?:an? )?(?:unknown |known )?(?:{_PARAMETERS})|on|over)"
        r"(?: the interval)? (?P<values>(?:◆|(?<=mean )0)(?:(?:,| and(?: known)?(?: rate| variance)?) ◆)?)"
    ),
    re.compile(rf"{_HAS}{_LAW} ?(?P<values>◆)(?P<bracketed>)"),
    re.compile(rf"{_HAS}(?P<law>)(?P<values>◆)(?! ?[a-z]*-)"),
    re.compile(rf"(?P<subjects>◆)服从参数为(?P<values>◆(?:[,，、和]◆)?)的{_LAW}分布"),
)
_NUMBERS = "one two three four five six seven eight nine ten"
_COUNTS = {word: str(number) for number, word in enumerate(_NUMBERS.split(), 1)}
_IS, _COUNT = rf"(?P<subjects>{LIST}) (?:is|be|are|denotes?|counts?) ", rf"(?P<n>◆|\d+|{'|'.join(_COUNTS)})"
_TRIALS, _DIE = r"(?:independent )?(?:tosses|flips|throws|trials)", r"fair (?:six-sided )?di(?:e|ce)\b"
_FACE, _FACES = r"(?:number|outcome|result|score|value|face)s?", r"\text{{Uniform}}\{{1, \dots, 6\}}"
_STORIES = {  # each with its law in LaTeX, which has a place for each group but the subjects
    re.compile(story): law
    for story, law in {
        rf"{_IS}the number of (?:heads|tails) in {_COUNT} "
        rf"(?:{_TRIALS} of a fair coin|fair coin {_TRIALS})": r"\text{{Bin}}({}, 1/2)",
        rf"{_IS}the number of successes in {_COUNT} (?:independent )?(?:bernoulli )?trials,? (?:each )?with "
        r"(?:success )?probability (?P<p>◆)": r"\text{{Bin}}({}, {})",
        rf"{_IS}(?:the|a) (?:{_FACE} (?:of|on|shown (?:by|on)) )?(?:(?:a |one )?(?:single )?(?:roll|throw) of )?"
        rf"(?:a )?{_DIE}(?! and| plus| times)": _FACES,
        rf"(?:roll|throw) a {_DIE},? and let {_IS}the {_FACE}(?: shown| rolled| that comes up)?$": _FACES,
    }.items()
}
_UNIT, _ON_THE_UNIT = "[0, 1]", re.compile(r"◆,? (?:on|over) the unit (?:interval|square)")
_VALUES, _WITH = r"[◆0](?:(?: ?, and| ?,| and| or) [◆0])*", r",? with (?:respective )?probabilit(?:y|ies)"
_TAKING = re.compile(
    rf"◆ (?:takes?(?: on)?(?: the)?(?: values?)?|equals?|is|be) (?P<values>{_VALUES}){_WITH} (?P<chances>{LIST})"
    rf"(?:,? and (?P<other>[◆0]){_WITH} (?P<rest>◆))?(?!,? and [◆0] with| with)"
)
_SIGN = re.compile(r"◆ (?:is|be) an? (?:rademacher|(?:uniform(?:ly)? |fair |symmetric )?random sign)")
_BEFORE_IT = re.compile(
    r"(?:an?|independent) standard (?:normal|gaussian)s?(?: random)?(?: variables?| vectors?)? (?P<subjects>◆)"
)
_STANDARD = re.compile(rf"{_HAS}standard (?:normal|gaussian)(?! (?:vector|matri|densit|cdf|pdf|cumul|distribution f))")
_IN_CHINESE = re.compile("(?P<subjects>◆)服从标准正态分布")
_INDEPENDENT = re.compile(rf"(?<!not )(?<!ly )(?<!wise )independent (?:[a-z]+ ){{1,2}}(?P<subjects>{LIST})")
_INTERVAL = re.compile(r" (?:on|over)(?: the interval)? ◆")
_EXCLUSIVE = re.compile(rf"(?P<subjects>{LIST})(?: (?:are|be) (?:mutually exclusive|disjoint)|互斥|互不相容)")
_NAME_OF_A_LAW = re.compile(r"\s*(?:\\[a-z]+\s*\{?\s*)?[A-Z][A-Za-z]*\s*\}?\s*(?:\\left)?[(\[]")
_DENSITY = re.compile(
    r"(?:densit(?:y|ies)|pdf|密度)[^.◆]{0,40}◆"
    r"|(?<=◆ )(?:(?:for|on) ◆,? )?(?:is|be) (?:the|a) [a-z ]{0,20}(?:density|pdf)"
)


def distributions(sentence: Sentence, blocks: Sequence[Block]) -> Iterator[Saying]:
    """What "X is Poisson with rate a" says of X, and "has the density f(x) = ..." of f."""
    for phrase in _DENSITY.finditer(sentence.text):
        at = phrase.end() - 1 if phrase[0].endswith(FORMULA) else phrase.start() - 2
        interval = _INTERVAL.search(sentence.text, max(phrase.start() - 1, 0))
        support = sentence.formulas[interval.end() - 1] if interval else None
        if interval and interval.end() - 1 == at and (later := sentence.text.find(FORMULA, at + 1)) > 0:
            at = later  # "the density on [0, 1] is ..."
        yield Saying(sentence.formulas[at], Attribute(Quality.DENSITY, of=support), phrase.start())
    for phrase in _ON_THE_UNIT.finditer(sentence.text):
        yield Saying(sentence.formulas[phrase.start()], Attribute(Quality.DENSITY, law=_UNIT), phrase.start())
    yield from _told(sentence, blocks)
    yield from _listed(sentence)
    for phrase in _EXCLUSIVE.finditer(sentence.text):
        listed = _formulas(sentence, phrase, "subjects")
        yield Saying(listed[-1], Attribute(Quality.EXCLUSIVE, among=tuple(listed)), phrase.end())
    for phrase in (
        phrase for words in (_STANDARD, _BEFORE_IT, _IN_CHINESE) for phrase in words.finditer(sentence.text)
    ):
        attribute = Attribute(Quality.DISTRIBUTED, law="normal")
        yield from (Saying(each, attribute, phrase.end()) for each in _subjects(sentence, phrase))
    for phrase in _INDEPENDENT.finditer(sentence.text):
        listed = _formulas(sentence, phrase, "subjects")
        if listed[1:] and all("\\sim" in getattr(blocks[each], "text", "") for each in listed):
            yield Saying(listed[-1], Attribute(Quality.INDEPENDENT, among=tuple(listed)), phrase.start())
    for phrase in (phrase for pattern in _SAID for phrase in pattern.finditer(sentence.text)):
        values = [ZERO] * phrase["values"].startswith("0") + _formulas(sentence, phrase, "values")
        if not (phrase["law"] or _NAME_OF_A_LAW.match(getattr(blocks[values[0]], "text", ""))):
            continue
        if "bracketed" in phrase.groupdict() and not getattr(blocks[values[0]], "text", "").startswith(("(", "[")):
            continue
        law = _OF_A_VARIABLE.get(phrase["law"], "")
        if "variance" in phrase[0] and law != "normal":
            continue
        attribute = Attribute(Quality.DISTRIBUTED, law=law, among=tuple(values))
        yield from (Saying(each, attribute, phrase.start("law")) for each in _subjects(sentence, phrase))


def _told(sentence: Sentence, blocks: Sequence[Block]) -> Iterator[Saying]:
    """A law by its usual story."""
    for story, law in _STORIES.items():
        for phrase in story.finditer(sentence.text):
            words = {phrase.start(key): word for key, word in phrase.groupdict().items() if key != "subjects"}
            values = (
                getattr(blocks[sentence.formulas[at]], "text", "") if word == FORMULA else _COUNTS.get(word, word)
                for at, word in words.items()
            )
            attribute = Attribute(Quality.DISTRIBUTED, law=law.format(*values))
            yield from (Saying(each, attribute, phrase.end("subjects")) for each in _subjects(sentence, phrase))


def _listed(sentence: Sentence) -> Iterator[Saying]:
    """A law by its values and their probabilities. A zero stands in the sentence as a word."""
    for phrase in _TAKING.finditer(sentence.text):
        pairs = [("values", "chances"), *[("other", "rest")] * bool(phrase["other"])]
        spans = [phrase.span(pair[side]) for side in (0, 1) for pair in pairs]
        among = [sentence.formulas.get(at, ZERO) for span in spans for at in range(*span) if sentence.text[at] in "◆0"]
        yield Saying(sentence.formulas[phrase.start()], Attribute(Quality.LISTED, among=tuple(among)), phrase.start())
    for phrase in _SIGN.finditer(sentence.text):
        yield Saying(
            sentence.formulas[phrase.start()], Attribute(Quality.LISTED, ("-1", "1", "1/2", "1/2")), phrase.start()
        )


def _formulas(sentence: Sentence, phrase: re.Match[str], group: str) -> list[int]:
    return [sentence.formulas[at] for at in range(*phrase.span(group)) if sentence.text[at] == FORMULA]


def _subjects(sentence: Sentence, phrase: re.Match[str]) -> list[int]:
    is_plural = re.match(r" (?:be|are|have|follow) ", sentence.text[phrase.end("subjects") :])
    return _formulas(sentence, phrase, "subjects")[0 if is_plural else -1 :]


def laws_named(text: str) -> list[str]:
    """Keys of terms.distributions.LAWS, the last named first."""
    found = ((match.start(), law) for law, pattern in _PATTERNS.items() for match in pattern.finditer(text.lower()))
    return list(dict.fromkeys(law for _, law in sorted(found, reverse=True)))
