"""What symbols, functions and norms are called in printed NumPy code."""

import keyword
import re
from collections.abc import Container

APPLIED = {
    "sigmoid": "sigmoid({})",
    **{name: f'special("{name}", {{}})' for name in ("gamma", "digamma", "erf")},
    "trigamma": 'special("polygamma", 1, {})',
    "relu": "np.maximum({}, 0)",
    "max": "np.maximum({}, {})",
    "min": "np.minimum({}, {})",
    "pow": "np.float_power({}, {})",
}
"""The functions of `Apply` that NumPy lacks or names otherwise. The program must define `sigmoid` and `special`."""

NORM_ORDERS = {"F": "'fro'", "nuclear": "'nuc'", "inf": "np.inf", "1": "1", "2": "2"}

_TYPEFACE = re.compile(r"\\(math\w+|boldsymbol|bm|text|operatorname)\b")
_ACCENTS = ("hat", "widehat", "tilde", "widetilde", "bar", "overline", "dot", "check")


def identifier(name: str, taken: Container[str]) -> str:
    """A Python name that is no keyword and is not taken: w_hat for \\hat{w}. It has only ASCII in it."""
    words = re.findall(r"[A-Za-z0-9]+", _TYPEFACE.sub("", name).replace("'", " prime ").replace("*", " star "))
    if len(words) > 1 and words[0] in _ACCENTS:
        words[:2] = words[1], words[0].removeprefix("wide")
    found = "_".join(words)
    found = found if found[:1].isalpha() else f"v{found}"
    while keyword.iskeyword(found) or found in taken:
        found += "_"
    return found
