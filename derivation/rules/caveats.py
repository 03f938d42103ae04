"""What the notes say that adds no assumption, and yet forbids a pass.

The judges take entries to be real, and what is written to exist. The notes may have said otherwise.
"""

from collections.abc import Callable, Iterator
from itertools import combinations, product

from derivation import terms as t
from derivation.frozen import frozen
from derivation.judges import Judgement, plausible, satisfiable
from derivation.meaning.names import Name
from derivation.meaning.reasons import Loss, Weakening
from derivation.meaning.records import Assumption, Place
from derivation.meaning.scope import Scope
from derivation.results import Verdict
from derivation.rules.existence import special_case
from derivation.rules.sides import sides_of, unknowns
from derivation.syntax.prose.cues import Quality, Topic
from derivation.terms import Claim, Fact

_OF_REALS = (t.Norm, t.Inner, t.Optimum, t.Rank, t.Expectation, t.Covariance)  # over C, they hide a conjugate
_HALF_LINES = (("<", 0), (">", 1))  # outside the domains of logarithms and roots, and of power series
_OPPOSITES = {"<": ">", ">": "<"}
_CIRCULAR = ("sin", "cos", "tan")
_CALCULUS = (t.Derivative, t.Integral, t.Limit)
_ANALYTIC = ("exp", "sin", "cos")


@frozen
class Objection:
    reason: str
    weakening: Weakening


def objection(claim: Claim, judgement: Judgement, scope: Scope, seed: int) -> Objection | None:
    """Why the pass of a claim does not answer what the author wrote: it holds on less than the stated domain."""
    for said in scope.assumptions:
        quality, line = said.quality, said.place.line
        if (
            quality is Quality.COMPLEX
            and (name := _complex_in(claim, said, scope))
            and (judgement.uses or _is_of_reals(claim.goal))
        ):
            reason = f"it holds for real entries, but {name} is complex{said.place}"
            return Objection(reason, Weakening(f"{name} is real", Loss.DOMAIN, name, line))
        if quality is Quality.SINGULAR and not scope.is_stale(said.place) and (name := _inverted(claim, said, scope)):
            reason = f"{name} is singular{said.place}, so it has no inverse"
            return Objection(reason, Weakening(f"{name} is invertible", Loss.DOMAIN, name, line))
    if fact := _outside_the_domain(claim, judgement, seed):
        reason = f"something in it does not exist where {fact.text}"
        return Objection(reason, Weakening(f"{fact.text} is left out", Loss.DOMAIN, line=fact.line))
    if case := special_case(claim, seed):
        return Objection(f"something in it exists only if {case}", Weakening(case, Loss.DOMAIN))
    for symbol in scope.traits:
        name = symbol.latex
        if (free := scope.recent_trait(symbol, Quality.ARBITRARY)) and _inverts_on_one_side(claim, name):
            reason = f"it is stated for any {name}{free.place}, but one side does not exist where that is singular"
            cure = rf"assume {name} \text{{ is invertible}}"
            return Objection(reason, Weakening(f"{name} is invertible", Loss.DOMAIN, name, free.place.line, cure))
    if found := _gap_in_the_reals(claim, scope, seed):
        name, place, sign, end = found
        reason = (
            f"it is stated for any real {name}{place}, but something in it does not exist where {name} {sign} {end}"
        )
        rest = f"{name} {_OPPOSITES[sign]} {end}"
        return Objection(reason, Weakening(rest, Loss.DOMAIN, name, place.line, f"assume {rest}"))
    return None


def _is_of_numbers(goal: t.Proposition) -> bool:
    variables = t.variables(goal)
    return len(variables) > 1 and all(each.shape == t.SCALAR for each in variables)


def _takes_symbols_for_real(goal: t.Proposition) -> bool:
    """Whether it needs real values, and has no real or imaginary part of a symbol in it."""
    labels = unknowns(goal)
    return bool(labels) and _is_of_reals(goal) and not any(each.startswith((r"\Re", r"\Im")) for each in labels)


def _subtracts_matrices(goal: t.Proposition) -> bool:
    return (
        t.holds_any(goal, t.Neg) and all(t.ONE not in each.shape for each in t.variables(goal)) and bool(unknowns(goal))
    )


def _has_square_symbol(goal: t.Proposition) -> bool:
    return any(isinstance(node, t.Det | t.Inverse) and isinstance(node.operand, t.Var) for node in t.subterms(goal))


def _inverts_a_gram_matrix(goal: t.Proposition) -> bool:
    products = (each.operand for each in t.subterms(goal) if isinstance(each, t.Inverse))
    pairs = (each.factors for each in products if isinstance(each, t.Mul) and len(each.factors) == 2)
    return any(isinstance(first, t.Transpose) and first.operand == second for first, second in pairs)


def _is_modulus(node: t.Node) -> bool:
    """Whether it is the likes of |x + i y|, with that i for a real factor."""
    is_size = isinstance(node, t.Apply) and node.function == "abs"
    return is_size and any(isinstance(each, t.Mul) and t.Var("i") in each.factors for each in t.subterms(node))


def _depends_on_the_field(goal: t.Proposition) -> bool:
    return t.holds_any(goal, t.Rank) or (bool(unknowns(goal)) and _is_of_reals(goal))


def _has_angles(goal: t.Proposition) -> bool:
    return any(isinstance(node, t.Apply) and node.function in _CIRCULAR for node in t.subterms(goal))


_ARITHMETICS: dict[Topic, tuple[Callable[[t.Proposition], bool], str]] = {  # each with the steps that it would change
    Topic.NONCOMMUTING: (lambda goal: _is_of_numbers(goal) and t.holds_any(goal, t.Mul), "its symbols are numbers"),
    Topic.VECTORS: (lambda goal: _is_of_numbers(goal) and t.holds_any(goal, t.Covariance), "its symbols are numbers"),
    Topic.COMPLEX_ENTRIES: (_takes_symbols_for_real, "its symbols are real"),
    Topic.ROW_VECTORS: (
        lambda goal: any(x.shape.rows != x.shape.cols == 1 for x in t.variables(goal)),
        "it has columns",
    ),
    Topic.SETS: (_subtracts_matrices, "its symbols are matrices"),
    Topic.RECTANGLES: (_has_square_symbol, "its matrices are square"),
    Topic.CONSTRAINT: (lambda goal: t.holds_any(goal, t.Optimum), "the optimum is over all values"),
    Topic.FLOATING_POINT: (lambda goal: t.holds_any(goal, t.Add, t.Mul, t.Div), "the arithmetic is exact"),
    Topic.FINITE_FIELD: (_depends_on_the_field, "its symbols are real"),
    Topic.UNDERDETERMINED: (_inverts_a_gram_matrix, "the columns of its matrix are independent"),
    Topic.DEGREES: (lambda goal: _has_angles(goal) and t.holds_any(goal, *_CALCULUS), "angles are in radians"),
}


def other_arithmetic(claim: Claim, scope: Scope) -> Iterator[Weakening]:
    """The judges work with exact real numbers. The words round a step may speak of something else."""
    for topic, (is_affected, only_if) in _ARITHMETICS.items():
        if topic in scope.place.topics and is_affected(claim.goal):
            yield Weakening(f"{only_if}, although the notes speak of {topic}", Loss.NOTATION)
    if not scope.is_bound(Name("i")) and any(map(_is_modulus, t.subterms(claim.goal))):
        yield Weakening("i is a real number", Loss.DOMAIN, "i", directive=r"let i \in \mathbb{R}")


def past_examples(claim: Claim, judgement: Judgement, scope: Scope) -> Iterator[Weakening]:
    """After "with b = 1" and other words, a step that keeps b on both sides is about any b."""
    examples = {
        each.text
        for each in scope.assumptions
        if each.place.is_example and not each.place.is_supposed and each.place.passage < scope.place.passage
    }
    for fact in (each for each in judgement.uses if each.text in examples):
        match fact.proposition:
            case t.Relation("=", t.Var(name=label), t.Constant()) if all(
                label in unknowns(side) for side in sides_of(claim)
            ):
                yield Weakening(f"{fact.text} is still meant", Loss.DOMAIN, label, fact.line, f"assume {fact.text}")


def zero_probabilities(claim: Claim) -> Iterator[Weakening]:
    """The judges give every outcome some probability, so they find P(A ∩ B) < P(A) of any events."""

    def is_strict(proposition: t.Proposition) -> bool:
        relations = (each for each in t.subterms(proposition) if isinstance(each, t.Relation))
        return any(each.sign in _OPPOSITES and t.holds_any(each, t.Density) for each in relations)

    if is_strict(claim.goal) and not any(is_strict(each.proposition) for each in claim.facts):
        yield Weakening("no outcome has the probability zero", Loss.DOMAIN)


def unstated_independence(claim: Claim, judgement: Judgement) -> Iterator[Weakening]:
    """The judges take whole families to be independent, and draw what is independent in pairs mutually so."""
    used = [
        (fact, part)
        for fact in judgement.uses
        for part in t.subterms(fact.proposition)
        if isinstance(part, t.Independent)
    ]
    for fact, said in used:
        if _reaches_other_members(said, claim.goal):
            only_if = f"members with other indices are independent too, which {fact.text} does not say"
            yield Weakening(only_if, Loss.INDEPENDENCE, line=fact.line)
    groups = {frozenset(each.name for each in said.variables) for _, said in used}
    if judgement.verdict is not Verdict.PROVED and any(
        len(a & b) and not (a <= b or b <= a) for a, b in combinations(groups, 2)
    ):
        yield Weakening("variables that are independent in pairs are mutually independent", Loss.INDEPENDENCE)


def _reaches_other_members(said: t.Independent, goal: t.Proposition) -> bool:
    """Whether it is said of x_t and w_t, or of x_1 and x_2, and the goal has x_{t+1} with w_t, or x_3."""
    if len(said.variables) < 2 or not all(each.indices for each in said.variables):
        return False
    names = {each.name for each in said.variables}
    members = [each for each in t.variables(goal) if each.name in names]
    if all(index.is_Integer for each in said.variables for index in each.indices):
        return not set(members) <= set(said.variables)
    is_paired = len({str(each.indices).replace("'", "") for each in said.variables}) == 1  # each has its own i or i'
    averages = (node for node in t.subterms(goal) if isinstance(node, t.Expectation | t.Covariance))
    return is_paired and any(
        len({each.indices for each in t.variables(node) if each in members}) > 1 for node in averages
    )


def _inverts_on_one_side(claim: Claim, label: str) -> bool:
    """Whether it inverts that matrix, of which nothing is assumed, and nothing on its other side."""
    if any(label in unknowns(fact.proposition) for fact in claim.facts):
        return False
    inverted = [[node.operand for node in t.subterms(side) if isinstance(node, t.Inverse)] for side in sides_of(claim)]
    is_matrix = any(
        isinstance(each, t.Var) and each.name == label and each.shape != t.SCALAR for own in inverted for each in own
    )
    return is_matrix and not all(inverted) and not any(isinstance(node, t.Div) for node in t.subterms(claim.goal))


def _gap_in_the_reals(claim: Claim, scope: Scope, seed: int) -> tuple[str, Place, str, int] | None:
    """A number that is said to be any real, or only not zero, with a half-line on which the step has no value."""
    if not any(isinstance(node, t.Power | t.Apply) for node in t.subterms(claim.goal)):
        return None
    free = {name.latex: said.place for name in scope.traits if (said := scope.recent_trait(name, Quality.ARBITRARY))}
    for fact in claim.facts:
        match fact.proposition:
            case t.Relation("!=", t.Var(name=label), t.Constant(0)):
                free[label] = Place(fact.line)
    numbers = (each for each in t.variables(claim.goal) if each.name in free and each.shape == t.SCALAR)
    for variable, (sign, end) in product(numbers, _HALF_LINES):
        facts = (*claim.facts, Fact(t.Relation(sign, variable, t.Constant(end))))
        if variable.indices or plausible(Claim(claim.goal, facts), seed=seed) is not None:
            continue
        if satisfiable(facts, seed=seed) and plausible(claim, seed=seed):
            return variable.name, free[variable.name], sign, end
    return None


def _complex_in(claim: Claim, said: Assumption, scope: Scope) -> str | None:
    for name in sorted(scope.names_in(said)):
        declaration = scope.declarations.get(name)
        is_real_again = declaration is not None and declaration.place.paragraph > said.place.paragraph
        if name.latex in unknowns(claim.goal) and not is_real_again:
            return name.latex
    return None


def _is_of_reals(goal: t.Proposition) -> bool:
    """An identity between analytic functions that holds on the reals holds on the complex numbers too."""
    return any(
        isinstance(node, _OF_REALS)
        or (isinstance(node, t.Relation) and node.sign != "=")
        or (isinstance(node, t.Apply) and node.function not in _ANALYTIC)
        for node in t.subterms(goal)
    )


def _inverted(claim: Claim, said: Assumption, scope: Scope) -> str | None:
    operands = (t.children(node)[0] for node in t.subterms(claim.goal) if isinstance(node, t.Inverse))
    inverted = {operand.name for operand in operands if isinstance(operand, t.Var | t.Named)}
    return min(inverted & {name.latex for name in scope.names_in(said)}, default=None)


def _outside_the_domain(claim: Claim, judgement: Judgement, seed: int) -> Fact | None:
    """An unused assumption such as a < 0 or det A = 0, under which the step has no value."""
    for fact in claim.facts:
        if fact not in judgement.uses and _may_exclude(fact.proposition) and satisfiable((fact,), seed=seed):
            exists = plausible(Claim(claim.goal, judgement.uses), seed=seed)
            if exists and plausible(Claim(claim.goal, (*judgement.uses, fact)), seed=seed) is None:
                return fact
    return None


def _may_exclude(proposition: t.Proposition) -> bool:
    match proposition:
        case t.Relation("<" | "<=", t.Var(), t.Constant(0)) | t.Relation("=", t.Det(), t.Constant(0)):
            return True
        case t.Relation(">" | ">=", t.Var() | t.Apply("abs"), t.Constant(1)):
            return True
    return False
