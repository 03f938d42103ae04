"""Derivatives that are written as a prefix or a prime, and the points at which they are taken."""

from collections.abc import Sequence
from functools import reduce

import sympy

from derivation import terms as t
from derivation.meaning import calls, customs, derivatives, entries, operations
from derivation.meaning.brackets import is_call
from derivation.meaning.choices import NATURAL, PLAUSIBLE
from derivation.meaning.context import Draft, Reader
from derivation.meaning.faults import Unreadable
from derivation.meaning.indices import integer
from derivation.meaning.names import (
    TRANSPOSE,
    TWO,
    ZERO,
    Mention,
    Name,
    bare,
    is_numeral,
    items_of,
    joined,
    letter_of,
    without_superscript,
)
from derivation.meaning.reasons import Gap, Loss
from derivation.meaning.tokens import Taken, TakeOperand, Token, Tokens, fence_of, syntax_of, with_scripts
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse


def slope_at(
    reader: Reader, head: s.Node, operand: s.Node | None, variables: list[s.Node], following: Token
) -> Draft | None:
    """df/dx (a) of a defined f is its derivative at a, and no product."""
    named, fence = reader.scope.survey.mention(operand or s.Empty()), fence_of(following)
    parameters = reader.scope.parameters_of(named.name) if named and not named.powers else ()
    if not (named and fence and parameters and fence.open == "(" and len(fence.items) == len(parameters)):
        return None
    if fence.items == parameters:
        return reader.read(head)
    if len(parameters) > 1:
        places = list(map(parameters.index, variables)) if set(variables) <= set(parameters) else []
        return _partial_at(reader, named, fence, places)
    if set(variables) != set(parameters) or len(variables) > 2:
        return None
    options = {"product": NATURAL, "point": PLAUSIBLE}
    if isinstance(fence.items[0], s.Sum) and reader.ask("derivative at", fence, options) == "product":
        return None
    return _at_point(reader, named, fence.items[0], len(variables))


def derivative_of(reader: Reader, operand: Draft, variables: Sequence[s.Node]) -> Draft:
    """dL(w_0)/dw of a defined L is its derivative at w_0, and not that of a constant."""
    scope, call = reader.scope, items_of(bare(operand.node or s.Empty()))
    named, fence = scope.survey.mention(call[0]), call[-1]
    parameters = scope.parameters_of(named.name) if named and not named.powers and len(call) == 2 else ()
    if named and isinstance(fence, s.Fence) and len(fence.items) == len(parameters) > 0:
        places = [at for each in variables if (at := _place_of(reader, each, named.name, fence.items)) is not None]
        if len(places) == len(variables):
            reader.doubt(f"{unparse(fence)} may be constant, and not the point of the derivative", Gap.DEPENDENCE)
            if len(parameters) > 1:
                return _partial_at(reader, named, fence, places)
            return _at_point(reader, named, fence.items[0], len(variables))
    return derivatives.by_all(reader, operand, variables)


def _place_of(reader: Reader, variable: s.Node, function: Name, arguments: Sequence[s.Node]) -> int | None:
    """Which argument is a value of the variable: a number in its place, or its letter with a mark or an index."""
    scope, parameters = reader.scope, reader.scope.parameters_of(function)
    named = scope.survey.mention(variable)
    if named is None or named.powers or named.indices:
        return None
    if variable not in parameters and named.name in scope.survey.names_behind(scope.definitions[function][0]):
        return None

    def is_value(argument: s.Node, parameter: s.Node) -> bool:
        own = scope.survey.mention(argument)
        if own is None or own.powers or (own.name.letter, own.name.font) != named.name[:2] or argument == variable:
            return is_numeral(argument) and parameter == variable
        return own.name.unmarked == named.name or not scope.leads_to(argument, named.name)

    places = [at for at, pair in enumerate(zip(arguments, parameters, strict=True)) if is_value(*pair)]
    others = (each for at, each in enumerate(arguments) if at not in places)
    if len(places) != 1 or any(scope.leads_to(each, named.name) for each in others):
        return None
    is_entry = reader.is_scalar(reader.read(arguments[places[0]])) and named.name.is_bold
    return None if is_entry else places[0]


def _partial_at(reader: Reader, function: Mention, point: s.Fence, places: Sequence[int]) -> Draft:
    parameters = reader.scope.parameters_of(function.name)
    if 0 < len(places) <= 2 and (value := _of_coordinates(reader, function, parameters, point, 0, places)):
        return value
    raise Unreadable("a partial derivative at a point is not supported", at=point.span)


def _at_point(reader: Reader, function: Mention, point: s.Node, order: int) -> Draft:
    indices = tuple(integer(reader, index) for index in function.indices)
    return derivatives.at_point(
        reader, lambda x: calls.applied(reader, function.name, indices, [x]), reader.read(point), order
    )


def primed(reader: Reader, function: Name, indices: tuple[t.Index, ...], point: Draft, order: int) -> Draft:
    def value_at(argument: Draft) -> Draft:
        return calls.applied(reader, function, indices, [argument])

    bodies = [each.body for each in reader.scope.definitions.get(function, ())[:1]]
    is_mixing = reader.is_column(point) and any(n.is_capital for b in bodies for n in reader.scope.survey.names(b))
    if reader.is_scalar(point) or is_mixing or reader.is_scalar(value := value_at(point)):
        return derivatives.at_point(reader, value_at, point, order)

    def slope(term: t.Term) -> t.Term:
        if isinstance(term, t.Activation):
            return t.Activation(term.name, order, term.operand)
        if order > 1:
            raise Unreadable("this second derivative is not supported")
        stand_in = t.Var(derivatives.STAND_IN, *point.term.shape)
        changed = t.substitute(term, {point.term: stand_in})
        return t.At(t.Differential(changed, stand_in, t.Ones(*stand_in.shape)), stand_in, point.term)

    operations.alike(reader, (value, point), "a function with a prime gives {} for {}")
    return operations.mapped(slope, value)


def nabla(reader: Reader, head: s.Node, tokens: Tokens, take: TakeOperand) -> Taken:
    sub, sup = (head.sub, head.sup) if isinstance(head, s.Script) else (None, None)
    if isinstance(first := tokens[0], s.Group) and isinstance(first.body, s.Juxtaposition) and len(tokens) == 1:
        tokens = first.body.items
    if sup not in (None, TWO, TRANSPOSE):
        raise Unreadable(f"{unparse(head)} is not supported", at=head.span)
    order = 2 if isinstance(sup, s.Number) else 1
    named = reader.scope.survey.mention(tokens[0]) if isinstance(tokens[0], s.Node) else None
    fence = fence_of(tokens[1]) if named and len(tokens) > 1 else None
    if named and isinstance(first := tokens[0], s.Script) and _is_a_transposed_objective(reader, named):
        own = 2 if fence and fence.items == reader.scope.parameters_of(named.name) else 1
        if own == 1 and fence and all(map(reader.scope.survey.mention, fence.items)):
            raise Unreadable("a transposed gradient at another point is not supported", at=fence.span)
        gradient, _ = nabla(reader, head, [without_superscript(first)], take)
        return operations.transposed(gradient), tokens[own:]
    fence = calls.as_one_argument(reader, named.name, fence) if named and fence else fence
    is_product = is_of_a_product(reader, tokens, [sub] if sub else [])
    parameters = reader.scope.parameters_of(named.name) if named and not (sub or named.powers) else ()
    if named and len(parameters) > 1 and (value := _of_coordinates(reader, named, parameters, fence, order)):
        rest = tokens[2:] if fence else tokens[1:]
        value = with_scripts(reader, value, tokens[1]) if fence else value
    elif (
        named
        and fence
        and not named.powers
        and len(fence.items) == 1
        and not is_product
        and is_call(reader, named, fence)
    ):
        argument = reader.scope.survey.mention(fence.items[0])
        held = reader.parameters_in(named.name) if sub is None else []
        if held and (held[1:] or reader.progress.strict):
            raise Unreadable("the gradient may be by the argument or by the parameter", "write the variable under ∇")
        if held and reader.ask("gradient by", named.name, {"parameter": NATURAL, "argument": NATURAL}) == "parameter":
            value = derivatives.laid_out(reader, reader.read(joined((syntax_of(tokens[:1]), fence))), held[0])
            value = derivatives.derivative(reader, value, held[0]) if order == 2 else value
        elif (sub is None and (argument is None or argument.powers)) or _is_elsewhere(reader, named, fence, sub):
            value = _at_point(reader, named, fence.items[0], order)
        else:
            value = derivatives.by_all(
                reader, reader.read(joined((syntax_of(tokens[:1]), fence))), [sub or fence.items[0]] * order
            )
        value, rest = with_scripts(reader, value, tokens[1]), tokens[2:]
    else:
        variables = (
            list(items_of(sub))
            if sub and order == 2 and len(items_of(sub)) == 2
            else [sub or _only_parameter(reader, named) or _usual_variable(reader, tokens)] * order
        )
        operand, rest = take(reader, tokens, variables)
        value = derivative_of(reader, operand, variables)
    return (operations.transposed(value) if sup == TRANSPOSE else value), rest


def directional_derivative(reader: Reader, tokens: Tokens) -> Taken | None:
    """Df(x)[h], the derivative of f(x + e h) by e at 0."""
    match tokens[:4]:
        case [s.Symbol("D", _, ()), s.Node() as head, s.Fence("(", _, (at,)), s.Fence("[", _, (along,))]:
            function = reader.scope.survey.mention(head)
        case _:
            return None
    if function is None or function.powers or reader.scope.is_bound(Name("D")):
        return None
    indices = tuple(integer(reader, index) for index in function.indices)
    point, direction = operations.alike(reader, [reader.read(at), reader.read(along)], "cannot move {} along {}")
    if reader.is_scalar(point) and any(each.is_capital or each.is_bold for each in reader.scope.survey.names(at)):
        reader.weaken(f"{unparse(at)} is a number", Loss.MATRIX)

    def moved(step: Draft) -> Draft:
        argument = operations.added(reader, [point, operations.multiplied(reader, [step, direction])])
        return calls.applied(reader, function.name, indices, [argument])

    return derivatives.at_point(reader, moved, reader.read(ZERO), 1), tokens[4:]


def _is_a_transposed_objective(reader: Reader, named: Mention) -> bool:
    """After a nabla, the T of a function whose values are numbers is that of its gradient."""
    is_defined = named.powers == (TRANSPOSE,) and not named.indices and named.name in reader.scope.definitions
    return is_defined and reader.is_scalar(reader.meaning(named.name))


def is_of_a_product(reader: Reader, tokens: Tokens, variables: Sequence[s.Node]) -> bool:
    """Whether a chain starts with nothing but a gradient before f(x) g(x), and so sets out to work that out."""
    goal = reader.progress.goal
    left = items_of(goal.subject or goal.lhs) if goal else ()
    if (len(left), len(tokens)) != (5, 4) or getattr(tokens[0], "span", None) != left[1].span:
        return False
    are_named = all(isinstance(each, s.Node) and reader.scope.survey.mention(each) for each in tokens[::2])
    varied = frozenset().union(*map(reader.scope.survey.names, variables))
    return are_named and all(
        isinstance(each, s.Fence) and varied & reader.scope.survey.names(each) for each in tokens[1::2]
    )


def _of_coordinates(
    reader: Reader,
    function: Mention,
    parameters: tuple[s.Node, ...],
    point: s.Fence | None,
    order: int,
    places: Sequence[int] = (),
) -> Draft | None:
    """The gradient or the Hessian of f(x, y), a function of several numbers, or its derivative by those in `places`."""
    coordinates = [reader.read(each) for each in (point.items if point else parameters)]
    if function.indices or len(coordinates) != len(parameters) or not all(map(reader.is_scalar, coordinates)):
        return None
    variables = [derivatives.stand_in(reader, each) for each in coordinates]
    value = calls.applied(reader, function.name, (), variables)
    if not reader.is_scalar(value):
        return None

    def slope(*by: Draft) -> t.Term:
        term = reduce(lambda operand, variable: derivatives.derivative(reader, operand, variable), by, value).term
        for variable, coordinate in zip(variables, coordinates, strict=True):
            term = t.At(term, variable.term, coordinate.term)
        return term

    if places:
        return Draft(t.ONE, t.ONE, lambda: slope(*(variables[at] for at in places)))
    size = sympy.Integer(len(variables))
    if order == 2:
        return Draft(size, size, lambda: t.Block(*([slope(row, col) for col in variables] for row in variables)))
    column = Draft(size, t.ONE, lambda: t.Block(*([slope(row)] for row in variables)))
    is_row = reader.ask("gradient of numbers", None, {"column": NATURAL}, {"row": PLAUSIBLE}) == "row"
    return operations.transposed(column) if is_row else column


def _is_elsewhere(reader: Reader, function: Mention, fence: s.Fence, variable: s.Node | None) -> bool:
    """Whether a defined function is differentiated by its parameter, at a point that does not move with that."""
    scope = reader.scope
    parameters = scope.parameters_of(function.name)
    if len(parameters) != 1 or calls.is_at_own_parameters(reader, function.name, fence.items):
        return False
    if variable is None:
        return True
    named = scope.survey.mention(variable)
    if named is None or variable != parameters[0] or scope.leads_to(fence.items[0], named.name):
        return False
    reader.doubt(f"nothing says whether {unparse(fence.items[0])} depends on {unparse(variable)}", Gap.DEPENDENCE)
    return reader.is_scalar(reader.read(variable)) == reader.is_scalar(reader.read(fence.items[0]))


def _only_parameter(reader: Reader, named: Mention | None) -> s.Node | None:
    definitions = reader.scope.definitions.get(named.name, ()) if named else ()
    if definitions and definitions[0].parameters and len(definitions[0].parameters) == 1:
        return definitions[0].parameters[0]
    return None


def _usual_variable(reader: Reader, operand: Tokens) -> s.Node:
    """A usual parameter in the operand, or else the one name that the notes vary elsewhere, or else its only point."""
    scope = reader.scope
    names = [
        name
        for name in scope.closure(scope.survey.names(syntax_of(operand)))
        if not (name.arity or name.sub or name.sup)
    ]
    varied = [name for name in names if "varied" in scope.survey.uses[name]]
    only = [name for name in names if name.font != "word" and name.letter not in customs.FUNCTION]
    is_a_point = len(only) == 1 and only[0].letter in customs.POINT
    found = [name for name in names if name.letter in customs.WEIGHT] or varied or (only if is_a_point else [])
    if len(found) != 1 or reader.progress.strict:
        raise Unreadable("a gradient does not name its variable", r"write the variable, as in \nabla_x")
    reader.doubt("the gradient does not name its variable")
    reader.remark(f"the gradient is read as one by {found[0].latex}")
    return found[0].symbol


def _latest_parameter(reader: Reader) -> s.Node:
    """The argument of the function of one argument that was defined last."""
    functions = [found[0] for found in reader.scope.definitions.values() if len(found[0].parameters or ()) == 1]
    if not functions:
        raise Unreadable("a derivative does not name its variable")
    return (max(functions, key=lambda each: each.place.paragraph).parameters or ())[0]


def partial(reader: Reader, sub: s.Node, tokens: Tokens, take: TakeOperand) -> Taken:
    """The subscript is the variable, or else numbers an entry of the function's one argument."""
    named = reader.scope.survey.mention(sub)
    if named is None or (
        letter_of(sub) and named.name not in reader.progress.present and named.name.twin not in reader.progress.present
    ):
        whole = _latest_parameter(reader)
        variable = entries.entry(reader, reader.read(whole), (integer(reader, sub),))
    else:
        variable = reader.read(sub)
    operand, rest = take(reader, tokens, [sub])
    return derivatives.laid_out(reader, operand, variable), rest
