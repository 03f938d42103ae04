"""Relations as propositions, quantified over their free indices."""

from collections.abc import Callable, Sequence

from derivation import terms as t
from derivation.meaning import customs, operations, optima
from derivation.meaning.analysis import relations
from derivation.meaning.analysis.approximations import NOT_JUDGED
from derivation.meaning.analysis.either_sign import with_both_signs
from derivation.meaning.chains import BETWEEN_NUMBERS, COMPARISONS, is_about_indices
from derivation.meaning.choices import NATURAL, PLAUSIBLE
from derivation.meaning.context import Draft, Range, Reader
from derivation.meaning.ellipsis import ascends, distance, has_dots
from derivation.meaning.faults import Unreadable
from derivation.meaning.indices import integer, new_range
from derivation.meaning.names import CONSTANTS, bare, items_of, letter_of
from derivation.meaning.probability.laws import distributed, random_variable
from derivation.meaning.probability.unknown_laws import stated_independence
from derivation.meaning.reasons import Gap, Gravity
from derivation.meaning.records import Statement
from derivation.meaning.sums import operator_of
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.terms import Proposition

Build = Callable[[], Proposition]


def relation(reader: Reader, statement: Statement) -> Build:
    ranges_first = sorted(statement.qualifiers, key=lambda qualifier: _limits(qualifier) is None)
    premises = [premise for qualifier in ranges_first if (premise := _qualifier(reader, qualifier))]
    conclusion = _relation(reader, statement)
    if not premises:
        return conclusion
    return lambda: t.Implies(all_of([premise() for premise in premises]), conclusion())


def all_of(parts: Sequence[Proposition]) -> Proposition:
    return parts[0] if len(parts) == 1 else t.And(*parts)


def quantified(reader: Reader, build: Build) -> Build:
    """For all values of the indices that are free so far. The next proposition gets free indices of its own."""
    ranges, reader.progress.free = list(reader.progress.free.values()), {}
    return lambda: for_all(reader, build(), ranges)


def for_all(reader: Reader, body: Proposition, ranges: Sequence[Range]) -> Proposition:
    for found in reversed(ranges):
        if found.symbol in t.free_symbols(body):
            body = t.ForAll(body, found.symbol, found.low, reader.sizes.value(found.high))
    return body


def _qualifier(reader: Reader, qualifier: s.Relation) -> Build | None:
    """Sets the range of an index, or else gives a premise."""
    sides, signs = qualifier.sides, qualifier.signs
    if signs == ("->",):  # it speaks only of the link with an arrow
        return None
    is_counting = is_about_indices(qualifier, reader.scope.survey)
    if is_counting and (limits := _limits(qualifier)):
        counted, low, high = limits
        for letter in map(letter_of, counted.items if isinstance(counted, s.Sequence) else (counted,)):
            if letter and letter not in reader.progress.free:
                ends = (integer(reader, end, is_size=True) for end in (low, high))
                reader.progress.free[letter] = new_range(reader, letter, *ends)
        return None
    comparisons = BETWEEN_NUMBERS if is_counting else COMPARISONS
    if set(signs) <= comparisons and not any(isinstance(side, s.Sequence) for side in sides):
        if is_counting:
            values = [t.Constant(integer(reader, side)) for side in sides]
            return lambda: all_of([t.Relation(*link) for link in zip(signs, values, values[1:], strict=False)])
        return _links(reader, qualifier)
    if signs != ("in",) or not any(node == s.Symbol("R", "blackboard") for node in s.walk(sides[1])):
        reader.doubt(f"the condition {unparse(qualifier)} is not understood", Gap.ASSUMPTION, Gravity.GRAVE)
    return None


def _limits(qualifier: s.Relation) -> tuple[s.Node, s.Node, s.Node] | None:
    sides = qualifier.sides
    if qualifier.signs == ("<=", "<="):
        return sides[1], sides[0], sides[2]
    values = sides[-1].items if isinstance(sides[-1], s.Sequence | s.Fence | s.Juxtaposition) else ()
    if len(sides) == 2 and has_dots(values) and not has_dots((values[0], values[-1])):
        low, high = values[0], values[-1]
        if not has_dots(values[1:2]) and abs(step := distance(low, values[1])) != 1 and step.is_Number:
            raise Unreadable("a range that skips values is not supported", at=qualifier.span)
        return (sides[0], low, high) if ascends(low, high) else (sides[0], high, low)
    return None


def _links(reader: Reader, chain: s.Relation) -> Build:
    links = [
        _relation(reader, Statement(lhs, sign, rhs))
        for lhs, sign, rhs in zip(chain.sides, chain.signs, chain.sides[1:], strict=False)
    ]
    return lambda: all_of([link() for link in links])


def _relation(reader: Reader, statement: Statement) -> Build:
    sign, statement = statement.sign, with_both_signs(statement)
    if special := relations.relation(reader, statement):
        return special
    if sign not in COMPARISONS:
        raise Unreadable(NOT_JUDGED if sign == "approx" else "this kind of relation is not judged")
    if sign == "perp" and (independent := stated_independence(reader, statement)):
        return independent
    if sign == "sim":
        reader.average_under(())
        variable = reader.read(statement.lhs)
        law = distributed(reader, variable, statement.rhs, is_claim=statement is reader.progress.goal)
        return (lambda: t.And(law(), t.Independent(random_variable(variable)))) if statement.is_iid else law
    sides = (sign == "=" and optima.like_problems(reader, statement.lhs, statement.rhs)) or (
        statement.lhs,
        statement.rhs,
    )
    (lhs, lhs_loose), (rhs, rhs_loose) = (_without_constant(reader, side, statement) for side in sides)
    left, right = _side(reader, lhs, statement, rhs), _side(reader, rhs, statement, lhs)
    if sign == "perp":
        product = operations.inner(reader, left, right)
        return lambda: t.equal(product.term, t.Constant(0))
    is_bound = sign in t.ORDERS and (left.number is not None or right.number is not None)
    left, right = operations.alike(
        reader, (left, right), "the left side is {} but the right side is {}", spreading=is_bound
    )
    if sign in t.LOEWNER_ORDERS and reader.is_column(left):
        sign = dict(zip(t.LOEWNER_ORDERS, t.ORDERS, strict=True))[sign]
    elif sign in t.LOEWNER_ORDERS:
        operations.square(reader, left, "definiteness")
    elif sign in t.ORDERS and reader.is_matrix(left):
        reader.doubt("an inequality between matrices is read entry by entry")
    if sign == "propto" or (sign == "=" and (lhs_loose or rhs_loose)):
        kind = t.Proportional if sign == "propto" else t.UpToConstant
        variables = _varying(reader, statement, left, right)
        return lambda: kind(left.term, right.term, variables())
    if lhs_loose or rhs_loose:
        raise Unreadable("an inequality up to a constant is not judged")
    return lambda: t.Relation(sign, left.term, right.term)


def _without_constant(reader: Reader, side: s.Node, statement: Statement) -> tuple[s.Node, bool]:
    if isinstance(side, s.Sum) and len(side.terms) > 1:
        kept = [at for at, term in enumerate(side.terms) if not _is_constant(reader, term, statement)]
        if 0 < len(kept) < len(side.terms):
            terms, signs = (tuple(parts[at] for at in kept) for parts in (side.terms, side.signs))
            return s.Sum(terms, signs, span=side.span), True  # type: ignore[arg-type]
    return side, False


def _is_constant(reader: Reader, term: s.Node, statement: Statement) -> bool:
    """The word, or in a chain that starts with a logarithm an unexplained C that only ever stands alone."""
    if isinstance(term, s.Word):
        return term.text.lower() in CONSTANTS
    named, first = reader.scope.survey.mention(term), items_of(statement.subject or statement.lhs)[0]
    if (
        not (named and named.name.letter in customs.CONSTANT_TERM and first in (s.Word("log"), s.Word("ln")))
        or named.powers
    ):
        return False
    terms = [each for side in (statement.lhs, statement.rhs) for each in getattr(side, "terms", (side,))]
    is_elsewhere = any(term in s.walk(each) for each in terms if each != term)
    if is_elsewhere or named.name.is_bold or reader.scope.is_bound(named.name):
        return False
    return reader.ask("constant term", named.name, {"variable": PLAUSIBLE}, {"constant": NATURAL}) == "constant"


def _varying(reader: Reader, statement: Statement, left: Draft, right: Draft) -> Callable[[], list[t.Var]]:
    """What a proportion is in: what prose has just said, or else the arguments of the function that heads the chain."""
    head = items_of(statement.subject or statement.lhs)
    if len(head) == 2 and isinstance(head[0], s.Word):
        head = (head[0], *items_of(bare(head[1])))  # log(p(w))
    fence = next((item for item in head[1:] if isinstance(item, s.Fence)), None)
    arguments, events = [], []
    if fence and len(head) <= 3:
        cut = next((at for at, separator in enumerate(fence.separators) if separator in "|;"), len(fence.items) - 1)
        events = [item for item in fence.items[: cut + 1] if isinstance(item, s.Relation) and fence.items[cut + 1 :]]
        values = (item.sides[-1] if isinstance(item, s.Relation) else item for item in fence.items[: cut + 1])
        arguments = [reader.read(item) for item in values if reader.scope.survey.mention(item)]
    said, place = reader.scope.varying or (frozenset(), reader.scope.place)
    if reader.scope.place.paragraph - place.paragraph <= 1 and said & reader.progress.present:
        arguments = [reader.meaning(name) for name in sorted(said & reader.progress.present) if not name.arity]
    if not arguments:
        reader.doubt("it is not said what is held constant")

    def variables() -> list[t.Var]:
        named = {variable.name for argument in arguments for variable in t.variables(argument.term)}
        found = [each for each in dict.fromkeys(t.variables(left.term) + t.variables(right.term)) if each.name in named]
        if events and not found:
            raise Unreadable(f"the proportion is across outcomes, and only {unparse(events[0])} is written")
        return found

    return variables


def _side(reader: Reader, node: s.Node, statement: Statement, other: s.Node) -> Draft:
    constraints = statement.constraints
    named = reader.scope.survey.mention(node)
    definitions = reader.scope.definitions.get(named.name, ()) if named and not named.powers else ()
    if definitions and definitions[0].constraints is not None:
        reader.progress.definitions[definitions[0]] = None
        node, constraints = (
            definitions[0].body,
            definitions[0].constraints or (constraints if optima.split_optimum(other) else ()),
        )
    if (found := optima.split_optimum(node)) is None:
        return reader.read(node)
    head, objective = found
    nodes, own_constraints = optima.unknowns_of(head)
    inner, variables = optima.shadowing(reader, nodes or optima.constrained(reader, own_constraints, objective))
    conditions = [_links(inner, constraint) for constraint in (*own_constraints, *constraints)]
    return reader.at(node, optima.optimum(inner, operator_of(head) or "", inner.read(objective), variables, conditions))
