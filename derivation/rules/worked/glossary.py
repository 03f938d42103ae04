r"""Results that have the form of a definition, and whose words or letters tell what they claim to be.

In a test, `#` is the right side and `<v>` the argument of the left. The other names in angle brackets are those of the
subject: a variable `X`, which may be `continuous`, a density `p`, a function `f` of `x`, a matrix `A` with a vector
`b`, or data `d` of length `n`. A left side is matched in a spelling with no fonts, backslashes, braces or spaces, and
with `()` for its arguments.
"""

# ruff: noqa: E501

from enum import Enum, auto
from typing import Any

from derivation.frozen import frozen


class Of(Enum):
    VARIABLE = auto()  # with a law
    SAMPLE = auto()  # from a law with a density
    FUNCTION = auto()  # of one number
    MATRIX = auto()  # of numbers
    SYSTEM = auto()  # such a matrix and a vector
    ARGUMENT = auto()  # what the left side itself names
    DATA = auto()  # a list of numbers


@frozen
class Result:
    name: str  # by which syntax.prose.quantities has its words
    of: Of
    left: str  # a pattern for the left side
    tests: tuple[str, ...]  # of which one must hold
    is_customary: bool = False  # the left side is enough for a pass
    also: tuple[str, ...] = ()  # a pass needs one of these too, but a value that fails them may be meant otherwise
    is_triangular: bool = False  # a pass needs a matrix that is written out so, with no minus on its diagonal


def _row(name: str, of: Of, left: str, *tests: str, **options: Any) -> Result:
    return Result(name, of, left, tests, **options)


_NAME, _CALL = r"(?:hat|bar|vec)?[A-Za-z]+(?:_\w+)?(?:\^(?:\*|star))?", r"[A-Za-z]+(?:_\w+)?\(\)"
_SCORE = r"\int_{<low>}^{<high>} \frac{(\frac{\partial}{\partial <v>} (<p>))^2}{<p>} \, d<x>"
_SQUARES = r"(<squares> - \frac{(<sum>)^2}{<n>})"
_SLOPE = r"\frac{\partial}{\partial <v>} <f>(<v>)"
_LEAST, _GREATEST = r"<f>(#) \le <f>(<x>)", r"<f>(#) \ge <f>(<x>)"

RESULTS = (
    _row("mean", Of.VARIABLE, r"mu|m", r"\mathbb{E}[<X>] = #", is_customary=True),
    _row("variance", Of.VARIABLE, r"sigma\^2|[vV]", r"\operatorname{Var}(<X>) = #", is_customary=True),
    _row("standard deviation", Of.VARIABLE, "sigma|[sS][dD]", r"\sqrt{\operatorname{Var}(<X>)} = #", is_customary=True),
    _row("median", Of.VARIABLE, _NAME, r"P(<continuous> \le #) = \frac{1}{2}"),
    _row("entropy", Of.VARIABLE, "[Hh]", "H(<X>) = #", "h(<X>) = #"),
    _row("distribution function", Of.VARIABLE, r"[FG]\(\)", r"P(<X> \le <v>) = #", is_customary=True),
    _row("density", Of.VARIABLE, r"[fgp]\(\)", "f_{<X>}(<v>) = #"),
    _row("survival function", Of.VARIABLE, r"(?:[SR]|barF)\(\)", "P(<X> > <v>) = #", is_customary=True),
    _row("hazard", Of.VARIABLE, _CALL, r"\frac{f_{<X>}(<v>)}{P(<X> > <v>)} = #"),
    _row("moment generating function", Of.VARIABLE, r"(?:[Mm]|phi|psi)\(\)", r"\mathbb{E}[\exp(<v> <X>)] = #", is_customary=True),
    _row("cumulant generating function", Of.VARIABLE, _CALL, r"\ln \mathbb{E}[\exp(<v> <X>)] = #"),
    _row("generating function", Of.VARIABLE, r"(?:[Gg]|phi)\(\)", r"\mathbb{E}[<v>^{<X>}] = #"),
    _row("normalising constant", Of.SAMPLE, "[cCkKA]", r"\frac{1}{<total>} = #", is_customary=True),
    _row("likelihood", Of.SAMPLE, r"L\(\)", r"\prod_{<i>=1}^{<n>} (<p_i>) = #"),
    _row("log-likelihood", Of.SAMPLE, r"(?:ell|l|L)\(\)", r"\sum_{<i>=1}^{<n>} \ln(<p_i>) = #"),
    _row("Fisher information", Of.SAMPLE, r"[IiJ](?:_\w)?\(\)", rf"<n> {_SCORE} = #", f"{_SCORE} = #"),
    _row("derivative", Of.FUNCTION, _CALL, f"{_SLOPE} = #"),
    _row("density", Of.FUNCTION, _CALL, f"{_SLOPE} = #"),
    _row("antiderivative", Of.FUNCTION, _CALL, r"\frac{\partial}{\partial <v>} (#) = <f>(<v>)"),
    _row("inverse", Of.FUNCTION, r"[A-Za-z]+(?:\^-1)?\(\)", "<f>(#) = <v>"),
    _row("Taylor polynomial", Of.FUNCTION, r"[TPp]_(?P<k>\d)\(\)", "<f>(<v>) = # + o(<v>^<k>)"),
    _row("root", Of.FUNCTION, _NAME, "<f>(#) = 0"),
    _row("fixed point", Of.FUNCTION, _NAME, "<f>(#) = #"),
    _row("minimiser", Of.FUNCTION, _NAME, "<f>'(#) = 0", also=(_LEAST,)),
    _row("maximiser", Of.FUNCTION, _NAME, "<f>'(#) = 0", also=(_GREATEST,)),
    _row("optimum", Of.FUNCTION, _NAME, "<f>'(#) = 0", also=(_LEAST, _GREATEST)),
    _row("stationary distribution", Of.MATRIX, r"(?:pi|mu|[pvwx])(?:\^(?:\*|star|T|top))?|pi_infty", r"\|\operatorname{vec}(#)^T <A> - \operatorname{vec}(#)^T\| + \|\operatorname{vec}(#)\|_1 = 1", r"\|<A> \operatorname{vec}(#) - \operatorname{vec}(#)\| + \|\operatorname{vec}(#)\|_1 = 1", r"\|\operatorname{vec}(#)^T <A>\| + \|\operatorname{vec}(#)\|_1 = 1", is_customary=True),
    _row("entry of a power", Of.MATRIX, r"[pP]_(?P<i>[1-9]),?(?P<j>[1-9])\^\((?P<k>\w)\)", "(<A>^{<k>})_{<i><j>} = #", is_customary=True),
    _row("characteristic polynomial", Of.MATRIX, _CALL, r"\det(<A> - <v> I) = #", r"\det(<v> I - <A>) = #"),
    _row("singular value", Of.MATRIX, r"(?:sigma|s)_(?P<k>\d|max|min)", r"\det(<A>^T <A> - (#)^2 I) = 0", also=(r"\sigma_{<k>}(<A>) = #",)),
    _row("inverse", Of.MATRIX, "[A-Z]", "<A>^{-1} = #"),
    _row("Cholesky factor", Of.MATRIX, "[LRUG]", "(#) (#)^T = <A>", "(#)^T (#) = <A>", is_triangular=True),
    _row("triangular factor", Of.MATRIX, "R", "(#)^T (#) = <A>^T <A>", is_triangular=True),
    _row("solution", Of.SYSTEM, r"(?:hat|vec)?(?:[xwc]|beta|theta)(?:\^(?:\*|star))?", "<A>^T <A> (#) = <A>^T <b>"),
    _row("condition number", Of.ARGUMENT, r"(?:kappa|cond)_(?P<p>[12F])\(\)", r"\|<v>\|_<p> \|<v>^{-1}\|_<p> = #", is_customary=True),
    _row("condition number", Of.ARGUMENT, r"(?:kappa|cond)_infty\(\)", r"\|<v>\|_\infty \|<v>^{-1}\|_\infty = #", is_customary=True),
    _row("Laplacian", Of.ARGUMENT, r"Delta(?P<v>[a-zA-Z])", r"\operatorname{tr}(\nabla^2 <v>) = #"),
    _row("mean", Of.DATA, r"(?:bar|overline)\w|hatmu", r"\frac{<sum>}{<n>} = #", is_customary=True),
    _row("variance", Of.DATA, r"(?:[sS]|hatsigma)(?:_\w)?\^2", rf"\frac{{{_SQUARES}}}{{<n> - 1}} = #", rf"\frac{{{_SQUARES}}}{{<n>}} = #", is_customary=True),
    _row("standard deviation", Of.DATA, r"(?:[sS]|hatsigma)(?:_\w)?|SD", rf"\sqrt{{\frac{{{_SQUARES}}}{{<n> - 1}}}} = #", rf"\sqrt{{\frac{{{_SQUARES}}}{{<n>}}}} = #", is_customary=True),
    _row("standard error", Of.DATA, "SE|se", rf"\sqrt{{\frac{{{_SQUARES}}}{{<n> (<n> - 1)}}}} = #", is_customary=True),
    _row("sum of squares", Of.DATA, r"S_(?:xx|yy)|SS[Tt]?|TSS", f"{_SQUARES} = #", is_customary=True),
)  # fmt: skip
