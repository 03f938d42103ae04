"""The words by which prose names a distribution, in English and Chinese."""

import re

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


def laws_named(text: str) -> list[str]:
    """Keys of terms.distributions.LAWS, the last named first."""
    found = ((match.start(), law) for law, pattern in _PATTERNS.items() for match in pattern.finditer(text.lower()))
    return list(dict.fromkeys(law for _, law in sorted(found, reverse=True)))
