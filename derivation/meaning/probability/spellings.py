"""How named laws, events and measures of information are spelled."""

from itertools import takewhile
from typing import NamedTuple

from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.terms.distributions import LAWS, Parameter

_WORDS = {
    "normal": "n normal norm gaussian gauss mvn",
    "bernoulli": "bernoulli bern ber",
    "binomial": "binomial binom bin",
    "categorical": "categorical cat multinoulli",
    "multinomial": "multinomial multinom mult",
    "poisson": "poisson pois poi po",
    "geometric": "geometric geom geo",
    "uniform": "uniform unif uni u",
    "exponential": "exponential expon expo exp",
    "laplace": "laplace laplacian lap",
    "gamma": "gamma gam ga",
    "chi-squared": "chisquare chisquared chisq",
    "beta": "beta be",
    "dirichlet": "dirichlet dir",
    "student": "student studentt",
    "wishart": "wishart wi",
}
_BY_WORD = {word: law for law, words in _WORDS.items() for word in words.split()}
_BY_SCRIPT_LETTER = {"U": "uniform", "W": "wishart"}
_AFTER_A_TILDE = {**_BY_SCRIPT_LETTER, "Gamma": "gamma", "B": "binomial", "t": "student", "chi": "chi-squared"}
_STANDARD_STUDENT = (s.Number(0), s.Number(1))  # type: ignore[arg-type]


class WrittenLaw(NamedTuple):
    """A law as in N(x | m, S), whose `point` is x, or as in N(m, S), which has none."""

    key: str  # in terms.distributions.LAWS
    point: s.Node | None
    parameters: tuple[s.Node, ...]


def _key(head: s.Node, is_sure: bool) -> str | None:
    match head:
        case s.Word(text):
            return _BY_WORD.get(text.lower().replace("-", "").replace("_", ""))
        case s.Symbol("N", _, ()):
            return "normal"
        case s.Symbol(letter, font, ()) if is_sure or font == "calligraphic":
            return (_AFTER_A_TILDE if is_sure else _BY_SCRIPT_LETTER).get(letter)
    return None


def written_law(head: s.Node, fence: s.Fence | None, *, is_sure: bool = False) -> WrittenLaw | None:
    """It `is_sure` to be a law after a tilde, where a single letter may name one."""
    base, sub, sup = (head.base, head.sub, head.sup) if isinstance(head, s.Script) else (head, None, None)
    key, items = _key(base, is_sure), fence.items if fence else ()
    if key is None or (sup is not None) != (base == s.Symbol("chi")):
        return None
    if key in ("student", "chi-squared") and sub is not None:
        items = (sub, *items)
    if key == "uniform" and fence and (ends := _whole_ends(fence)):
        return WrittenLaw("equally-likely", None, ends)
    if key == "student" and len(items) == 1:
        items = (*items, *_STANDARD_STUDENT)
    count = len(LAWS[key].parameters)
    is_parted = fence is not None and fence.separators[:1] in (("|",), (";",), ("||",))
    if getattr(base, "text", "").lower() == "exp" and not (is_sure or is_parted):
        return None  # the exponential function
    if len(items) == count + 1 and (is_parted or key == "normal") and key != "student":
        point, items = items[0], items[1:]
    elif len(items) == count and not (is_parted and key != "normal"):
        point = None
    else:
        return None
    if key == "wishart" and _is_capital(items[1]) and not _is_capital(items[0]):
        items = items[::-1]
    return WrittenLaw(key, point, items)


def _whole_ends(fence: s.Fence) -> tuple[s.Node, s.Node] | None:
    """Of the set {1, ..., n} or {0, 1, 2}, perhaps in brackets."""
    inner = fence.items[0] if len(fence.items) == 1 and isinstance(fence.items[0], s.Fence) else fence
    if inner.open != "{" or len(inner.items) < 2 or not isinstance(inner.items[0], s.Number):
        return None
    shown = list(takewhile(lambda each: not isinstance(each, s.Dots), inner.items))
    steps = [getattr(each, "value", None) == inner.items[0].value + at for at, each in enumerate(shown)]
    is_listed = all(steps) and inner.items[0].value.denominator == 1 and not isinstance(inner.items[-1], s.Dots)
    return (inner.items[0], inner.items[-1]) if is_listed else None


def _is_capital(node: s.Node) -> bool:
    return any(isinstance(each, s.Symbol) and each.letter[0].isupper() and each.letter != "N" for each in s.walk(node))


def trials(head: s.Node, fence: s.Fence) -> s.Node | None:
    """The n of Binomial(n, p), which counts."""
    law = written_law(head, fence, is_sure=head == s.Symbol("B"))
    return law.parameters[0] if law and LAWS[law.key].parameters[0] is Parameter.COUNT else None


def counts(head: s.Node) -> bool:
    """Whether it names a law of whole numbers."""
    return _key(head, False) in ("binomial", "poisson", "geometric")


def is_divergence(head: s.Node, fence: s.Fence) -> bool:
    """KL(p || q), D_KL(p, q) or D(p || q)."""
    spelt = "".join(filter(str.isupper, unparse(head)))
    return len(fence.items) == 2 and (spelt in ("KL", "DKL", "KLD") or (spelt == "D" and fence.separators == ("||",)))


def events_in(nodes: list[s.Node]) -> set[s.Relation]:
    """The relations that stand under a probability or an expectation."""
    calls = ((head, fence) for head, fence in s.adjacent(nodes) if isinstance(fence, s.Fence))
    items = (
        each for head, fence in calls if unparse(head).rstrip("}").endswith(("P", "Pr", "E")) for each in fence.items
    )
    return {each for each in items if isinstance(each, s.Relation)}
