"""Gradients, Jacobians and Hessians, with their steps."""

from collections.abc import Iterable
from dataclasses import replace

from derivation import terms as t
from derivation.frozen import frozen
from derivation.terms import Derivative, Fact, Named, Term
from derivation.terms.algebra import simplify
from derivation.writing.calculus import phrases
from derivation.writing.calculus.dependence import written_out
from derivation.writing.calculus.differentiation import Differentiation, around, goes_through_a_name
from derivation.writing.calculus.limits import require_small
from derivation.writing.calculus.partitions import Restated, blockwise
from derivation.writing.calculus.setting import (
    OBJECTIVE_LETTERS,
    Letters,
    ranges,
    setting,
    with_legend,
    with_numbered_points,
)
from derivation.writing.calculus.unknowns import Change, as_written
from derivation.writing.handout import Chain, Definition, Link, Mark, Piece


@frozen
class Gradient:
    result: Term
    parts: tuple[Piece, ...]  # the steps alone, for a derivation that has its own setting
    pieces: tuple[Piece, ...]  # a whole derivation


def grad(objective: Term, wrt: Term, facts: Iterable[Fact] = (), names: Iterable[Named] = ()) -> Gradient:
    """Of a scalar, the gradient, in the shape of `wrt`. Of a column by a column, the Jacobian.

    `wrt` is a Var, a Named, a Slice of one, or a square or inverse such as sigma^2.
    If the objective is itself a Derivative, that is worked out first.
    """
    require_small(objective)
    objective = with_numbered_points(objective)
    wrt, facts, names = as_written(wrt, objective), tuple(facts), tuple(names)
    letters = Letters((objective, wrt, *names, *(fact.proposition for fact in facts)))
    if change := Change.of(wrt, letters):
        found = grad(change.forth(objective), change.new[0], change.facts(facts))
        result = simplify(t.substitute(found.result, {change.new[0]: wrt}))
        return Gradient(result, (*change.told, *found.parts), (*change.told, *found.pieces))
    opening = setting((objective, wrt, *names), facts)
    restated = _in_blocks(objective, wrt, facts, letters)
    objective, naming = _named(restated.term, wrt, letters)
    naming = (*restated.steps, *naming)
    chains = _chains(Derivative(objective, wrt), (*facts, *restated.facts), (*names, *restated.names))
    result = chains[-1].links[-1].term
    ending = _with_weights_named(chains[-1], letters)
    boxed = chains if ending else (*chains[:-1], replace(chains[-1], mark=Mark(boxed=True)))
    told = (piece for chain in boxed for piece in (phrases.say(phrases.GRADIENT, u=chain.start.variable), chain))
    pieces = with_legend((*opening, *naming, *told, *ending))
    return Gradient(written_out(result, restated.names), (*naming, *chains), pieces)


def _in_blocks(objective: Term, wrt: Term, facts: tuple[Fact, ...], letters: Letters) -> Restated:
    if isinstance(objective, Derivative):
        inner = _in_blocks(objective.operand, wrt, facts, letters)
        return inner._replace(term=Derivative(inner.term, objective.variable))
    return blockwise(objective, wrt, around(facts, wrt), letters) or Restated(objective, ())


def _with_weights_named(chain: Chain, letters: Letters) -> tuple[Piece, ...]:
    """A result with X^T diag(...) X in it, once more as X^T S X."""
    result = chain.links[-1].term
    products = (part.factors for part in t.subterms(result) if isinstance(part, t.Mul))
    triples = (factors[place : place + 3] for factors in products for place in range(len(factors) - 2))
    middles = [b for a, b, c in triples if a == t.Transpose(c) and isinstance(b, t.Diag) and t.children(b.operand)]
    if not middles or t.free_symbols(middles[0]) - t.free_symbols(chain.start):
        return ()
    name = Named(letters.fresh("S", "D", "R"), middles[0])
    short = Link(t.substitute(result, {name.body: name}), phrases.filled(phrases.BY_DEFINITION, name=name))
    last = Chain(chain.start, (short,), chain.over, mark=Mark(boxed=True))
    return phrases.say(phrases.NAME_SUM), Definition(name), last


def _named(objective: Term, wrt: Term, letters: Letters) -> tuple[Term, tuple[Piece, ...]]:
    """The chain rule mentions the objective in every line, so there it gets a name."""
    if (
        isinstance(objective, Named | Derivative)
        or objective.shape != t.SCALAR
        or not goes_through_a_name(objective, wrt)
    ):
        return objective, ()
    named = Named(letters.fresh(*OBJECTIVE_LETTERS), objective, tuple(span.index for span in ranges(objective)))
    return named, (phrases.say(phrases.NAME_OBJECTIVE), Definition(named, ranges(objective)))


def hessian(objective: Term, wrt: Term, facts: Iterable[Fact] = (), names: Iterable[Named] = ()) -> Gradient:
    return grad(Derivative(objective, wrt), wrt, facts, names)


def _chains(task: Derivative, facts: tuple[Fact, ...], names: tuple[Named, ...]) -> tuple[Chain, ...]:
    operand, variable = task.args
    if not isinstance(operand, Derivative):
        return (Differentiation(operand, variable, facts, names).chain(),)
    before = _chains(operand, around(facts, variable), names)
    known = (*names, *(part for part in t.subterms(operand)[2:] if isinstance(part, Named)))
    last = Differentiation(before[-1].links[-1].term, variable, facts, known).chain()
    return (
        *before,
        replace(last, start=task, links=(Link(last.start, phrases.FROM_ABOVE), *last.links), over=ranges(task)),
    )
