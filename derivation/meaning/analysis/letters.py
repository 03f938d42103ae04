r"""Letters that name a function before brackets, unless the notes use them otherwise: Γ, B, C, Φ, ψ, κ and ρ."""

from collections.abc import Callable

from derivation import terms as t
from derivation.frozen import frozen
from derivation.meaning import customs, operations, scripts
from derivation.meaning.choices import NATURAL, PLAUSIBLE
from derivation.meaning.context import Reader, scalar
from derivation.meaning.faults import Unreadable
from derivation.meaning.names import MINUS_ONE, TWO, Name, letter_of
from derivation.meaning.reasons import Gap, Gravity
from derivation.meaning.scope import Scope
from derivation.meaning.tokens import Readers, Taken, Tokens, fence_of, with_scripts
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Quality
from derivation.terms.distributions import LAWS


@frozen
class Letter:
    meaning: str
    build: Callable[..., t.Term]
    arity: int = 1
    of_matrix: bool = False
    is_sure: bool = False  # hardly any notes mean another function by it
    counts: bool = False  # it is meant only of numbers, and of letters such as n and k
    beside: str = ""  # a letter without which it is seldom meant


def _of_numbers(name: str) -> Callable[..., t.Term]:
    return lambda *arguments: t.scalar_function(name, *arguments)


def _standard_normal(x: t.Term) -> t.Term:
    return LAWS["normal"].density(x, t.Constant(0), t.Constant(1))


def _condition_number(matrix: t.Term) -> t.Term:
    invert = t.Inverse if matrix.shape.rows == matrix.shape.cols else t.PseudoInverse
    return t.Mul(t.Norm(matrix, "2"), t.Norm(invert(matrix), "2"))


def _spectral_radius(matrix: t.Term) -> t.Term:
    spectrum = t.Spectrum(matrix, t.Zeros(*matrix.shape))
    return t.Apply("sqrt", t.Largest(t.Mul(t.Hadamard(spectrum, spectrum), t.Ones(2, 1))))


LETTERS = {
    "Gamma": Letter("the gamma function", _of_numbers("gamma"), is_sure=True),
    "B": Letter("the beta function", _of_numbers("beta"), arity=2),
    "C": Letter("a binomial coefficient", _of_numbers("binomial"), arity=2, counts=True),
    "Phi": Letter("the standard normal distribution function", _of_numbers("Phi")),
    "phi": Letter("the standard normal density", _standard_normal, beside="Phi"),
    "varphi": Letter("the standard normal density", _standard_normal, beside="Phi"),
    "psi": Letter("the digamma function", _of_numbers("digamma"), beside="Gamma"),
    "kappa": Letter("the condition number", _condition_number, of_matrix=True, is_sure=True),
    "rho": Letter("the spectral radius", _spectral_radius, of_matrix=True, is_sure=True),
}


def has_its_companion(scope: Scope, letter: str) -> bool:
    """Whether it is a letter such as phi, in notes that have the function Phi too."""
    uses = scope.survey.uses[Name(LETTERS[letter].beside or "?")] if letter in LETTERS else set()
    return "array" not in uses and not uses.isdisjoint(("called", "bracketed"))


def _is_taken(reader: Reader, name: Name) -> bool:
    scope = reader.scope
    is_arbitrary = scope.recent_trait(name, Quality.ARBITRARY)
    is_bound = scope.is_bound(name) or scope.has_a_value(name) or name in reader.arguments
    return bool(is_bound or is_arbitrary or "array" in scope.survey.uses[name])


def lettered_function(reader: Reader, tokens: Tokens, _: Readers) -> Taken | None:
    head, fence = tokens[0], fence_of(tokens[1]) if len(tokens) > 1 else None
    named = reader.scope.survey.mention(head) if isinstance(head, s.Node) else None
    if not (named and fence and fence.open == "(" and (letter := LETTERS.get(named.name.letter))):
        return None
    name, survey = named.name, reader.scope.survey
    is_prime = name == Name("Gamma", sup="'")
    is_spectral = letter.of_matrix and named.indices == (TWO,)
    if name != Name(name.letter) and not (is_prime or is_spectral):
        return None
    if len(fence.items) != letter.arity or set(fence.separators) - {","} or _is_taken(reader, name):
        return None
    if letter.beside and not has_its_companion(reader.scope, name.letter):
        return None
    if named.powers == (MINUS_ONE,) and name.letter == "Phi":
        raise Unreadable("an inverse function is not supported", at=fence.span)
    if letter.counts and not all(isinstance(x, s.Number) or letter_of(x) in customs.EXPONENT for x in fence.items):
        return None
    is_array = any(each.is_capital or each.is_bold for each in survey.names(fence))
    is_sum = isinstance(fence.items[0], s.Sum) and len(fence.items[0].terms) > 1
    if (letter.of_matrix and not is_array) or any(isinstance(item, s.Label) for item in fence.items):
        return None
    usual = PLAUSIBLE if letter.of_matrix and is_sum and _stands_alone(reader, name) else NATURAL
    options = {"function": usual, "other": PLAUSIBLE - usual} if not letter.is_sure or usual else {"function": NATURAL}
    if reader.ask("letter", name, options) == "other":
        return None
    arguments = [reader.read(item) for item in fence.items]
    if not all(map(reader.is_matrix if letter.of_matrix else reader.is_scalar, arguments)):
        return None
    if name.letter == "rho":
        operations.square(reader, arguments[0], "spectral radius")
    reader.remark(f"{name.latex} is read as {letter.meaning}")
    if not letter.is_sure and not reader.progress.strict and not survey.uses[Name("Gamma")]:
        reader.doubt(f"{name.latex} may not be {letter.meaning}", Gap.FUNCTION, Gravity.SLIGHT, symbol=name.latex)

    def build() -> t.Term:
        term = letter.build(*(argument.term for argument in arguments))
        return t.Mul(term, t.Apply("digamma", arguments[0].term)) if is_prime else term

    value = with_scripts(reader, scalar(build), tokens[1])
    return (scripts.raised(reader, value, named.powers[0]) if named.powers else value), tokens[2:]


def _stands_alone(reader: Reader, name: Name) -> bool:
    """Whether the letter is also a factor somewhere, as the rho of rho A is."""
    return "coefficient" in reader.scope.survey.uses[name]
