"""The words that say what quantity a formula gives: "the median is ◆", "differentiating, we get ◆"."""

import re

from derivation.syntax.prose.sentences import Sentence, any_of, by_text

_AT = "(?= (?:is )?(?:attained )?(?:at|for|when) )"
WORDS = {
    "mean": "means?|expect(?:ation|ed value)|average|均值|期望",
    "variance": "variances?|方差",
    "standard deviation": "standard deviations?|标准差",
    "standard error": "standard errors?",
    "sum of squares": "sum of squares",
    "median": "median|中位数",
    "entropy": "entropy|熵",
    "distribution function": "cdf|(?:cumulative )?distribution function|分布函数",
    "density": "density|pdf|密度",
    "survival function": "(?:survival|reliability)(?: function)?|tail",
    "hazard": "hazard(?: rate| function)?|failure rate",
    "moment generating function": "mgf|moment[- ]generating function",
    "cumulant generating function": "cumulant[- ]generating function|log-mgf",
    "generating function": "pgf|(?:probability[- ])?generating function",
    "normalising constant": "(?:normali[sz][a-z]+ )?constant|normali[sz][a-z]+|integrates? to|sums? to",
    "log-likelihood": "log[- ]likelihood(?: function)?|对数似然",
    "likelihood": "likelihood(?: function)?|似然",
    "Fisher information": "(?:fisher |expected )?information",
    "derivative": "differentiat[a-z]+|derivative",
    "antiderivative": "antiderivative|primitive|integrating",
    "inverse": "inverse(?: function| matrix)?|invert(?:ed|ing)|quantile function",
    "Taylor polynomial": "(?:taylor|maclaurin)(?: polynomial)?",
    "root": "(?<!square )roots?",
    "fixed point": "fixed points?|extinction probability",
    "minimiser": f"minimi[sz][a-z]+|(?:minimum|smallest){_AT}",
    "maximiser": f"maximi[sz][a-z]+|mode|(?:maximum|peak|largest){_AT}",
    "optimum": f"optimi[sz][a-z]+|(?:optimum|vertex){_AT}",
    "stationary distribution": "(?:stationary|steady[- ]state|invariant|equilibrium) (?:distribution|vector)|平稳分布",
    "characteristic polynomial": "characteristic polynomial|特征多项式",
    "singular value": "singular values?|奇异值",
    "Cholesky factor": "cholesky(?: factor)?",
    "triangular factor": "triangular factor|qr",
    "solution": "solution|solving|back[- ]substitution",
    "Laplacian": "laplacian",
}
_WORD, _NAMES = any_of(WORDS.values()), list(WORDS)
_ARTICLE = re.compile(r"(?:^|\b(?:the|its|their|an?|sample|squares) )$")
_LEADS_UP = re.compile(r"(?: of ◆)?(?: ◆)?(?: is| equals|:|,)?(?: then)? ?")
_DENIED = re.compile(r"(?:\bnot|n't)\b[^,]*$")


def quantities(sentence: Sentence, previous: Sentence) -> dict[int, tuple[frozenset[str], str | None]]:
    """For each formula, by its place: those named before it or in the last sentence, and the one that it plainly is."""
    text, found = sentence.text, {}
    earlier, own = (_words_in(each.text) if sentence.formulas else [] for each in (previous, sentence))
    for at in sentence.formulas if earlier or own else ():
        named = [each for each in own if each.end() <= at]
        plain = [each for each in earlier if previous.text.startswith(" ◆ is", each.end()) and not named]
        plain += [each for each in named[-1:] if _LEADS_UP.fullmatch(text, each.end(), at)]
        plain = [each for each in plain if _ARTICLE.search(each.string, 0, each.start())]
        if not _DENIED.search(text, 0, at):
            found[at] = frozenset(map(_name, (*earlier, *named))), _name(plain[-1]) if plain else None
    return found


@by_text
def _words_in(text: str) -> list[re.Match[str]]:
    return list(_WORD.finditer(text))


def _name(word: re.Match[str]) -> str:
    return _NAMES[(word.lastindex or 1) - 1]
