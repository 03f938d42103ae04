"""Before a Lagrangian is formed: which assumptions are constraints, and what they make of the objective."""

from dataclasses import replace
from fractions import Fraction

from derivation import terms as t
from derivation.terms import SCALAR, Fact, Named, Relation, Term
from derivation.terms.algebra import Algebra, Factor, single, size, statements, states_symmetry
from derivation.writing.calculus import phrases
from derivation.writing.calculus.dependence import degree, depends, put
from derivation.writing.calculus.lagrangian import lagrangian
from derivation.writing.calculus.phrases import say
from derivation.writing.calculus.problem import Extremum, Posed, Task
from derivation.writing.calculus.setting import OBJECTIVE_LETTERS
from derivation.writing.calculus.signs import POSITIVE, Signs
from derivation.writing.handout import Assumption, Chain, Definition, Link, Piece, Prose, Scope

_OPEN_CONDITIONS = ("<", ">", "!=", "succ", "prec")


def posed(
    objective: Term, direction: int, unknowns: tuple[Term, ...], facts: tuple[Fact, ...], names: tuple[Named, ...]
) -> Posed:
    """The problem, with the facts that speak of the unknowns sorted into its domain, equations and inequalities."""
    data, domain, equations, inequalities = list[Fact](), list[Fact](), list[Relation](), list[t.Proposition]()
    stated = dict.fromkeys(facts)
    for fact in (Fact(part) if part != whole.proposition else whole for whole in stated for part in _parts(whole)):
        ((said, indices),) = statements((fact,))
        if not _moves(said, unknowns):
            data.append(fact)
        elif not isinstance(said, Relation) or said.sign in _OPEN_CONDITIONS or _is_symmetry(fact, said):
            domain.append(fact)
        elif said.sign == "=" and not indices:
            equations.append(_squared(said))
        else:
            inequalities.append(fact.proposition)
            if states_symmetry(fact) and not indices and said.lhs in unknowns:
                domain.append(Fact(t.equal(t.Transpose(said.lhs), said.lhs)))
    constraints = tuple(domain), tuple(dict.fromkeys(equations)), tuple(inequalities)
    return Posed(objective, direction, unknowns, tuple(data), *constraints, names)


def _parts(fact: Fact) -> list[t.Proposition]:
    match fact.proposition:
        case t.And(parts):
            return [each for part in parts for each in _parts(Fact(part))]
        case t.ForAll(body) as whole:
            return [t.ForAll(part, *whole.args[1:]) for part in _parts(Fact(body))]
    return [fact.proposition]


def _is_symmetry(fact: Fact, said: Relation) -> bool:
    return said.sign == "=" and states_symmetry(fact)


def _squared(constraint: Relation) -> Relation:
    """A given length is easier to handle as a given square."""
    match constraint:
        case Relation(_, t.Norm(_, "2" | "F") as norm, t.Constant(length)) if length.is_positive:
            return t.equal(t.Power(norm, t.Constant(2)), t.Constant(length**2))
    return constraint


def _moves(node: t.Node, unknowns: tuple[Term, ...]) -> bool:
    return any(depends(node, unknown) for unknown in unknowns)


def under(
    constraints: tuple[Relation, ...], parts: tuple[Piece, ...], needs: tuple[Fact, ...] = ()
) -> tuple[Piece, ...]:
    """The parts, with the constraints in force for them alone. What they need is assumed afterwards too."""
    if not constraints:
        return parts
    lasting = (Assumption(need.proposition, shown=False) for need in needs)
    return Scope((*(Assumption(each, shown=False) for each in constraints), *parts)), *lasting


def constrained(task: Task, unknowns: tuple[Term, ...], constraints: tuple[Relation, ...]) -> Extremum:
    """First the objective is freed of what the constraints fix, such as B^T B."""

    def opened(task: Task) -> Term:
        algebra = Algebra(task.facts, task.names)
        return algebra.spelled(
            algebra.polynomial(task.objective.body, lambda part: _moves(part, unknowns), gather=True)
        )

    free, held = opened(task), opened(task.assuming(*constraints))
    if size(held) >= size(free) or not _moves(held, unknowns):
        return lagrangian(task, unknowns, constraints)
    naming: list[Piece] = []
    for total in (part for part in t.subterms(held) if isinstance(part, t.Sum) and 1 not in part.shape):
        if not _moves(total, unknowns) and not any(total in t.subterms(name) for name in task.names):
            name = Named(task.letters.fresh("S", "C", "M"), _mean_if_divided(total, held))
            task = replace(task, names=(*task.names, name))
            naming += [Prose(phrases.NAME_SUM), Definition(name)]
            free, held = opened(task), opened(task.assuming(*constraints))
    links = (Link(free, phrases.EXPAND, minor=True), Link(held, phrases.BY_CONSTRAINT))
    return _with_simpler_objective(task, unknowns, constraints, tuple(naming), links)


def _mean_if_divided(total: t.Sum, context: Term) -> Term:
    share = t.Constant(1 / t.length(total.low, total.high))
    return t.Mul(share, total) if share in t.subterms(context) else total


def _with_simpler_objective(
    task: Task,
    unknowns: tuple[Term, ...],
    constraints: tuple[Relation, ...],
    opening: tuple[Piece, ...],
    links: tuple[Link, ...],
) -> Extremum:
    objective = Named(task.letters.fresh(*OBJECTIVE_LETTERS), links[-1].term)
    steps = (Prose(phrases.ON_CONSTRAINT), *under(constraints, (Chain(task.objective, links),)))
    found = lagrangian(replace(task, objective=objective), unknowns, constraints)
    return replace(
        found, parts=(*opening, *steps, say(phrases.CALL_IT, f=objective), Definition(objective), *found.parts)
    )


def normalised(task: Task, unknowns: tuple[Term, ...]) -> Extremum | None:
    """Of a quotient such as a correlation, which ignores the length of each unknown: those lengths are set to 1."""
    algebra, body = Algebra(task.facts, task.names), task.objective.body
    whole = algebra.polynomial(body, lambda _: False)
    if len(whole) != 1:
        return None
    (scalars, _), number = whole.first
    above = algebra.spelled(single(SCALAR, tuple(pair for pair in scalars if pair[1] > 0), (), number))
    below = [(scalar, exponent) for scalar, exponent in scalars if exponent < 0]
    match below:
        case [(Factor(term=t.Apply("sqrt", (product,))), -1)]:
            below = [
                (scalar, -Fraction(exponent) / 2) for scalar, exponent in algebra.monomial(product).first[0].scalars
            ]
    constraints = []
    for unknown in unknowns:
        forms = [pair for pair in below if depends(pair[0].term, unknown)]
        if len(forms) != 1 or len(below) != len(unknowns) or degree(forms[0][0].term, unknown) != 2:
            return None
        form, power = forms[0][0].term, -2 * Fraction(forms[0][1])
        twice = t.Mul(t.Constant(2), unknown)
        scalings = ((form, 4), (above, 2 ** int(power)))
        if power.denominator > 1 or Signs(task.facts, nonzero=unknown).of(form) != POSITIVE:
            return None
        if not all(
            algebra.is_zero(t.minus(put(term, unknown, twice), t.Mul(t.Constant(by), term))) for term, by in scalings
        ):
            return None
        constraints.append(t.equal(form, t.Constant(1)))
    opening = (Prose(phrases.SCALE_FREE), Scope(tuple(map(Assumption, constraints))))
    return _with_simpler_objective(task, unknowns, tuple(constraints), opening, (Link(above, phrases.BY_CONSTRAINT),))
