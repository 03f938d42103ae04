"""A derivative worked out as a textbook does: expand, differentiate rule by rule, collect.

Under the sign of a derivative only those assumptions are used that do not mention its variable. The others hold at
the point and not around it, so they wait for the last step.
"""

from collections.abc import Iterator
from dataclasses import replace

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.frozen import frozen
from derivation.judges.proof import differential
from derivation.terms import SCALAR, Derivative, Fact, Named, Node, Term
from derivation.terms.algebra import Algebra, size, states_symmetry, unshadowed
from derivation.terms.typeset import latex
from derivation.writing.calculus import phrases
from derivation.writing.calculus.adjoints import adjoint, derivative, is_unknown_derivative
from derivation.writing.calculus.dependence import (
    StandIn,
    degree,
    dependent_parts,
    depends,
    is_member,
    is_zero,
    whole,
    zero,
)
from derivation.writing.calculus.forms import textbook
from derivation.writing.calculus.limits import require_small
from derivation.writing.calculus.phrases import filled
from derivation.writing.calculus.reasons import because, simplification
from derivation.writing.calculus.setting import ranges
from derivation.writing.handout import Chain, Link, Text

_LONGEST_EXPANSION = 8  # terms; a longer one hides more than it shows


def around(facts: tuple[Fact, ...], variable: Term) -> tuple[Fact, ...]:
    """The facts that still hold when the variable moves."""
    return tuple(fact for fact in facts if not depends(fact.proposition, variable))


@frozen
class Differentiation:
    operand: Term
    variable: Term
    facts: tuple[Fact, ...] = ()
    names: tuple[Named, ...] = ()

    def chain(self) -> Chain:
        require_small(self.operand)
        start = Derivative(
            unshadowed(self.operand, t.free_symbols(self.variable) | t.free_symbols(self.operand)), self.variable
        )
        links = list(self._expansion())
        if is_unknown_derivative(start):
            raise DerivationError(f"{latex(self.operand)} is not defined, so its derivative is not known")
        term = links[-1].term if links else start
        algebra = self._algebra(tuple(f for f in around(self.facts, self.variable) if states_symmetry(f)))
        while pending := _pending(term):
            steps = {each: self._rule(each, algebra) for each in pending}
            reason = steps[pending[0]][1]
            term = _tidied(_replaced(term, {each: new for each, (new, why) in steps.items() if why == reason}), algebra)
            if reason is not None or not _pending(term):
                links.append(Link(term, reason or phrases.COLLECT, minor=bool(_pending(term))))
        for link in simplification(term, self.facts, self._names, self._hidden):
            if size(link.term) < size(term):
                links.append(link)
            else:
                links[-1] = replace(links[-1], term=link.term)
            term = link.term
        if (printed := textbook(term)) != term:
            links.append(Link(printed, _why_textbook(term, printed)))
        return Chain(start, tuple(links), ranges(start))

    @property
    def _hidden(self) -> tuple[Named, ...]:
        return (self.operand,) if isinstance(self.operand, Named) and self.operand.shape == SCALAR else ()

    @property
    def _names(self) -> tuple[Named, ...]:
        return (*self.names, *(part for part in t.subterms(self.operand) if isinstance(part, Named)))

    def _algebra(self, facts: tuple[Fact, ...]) -> Algebra:
        return Algebra(facts, self._names, self._hidden)

    def _expansion(self) -> Iterator[Link]:
        """A short quadratic is multiplied out, unless it is a sum over examples, in numbers, or goes through a name."""
        variable, body = self.variable, _body(self.operand)
        if not isinstance(variable, t.Var) or body.shape != SCALAR or degree(body, variable) != 2:
            return
        parts = list(dependent_parts(body, variable))
        if any(isinstance(part, t.Binder | t.Expectation | t.Hadamard) for part in parts) or _host(body, variable):
            return
        if any(isinstance(part, t.Block) for part in t.subterms(body)):
            return
        if not any(map(_is_product_of_brackets, (_pending(_spread(body, variable))))):
            return

        def under(facts: tuple[Fact, ...]) -> Term:
            algebra = Algebra(facts)
            return algebra.spelled(algebra.polynomial(body, lambda part: depends(part, variable)))

        facts = around(self.facts, variable)
        plain = under(tuple(filter(states_symmetry, facts)))
        if isinstance(plain, t.Add) and len(plain.summands) <= _LONGEST_EXPANSION:
            yield Link(Derivative(plain, variable), phrases.EXPAND)
            if facts and size(best := under(facts)) < size(plain):
                yield Link(Derivative(best, variable), because(facts, plain, lambda some: under(some) == best))

    def _rule(self, pending: Derivative, algebra: Algebra) -> tuple[Term, Text | None]:
        """One step towards a derivative. A step with no reason is too small to show."""
        operand, variable = pending.args
        if not depends(operand, variable):
            return zero(pending.shape), filled(phrases.CONSTANT, v=variable)
        if operand.shape == SCALAR and (host := _host(_body(operand), variable)):
            return _through(pending, *host), filled(phrases.THROUGH, name=host[0])
        body = operand if is_member(operand, variable) else _body(operand)
        spread = _spread(body, variable)
        inner = _pending(spread)
        if inner != [Derivative(body, variable)]:
            return spread, _why_spread(body, spread, variable)
        stand_in = StandIn.of(whole(variable))
        worked = derivative(stand_in.hide(body), stand_in.hide(variable), Algebra())
        return stand_in.show(worked), filled(_rule_name(body, variable), v=variable)


def _why_textbook(before: Term, after: Term) -> Text:
    def is_logistic(term: Term) -> bool:
        return any(isinstance(part, t.Apply) and part.function == "sigmoid" for part in t.subterms(term))

    return phrases.LOGISTIC if is_logistic(after) and not is_logistic(before) else phrases.COLLECT


def _is_product_of_brackets(piece: Derivative) -> bool:
    operand, variable = _body(piece.operand), piece.variable
    if isinstance(piece.operand, Named):
        return any(map(_is_product_of_brackets, _pending(_spread(operand, variable))))
    brackets = (part for part in dependent_parts(operand, variable) if isinstance(part, t.Add | Named))
    return degree(operand, variable) == 2 and any(degree(bracket, variable) == 1 for bracket in brackets)


def _body(term: Term) -> Term:
    return term.body if isinstance(term, Named) else term


def _pending(node: Node) -> list[Derivative]:
    if isinstance(node, Derivative | Named):
        return [node] if isinstance(node, Derivative) and not is_unknown_derivative(node) else []
    return list(dict.fromkeys(each for child in t.children(node) for each in _pending(child)))


def _tidied(term: Term, algebra: Algebra) -> Term:
    """With constant factors multiplied into the sum of the derivatives that remain, though not under a sum sign."""
    if not _pending(term):
        return algebra.tidy(term)
    summed = {part.body for part in t.subterms(term) if isinstance(part, t.Sum)}
    return algebra.spelled(algebra.polynomial(term, lambda part: part not in summed and bool(_pending(part))))


def _replaced(term: Term, values: dict[Derivative, Term]) -> Term:
    """Unlike `substitute`, this lets a sum capture the indices of the values."""
    if isinstance(term, Derivative | Named):
        return values.get(term, term)
    return t.rebuild(term, lambda child: _replaced(child, values) if isinstance(child, Term) else child)


def _spread(term: Term, variable: Term) -> Term:
    """The derivative of the term, moved inside its sums and past its constant factors."""
    if term == variable and term.shape == SCALAR:
        return t.Constant(1)
    match term:
        case t.Add(summands):
            return t.Add(*(_spread(summand, variable) for summand in summands if depends(summand, variable)))
        case t.Neg(operand):
            return t.Neg(_spread(operand, variable))
        case t.Div(numerator, denominator) if denominator.shape == SCALAR and not depends(denominator, variable):
            return t.Div(_spread(numerator, variable), denominator)
        case t.Mul(factors):
            fixed = [factor for factor in factors if factor.shape == SCALAR and not depends(factor, variable)]
            rest = [factor for factor in factors if factor not in fixed]
            if fixed:
                return t.Mul(*fixed, _spread(t.Mul(*rest) if len(rest) > 1 else rest[0], variable))
        case t.Sum(body, index, low, high):
            if (own := _only_term(term, variable)) is not None:
                return _spread(unshadowed(t.reindex(body, {index: own})), variable)
            if not isinstance(variable, t.Slice) or index not in t.free_symbols(variable):
                spare = t.fresh_index(index, t.free_symbols(variable) | t.free_symbols(term))
                return t.Sum(_spread(t.reindex(body, {index: spare}), variable), spare, low, high)
    return Derivative(term, variable) if depends(term, variable) else zero(Derivative(term, variable).shape)


def _only_term(total: t.Sum, variable: Term) -> t.Index | None:
    """The value of the index in the one term of the sum that holds this member of a family."""
    parts = t.subterms(total.body)
    if any(isinstance(part, t.Binder) and part.index == total.index and depends(part, variable) for part in parts):
        return None  # an inner sum with the same letter runs over the whole family
    members = [part for part in parts if is_member(part, variable)]
    for place, own in enumerate(whole(variable).indices):
        if members and all(member.indices[place] == total.index for member in members):
            return own
    return None


def _spread_sums(term: Term, variable: Term) -> Iterator[t.Sum]:
    """The sums that `_spread` moves the derivative into. Those further in, as under a logarithm, keep all terms."""
    moving = [child for child in t.children(term) if isinstance(child, Term) and depends(child, variable)]
    is_scaling = isinstance(term, t.Mul | t.Div) and len(moving) == 1 and moving[0].shape == term.shape
    if isinstance(term, t.Sum):
        yield term
    if isinstance(term, t.Sum | t.Add | t.Neg) or (
        is_scaling and _spread(term, variable) != Derivative(term, variable)
    ):
        for child in moving:
            yield from _spread_sums(child, variable)


def _why_spread(body: Term, spread: Term, variable: Term) -> Text | None:
    def sums(term: Term) -> list[t.Sum]:
        return [part for part in dependent_parts(term, variable) if isinstance(part, t.Sum)]

    inner = _pending(spread)
    if any(_only_term(total, variable) is not None for total in _spread_sums(body, variable)):
        return filled(phrases.ONE_TERM, v=variable)
    return phrases.LINEARITY if len(inner) != 1 or len(sums(inner[0])) < len(sums(body)) else None


def _hosts(
    node: Node, variable: Term, host: Named | None, sums: tuple[t.Binder, ...]
) -> Iterator[tuple[Named | None, tuple[t.Binder, ...]]]:
    """For each place where the variable stands: the nearest name around it, and the sums around that name."""
    if is_member(node, variable):
        yield host, sums
    elif depends(node, variable):
        for child in t.children(node):
            yield from _hosts(
                child,
                variable,
                node if isinstance(node, Named) else host,
                (*sums, node) if isinstance(node, t.Binder) else sums,
            )


def _host(term: Term, variable: Term) -> tuple[Named, tuple[t.Binder, ...]] | None:
    """The one name through which alone the term depends on the variable, if the chain rule is worth its while."""
    (host, sums), *others = _hosts(term, variable, None, ())
    if (
        host is None
        or host.arguments
        or (isinstance(host.body, t.Softmax) and not host.body.is_by_rows)
        or any(other != host for other, _ in others)
        or degree(term, host) == 1
    ):
        return None
    if any(isinstance(part, Derivative | t.Differential | t.At) for part in t.subterms(term)):
        return None
    return host, tuple(binder for binder in sums if binder.index in host.indices)


def goes_through_a_name(term: Term, variable: Term) -> bool:
    return depends(term, variable) and _host(term, variable) is not None


def _through(pending: Derivative, host: Named, sums: tuple[t.Binder, ...]) -> Term:
    operand, variable = pending.args
    renamed = {binder.index: t.fresh_index(binder.index, t.free_symbols(pending)) for binder in sums}
    host = t.reindex(host, renamed)
    direction = t.Var("#direction", *variable.shape)
    change = differential(host.body, {variable: direction})
    total = zero(variable.shape) if is_zero(change) else adjoint(change, Derivative(operand, host), direction)
    for binder in reversed(sums):
        total = t.Sum(total, renamed[binder.index], binder.low, binder.high)
    return total


def _rule_name(term: Term, variable: Term) -> Text:
    parts = [part for part in dependent_parts(term, variable) if not is_member(part, variable)]
    nested = any(isinstance(part, t.Add | Named) for part in parts)
    if degree(term, variable) == 1:
        return phrases.LINEAR
    if degree(term, variable) == 2 and not (nested and isinstance(term, t.Power)):
        return phrases.QUADRATIC
    match term:
        case t.Det() | t.Apply("log", (t.Det(),)):
            return phrases.DETERMINANT_RULE
        case t.Div(numerator):
            return phrases.QUOTIENT_RULE if depends(numerator, variable) or nested else phrases.POWER_RULE
        case t.Apply("log", (base,)) if is_member(base, variable):
            return phrases.LOGARITHM_RULE
        case t.Power(base) | t.Apply(_, (base,)) if is_member(base, variable):
            return phrases.POWER_RULE if isinstance(term, t.Power) else phrases.DIFFERENTIATE
        case t.Trace(t.Mul(factors)) | t.Mul(factors) if sum(depends(factor, variable) for factor in factors) > 1:
            return phrases.PRODUCT_RULE
    if any(isinstance(part, t.Inverse) for part in parts):
        return phrases.INVERSE_RULE
    known = {part.function for part in parts if isinstance(part, t.Apply)} & phrases.SLOPES.keys()
    return phrases.SLOPES[known.pop()] if len(known) == 1 else phrases.CHAIN_RULE
