"""The words by which prose names a distribution, in English and Chinese."""

import re
from collections.abc import Iterator

from derivation.syntax.prose.attributes import Saying
from derivation.syntax.prose.cues import Attribute, Quality
from derivation.syntax.prose.sentences import FORMULA, Sentence

_WORDS = {
    "normal": "gaussian|normal(?! equation)|高斯|正态",
    "bernoulli": "bernoulli|伯努利|两点分布",
    "binomial": "(?<!negative )(?<!beta-)binomial|(?<!负)二项分布",
    "poisson": "poisson|泊松",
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
    "uniform": "uniform",
    "uniformly": "uniform",
    "伯努利": "bernoulli",
    "二项": "binomial",
    "泊松": "poisson",
    "几何": "geometric",
    "指数": "exponential",
}
_LAW = f"(?P<law>{'|'.join(_OF_A_VARIABLE)})"
_SAID = (
    re.compile(
        rf"◆ (?:is|be|are|has|have|follows?) (?:an? |the |independent |i\.?i\.?d\.? )*{_LAW}"
        r"(?:[- ]distributed| distribution| random variables?)? "
        r"(?:with (?:parameters?|rate|success probability)|on|over)"
        r"(?: the interval)? (?P<values>◆(?:(?:,| and) ◆)?)"
    ),
    re.compile(rf"◆服从参数为(?P<values>◆(?:[,，、和]◆)?)的{_LAW}分布"),
)


def distributions(sentence: Sentence) -> Iterator[Saying]:
    """What "X is Poisson with rate a" says of X."""
    for phrase in (phrase for pattern in _SAID for phrase in pattern.finditer(sentence.text)):
        values = (sentence.formulas[at] for at in range(*phrase.span("values")) if sentence.text[at] == FORMULA)
        attribute = Attribute(Quality.DISTRIBUTED, law=_OF_A_VARIABLE[phrase["law"]], among=tuple(values))
        yield Saying(sentence.formulas[phrase.start()], attribute, phrase.start("law"))


def laws_named(text: str) -> list[str]:
    """Keys of terms.distributions.LAWS, the last named first."""
    found = ((match.start(), law) for law, pattern in _PATTERNS.items() for match in pattern.finditer(text.lower()))
    return list(dict.fromkeys(law for _, law in sorted(found, reverse=True)))
