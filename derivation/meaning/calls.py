"""A name before brackets: the value of a defined function, or of a letter that has a usual meaning."""

from collections.abc import Mapping, Sequence

from derivation import terms as t
from derivation.meaning import customs, operations
from derivation.meaning.analysis.matrix_functions import any_eigenvalue
from derivation.meaning.arguments import open_letters
from derivation.meaning.choices import NATURAL, PLAUSIBLE
from derivation.meaning.context import Draft, Reader, scalar
from derivation.meaning.definitions import definition_of, expand
from derivation.meaning.densities import is_density, is_of_variables
from derivation.meaning.derivatives import derivative, leibniz, stand_in
from derivation.meaning.ellipsis import has_dots
from derivation.meaning.faults import Unreadable
from derivation.meaning.functions import FUNCTIONS
from derivation.meaning.indices import integer, runs_over, symbol_for
from derivation.meaning.names import TWO, UNIT, Mention, Name, unbolded, without_superscript
from derivation.meaning.probability.unknown_laws import of_other_function
from derivation.meaning.records import Definition
from derivation.meaning.scope import Scope
from derivation.meaning.sums import operator_of
from derivation.meaning.unknown_functions import unknown_function
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.prose.cues import Quality, Topic
from derivation.terms import ONE, Index


def call(reader: Reader, head: Mention, fence: s.Fence) -> Draft:
    scope, name = reader.scope, head.name
    if is_density(scope, name, fence) or (is_of_variables(scope, name, fence) and not scope.is_bound(name)):
        return of_other_function(reader, head, fence)
    name = next((each for each in (name, name.twin) if each in scope.definitions), name)
    fence = as_one_argument(reader, name, fence)
    indices = tuple(integer(reader, index) for index in head.indices)
    definition = definition_of(reader, name, indices)
    if definition and (parameter := unwritten_parameter(scope, definition, fence)):
        reader.remark(f"{name.latex} is read as a function of {parameter.latex}")
        return expand(reader, definition, indices, {parameter: reader.read(fence.items[0])})
    if definition and (definition.parameters is None or _are_parameters(definition, fence.items, reader)):
        return expand(reader, definition, indices)
    if definition and definition.parameters and len(definition.parameters) == len(fence.items):
        pairs = (_unpowered(*pair) for pair in zip(definition.parameters, fence.items, strict=True))
        changed = {parameter: reader.read(item) for parameter, item in pairs if unbolded(item) != unbolded(parameter)}
        return _instance(reader, definition, indices, changed)
    if has_dots(fence.items):
        raise Unreadable("a function of a list with dots is not supported", at=fence.span)
    if any(isinstance(item, s.Label) for item in fence.items):
        raise Unreadable("a function is named here, and not applied", at=fence.span)
    return applied(reader, name, indices, [reader.read(item) for item in fence.items])


def unwritten_parameter(scope: Scope, definition: Definition, fence: s.Fence) -> Name | None:
    """The x for which f(x_1) or f(x + h) puts its argument, after a definition f = x^2 that names no parameter."""
    if definition.parameters is not None or len(fence.items) != 1:
        return None
    behind, argument = scope.closure(scope.survey.names(definition.body)), fence.items[0]
    if (lone := scope.survey.mention(argument)) and not lone.powers and lone.name in behind:
        return None
    found = {name.whole.unmarked for name in scope.survey.names(argument)} & behind
    found = found or set(open_letters(scope, definition))
    return found.pop() if len(found) == 1 else None


def as_one_argument(reader: Reader, function: Name, fence: s.Fence) -> s.Fence:
    """f(1, 2) is f at one vector, where f(x) is a formula in the entries of x."""
    scope = reader.scope
    parameters = scope.parameters_of(function)
    named = scope.survey.mention(parameters[0]) if len(parameters) == 1 and {*fence.separators} == {","} else None
    names = scope.survey.names(scope.definitions[function][0].body) if named else frozenset()
    is_of_entries = named is not None and named.name.plain._replace(arity=1) in names and not has_dots(fence.items)
    return (
        s.Fence("(", ")", (s.Matrix(tuple((each,) for each in fence.items)),), span=fence.span)
        if is_of_entries
        else fence
    )


def _unpowered(parameter: s.Node, argument: s.Node) -> tuple[s.Node, s.Node]:
    """A function of the square of s is given t by being given its square."""
    if isinstance(parameter, s.Script) and isinstance(argument, s.Script) and parameter.sup == argument.sup == TWO:
        return without_superscript(parameter), without_superscript(argument)
    return parameter, argument


def _are_parameters(definition: Definition, arguments: Sequence[s.Node], reader: Reader) -> bool:
    """Whether the arguments are the definition's own letters, or some of them."""
    mention = reader.scope.survey.mention
    own = [mention(parameter) for parameter in definition.parameters or ()]
    given = [mention(argument) for argument in arguments]
    if None in given:
        return tuple(arguments) == definition.parameters
    if len(given) == len(own) and given != own:
        return all(
            a and b and a._replace(name=a.name.plain) == b._replace(name=b.name.plain)
            for a, b in zip(given, own, strict=True)
        )
    is_fuller = all(each in given for each in own) and len(own) < len(given)  # L(w; X, y) for L(w)
    return is_fuller or all(argument in own for argument in given)


def applied(reader: Reader, name: Name, indices: tuple[Index, ...], arguments: Sequence[Draft]) -> Draft:
    definition = definition_of(reader, name, indices)
    if definition and definition.parameters is not None and len(definition.parameters) == len(arguments):
        pairs = zip(definition.parameters, arguments, strict=True)
        return _instance(reader, definition, indices, {key: value for key, value in pairs if value.node != key})
    if definition:
        raise Unreadable(f"{name.latex} was defined with other arguments{definition.place}")
    if name.accents == ("dot",) and (moving := name._replace(accents=())) in reader.progress.written:
        time, *others = arguments
        if isinstance(time.node, s.Symbol) and not others:
            return derivative(reader, applied(reader, moving, indices, arguments), time)
    if name.sub and (parameters := reader.parameters_in(name)):
        return unknown_function(reader, name, indices, [*arguments, *parameters])
    if len(arguments) == 1 and (known := _known(reader, name, indices, arguments[0])):
        return known
    return unknown_function(reader, name, indices, arguments)


def _instance(
    reader: Reader, definition: Definition, indices: tuple[Index, ...], arguments: Mapping[s.Node, Draft]
) -> Draft:
    """`arguments` are what is put for those parameters that do not stay as they are."""
    scope = reader.scope
    ends = (end for x in s.walk(definition.body) if operator_of(x) == "int" for end in s.children(x))
    mentioned = scope.closure(scope.survey.names(definition.body).union(*map(scope.survey.names, ends)))
    bound: dict[Name, Draft] = {}
    for parameter, argument in arguments.items():
        named = scope.survey.mention(parameter)
        if named is None or named.powers or (named.indices and definition.general):
            raise Unreadable(f"{definition.name.latex} was defined for {unparse(parameter)} alone")
        name = named.name
        if not any(other.stem == name.stem for other in mentioned):
            raise Unreadable(
                f"the definition of {definition.name.latex} does not show how it depends on {unparse(parameter)}"
            )
        bound[_key(scope, definition, named)] = argument
    if len(definition.parameters or ()) == len(bound) == 1 and _takes_scalars(reader, definition):
        ((parameter_name, argument),) = bound.items()
        if not reader.is_scalar(argument):
            return _on_entries(reader, definition, indices, parameter_name, argument)
    if any(leibniz(node) or node == s.Operator("nabla") for node in s.walk(definition.body)):
        return _after_differentiating(reader, definition, indices, bound)
    return expand(reader, definition, indices, bound)


def _after_differentiating(
    reader: Reader, definition: Definition, indices: tuple[Index, ...], bound: dict[Name, Draft]
) -> Draft:
    """A body that differentiates by its parameter must do so before the argument is put in."""
    stand_ins = {name: stand_in(reader, argument) for name, argument in bound.items()}

    def evaluated(term: t.Term) -> t.Term:
        for name, argument in bound.items():
            term = t.At(term, stand_ins[name].term, argument.term)
        return term

    return operations.mapped(evaluated, expand(reader, definition, indices, stand_ins))


def _key(scope: Scope, definition: Definition, parameter: Mention) -> Name:
    """The name under which an argument is passed. In f(x_1, x_2), each member of the family is a parameter."""

    def members(nodes: Sequence[s.Node]) -> set[tuple[s.Node, ...]]:
        return {each.indices for each in map(scope.survey.mention, nodes) if each and each.name == parameter.name}

    if not parameter.indices:
        return parameter.name
    own, used = members(definition.parameters or ()), members(s.walk(definition.body))
    if not used <= own or (len(own) > 1 and not used):
        raise Unreadable(f"{definition.name.latex} was defined for its own arguments alone")
    return parameter.name.member(parameter.indices) if len(own) > 1 else parameter.name


def is_at_own_parameters(reader: Reader, name: Name, arguments: Sequence[s.Node]) -> bool:
    return _are_parameters(reader.scope.definitions[name][0], arguments, reader)


def _takes_scalars(reader: Reader, definition: Definition) -> bool:
    named = reader.scope.survey.mention((definition.parameters or (s.Empty(),))[0])
    if named is None or named.name.is_bold or named.name.is_capital:
        return False
    nodes = s.walk(definition.body)
    declaration = reader.scope.declarations.get(named.name)
    if (
        declaration
        and declaration.rows != UNIT
        and any(isinstance(n, s.Infix) and "cdot" in n.operators for n in nodes)
    ):
        return False
    return not any(
        isinstance(node, s.Script) and (node.sub or node.sup == s.Symbol("T")) for node in nodes
    ) and not any(
        (isinstance(node, s.Fence) and node.open in ("||", "<"))
        or (isinstance(node, s.Symbol) and (node.font or node.letter[0].isupper()))
        for node in nodes
    )


def _on_entries(
    reader: Reader, definition: Definition, indices: tuple[Index, ...], parameter: Name, argument: Draft
) -> Draft:
    """A function that was defined for a number acts on each entry of an array."""
    i, j = (t.fresh_index(symbol_for(letter), frozenset(reader.progress.ranges)) for letter in "uv")
    value = expand(reader, definition, indices, {parameter: scalar(lambda: t.entry(argument.term, i, j))})
    if not reader.is_scalar(value):
        return expand(reader, definition, indices, {parameter: argument})

    def build() -> t.Term:
        rows, cols = argument.term.shape
        if cols == 1:
            return t.Transpose(t.Columns(t.reindex(value.term, {j: ONE}), i, 1, rows))
        return t.Columns(t.Transpose(t.Columns(value.term, i, 1, rows)), j, 1, cols)

    return Draft(argument.rows, argument.cols, build)


def _known(reader: Reader, name: Name, indices: tuple[Index, ...], argument: Draft) -> Draft | None:
    """Letters that have a usual meaning as functions."""
    qualities = reader.scope.traits.get(name, {})
    for quality, key in ((Quality.SIGMOID, "sigmoid"), (Quality.SOFTMAX, "softmax")):
        if quality in qualities and not indices:
            return FUNCTIONS[key](reader, [argument])
    if (
        name.plain == Name("sigma")
        and reader.ask("sigma", None, {"sigmoid": NATURAL}, {"unknown": PLAUSIBLE}) == "sigmoid"
    ):
        reader.weaken_under(Topic.OTHER_SIGMA, "σ is the sigmoid")
        return FUNCTIONS["sigmoid"](reader, [argument])
    extreme = next((end for end in ("max", "min") if end in name.sub), None)
    if name.letter in customs.SPECTRUM and (len(indices) == 1 or extreme):
        if not reader.is_matrix(argument):
            raise reader.mismatch("{} has no eigenvalues", argument, doubtful=True)
        return _spectrum(reader, name.letter == "sigma", indices[0] if indices else extreme == "max", argument)
    return None


def _spectrum(reader: Reader, is_singular: bool, rank: Index | bool, operand: Draft) -> Draft:
    matrix = operations.multiplied(reader, (operations.transposed(operand), operand)) if is_singular else operand
    operations.square(reader, matrix, "eigenvalues")
    if not isinstance(rank, bool):
        runs_over(reader, rank, matrix.rows)
        if not is_singular and (general := any_eigenvalue(reader, matrix, rank)):
            return general
    if not is_singular:
        reader.progress.obligations.append(lambda: t.equal(t.Transpose(matrix.term), matrix.term))
    reader.doubt("eigenvalues are numbered from the largest")
    value = scalar(
        lambda: t.Eigenvalue(matrix.term, (ONE if rank else matrix.term.shape.rows) if isinstance(rank, bool) else rank)
    )
    return operations.apply("sqrt", value) if is_singular else value
