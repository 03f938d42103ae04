"""How a declaration, a definition or an assumption changes the scope."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from derivation.meaning import customs, densities
from derivation.meaning.analysis.approximations import exact_value
from derivation.meaning.analysis.cases import restricts
from derivation.meaning.chains import Chain
from derivation.meaning.choices import PLAUSIBLE, Question
from derivation.meaning.ellipsis import Run, contract, has_dots
from derivation.meaning.faults import Unreadable
from derivation.meaning.functions import function_named
from derivation.meaning.names import TWO, UNIT, Mention, Name, bare, is_numeral, items_of, joined, letter_of, letters_in
from derivation.meaning.optima import split_optimum
from derivation.meaning.probability.calls import ONE_LAW
from derivation.meaning.probability.spellings import written_law
from derivation.meaning.probability.supports import counted_values, without_indicator
from derivation.meaning.readings import Goal, is_trivial, readings_of
from derivation.meaning.records import Assumption, Attribution, Declaration, Definition, Statement, numbers_in
from derivation.meaning.remembering import remembered
from derivation.meaning.scope import Scope
from derivation.meaning.tokens import fence_of
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.prose.cues import Quality


class Head(NamedTuple):
    """A side that could be given a meaning: a name, with indices or with parameters."""

    name: Name
    indices: tuple[s.Node, ...]
    parameters: tuple[s.Node, ...] | None = None


def head_of(node: s.Node, scope: Scope) -> Head | None:
    first, *rest = items_of(node)
    named = scope.survey.mention(first)
    if named is None or named.powers:
        return None
    if named.name not in scope.definitions and scope.differentiated(named.name) and (rest or named.name.accents):
        return None
    if not rest:
        return None if scope.may_be_identity(named.name) and not named.name.sup else Head(named.name, named.indices)
    fence = rest[0]
    if first == s.Symbol("E", "roman") or "average" in scope.survey.uses[named.name]:
        return None
    if (
        len(rest) > 1
        or not (isinstance(fence, s.Fence) and fence.items and _may_hold_arguments(named.name, fence))
        or _is_known(named.name, fence)
        or getattr(written_law(first, fence), "point", None)
    ):
        return None
    if named.name.sup in ("'", "''") and named.name._replace(sup="") in scope.definitions:
        return None
    if densities.is_density(scope, named.name, fence) or densities.is_of_variables(scope, named.name, fence):
        return Head(*densities.density(scope, named, fence)[:2])
    arguments = (own.name for each in fence.items if (own := scope.survey.mention(each)))
    if scope.parameters_of(named.name) not in ((), fence.items) and any(each != each.unmarked for each in arguments):
        return None  # its value at an optimum
    is_function = len(fence.items) > 1 or named.name.letter in customs.FUNCTION
    if all(_is_parameter(item, scope, is_function) for item in fence.items) and not _is_array(named.name, scope):
        return Head(named.name, named.indices, fence.items)
    return None


def _may_hold_arguments(name: Name, fence: s.Fence) -> bool:
    is_signal = (
        fence.open == "[" and name.letter.islower() and letter_of(fence.items[0]) in ("n", "k") and not fence.separators
    )
    return fence.open == "(" or is_signal or (fence.open in ("[", "{") and name.letter in ONE_LAW - {"p"})


def _is_array(name: Name, scope: Scope) -> bool:
    return name in scope.declarations and scope.declarations[name].parameters is None


def is_density(node: s.Node, scope: Scope) -> bool:
    head = head_of(node, scope)
    return head is not None and head.name.font == "density"


def under_logarithm(node: s.Node, scope: Scope) -> s.Node | None:
    """The L(w) of log L(w), or the density of a log-density."""
    first, *rest = items_of(node)
    if not (rest and isinstance(first, s.Word) and function_named(first.text) == "log"):
        return None
    operand = bare(joined(tuple(rest)))
    head = head_of(operand, scope)
    return (
        operand
        if head and (head.parameters or head.name.font == "density" or head.name.letter in customs.LIKELIHOOD)
        else None
    )


def _is_parameter(node: s.Node, scope: Scope, of_sure_function: bool) -> bool:
    """A name, or in what is surely a function also a variance written as a square, or a set of data."""
    if named := scope.survey.mention(node):
        return not named.powers or (
            of_sure_function and named.powers == (TWO,) and named.name.letter in customs.DEVIATION
        )
    fence = fence_of(node)
    return isinstance(node, s.Dots) or (of_sure_function and fence is not None and fence.open == "{")


def _is_known(function: Name, arguments: s.Fence) -> bool:
    """Whether the function has a meaning that notes use, and do not give."""
    if function.font == "word":
        return function_named(function.letter) not in (None, "softmax", "sigmoid", "relu", "softplus")
    is_average = function.letter in ("E", "V") and function.font == "blackboard"
    is_spectral = (
        (
            (function.letter in customs.SPECTRUM and bool(function.arity or function.sub))
            or function.letter in ("kappa", "rho")
        )
        and len(arguments.items) == 1
        and unparse(arguments.items[0]).isupper()
    )
    return is_average or is_spectral


def definition_for(head: Head, scope: Scope) -> Definition | None:
    definitions, numbers = scope.definitions.get(head.name, ()), numbers_in(head.indices)
    return next((d for d in definitions if d.general or (d.numbers == numbers and d.indices == head.indices)), None)


def is_circular(head: Head, body: s.Node, scope: Scope) -> bool:
    """Whether the body mentions the head or its entries. A recurrence, which mentions other members, does not."""
    return _is_circular(scope, head, body)


@remembered
def _is_circular(scope: Scope, head: Head, body: s.Node) -> bool:
    entries = head.name.plain._replace(arity=head.name.arity + 1)
    if head.name.is_bold and entries in scope.survey.names(body) and not is_arrangement(head, body, scope):
        return True
    unstarred = head.name._replace(sup="")
    if head.name.sup == "*" and "conjugated" in scope.survey.uses[unstarred] and unstarred in scope.survey.names(body):
        return True  # S^* = -S says what kind of matrix S is
    kept = {name: found for name, found in scope.definitions.items() if name != head.name and name.font != "density"}
    written = [
        named.indices for node in s.walk(body) if (named := scope.survey.mention(node)) and named.name == head.name
    ]
    numbers = set(map(numbers_in, written))
    alike = (each for each in scope.definitions.get(head.name, ()) if each.numbers in numbers)
    if members := tuple(each for each in alike if not each.general and each.indices in written):
        kept[head.name] = members  # x_0 = f(x_t), after x_t = g(x_0)
    scope = replace(scope, definitions=kept)
    if not scope.leads_to(body, head.name):
        return False
    if not head.indices:
        return True
    bodies = [
        body,
        *(each.body for name in scope.closure(scope.survey.names(body)) for each in scope.definitions.get(name, ())),
    ]
    mentions = [
        named
        for each in bodies
        for node in s.walk(each)
        if (named := scope.survey.mention(node)) and named.name == head.name
    ]
    shifted = any(
        isinstance(index, s.Sum)
        for each in bodies
        for node in s.walk(each)
        if (named := scope.survey.mention(node))
        for index in named.indices
    )
    return head.indices in written or (not shifted and any(named.indices == head.indices for named in mentions))


def define(scope: Scope, head: Head, statement: Statement, text: str) -> Scope:
    """`statement` has the head on its left."""
    body, indicated = without_indicator(statement.lhs, statement.rhs)
    if gathered := _as_arrangement(scope, head, statement, text):
        return gathered
    letters = [letter_of(index) for index in head.indices]
    counts = all(letter and (letter in scope.survey.indices or letter not in scope.survey.sizes) for letter in letters)
    is_used = set(letters) <= set(letters_in(body)) or any(letter in customs.INDEX for letter in letters)
    is_restricted = any(
        qualifier.signs != ("=",) or not has_dots(s.children(qualifier.sides[-1])) for qualifier in statement.qualifiers
    )
    if is_restricted and letters and not counted_values(statement.lhs, statement.qualifiers):
        return scope.assuming(Assumption(statement, text, scope.place, passing=True))
    general = bool(letters) and counts and is_used and len(set(letters)) == len(letters)
    constraints = statement.constraints if split_optimum(body) else None
    defined = Definition(*head, body, text, scope.place, general, constraints, statement.sign == "propto")
    earlier = definition_for(head, scope)
    is_revised = earlier is not None and exact_value(earlier.body) not in (None, exact_value(body))
    if earlier and earlier.parameters and scope.is_in_view(earlier.place):
        is_revised |= earlier.body != body and exact_value(body) is None
    return scope.defining(
        replace(defined, head=statement.lhs, is_revised=is_revised, ranges=statement.qualifiers + indicated)
    )


def is_arrangement(head: Head, body: s.Node, scope: Scope) -> bool:
    """Whether the body only lays out the head's own parts, as in X = [x_1, ..., x_m]."""
    core = body.base if isinstance(body, s.Script) else body
    if head.parameters is not None or not isinstance(core, s.Matrix | s.Fence) or not has_dots(s.walk(core)):
        return False
    names = {name for name in scope.survey.names(body) if name.arity}
    return bool(names) and all(name.stem == head.name.stem and name.arity > head.name.arity for name in names)


def _as_arrangement(scope: Scope, head: Head, statement: Statement, text: str) -> Scope | None:
    """Such a statement defines nothing new: it settles how the parts are read."""
    if not is_arrangement(head, statement.rhs, scope) or any(
        name in scope.definitions for name in scope.survey.names(statement.rhs)
    ):
        return None
    cleared = scope.undefining(head.name)
    for reading in readings_of(Goal(statement), cleared, ()).within(PLAUSIBLE):
        if is_trivial(reading.meaning):
            others = tuple(a for a in cleared.assumptions if not (a.shapes_only and a.nodes[0] == statement.lhs))
            cleared = replace(cleared, assumptions=others).settling(reading.answers)
            return cleared.assuming(Assumption(statement, text, scope.place, shapes_only=True))
    earlier = scope.declarations.get(head.name)
    if earlier and not earlier.place.by_directive and scope.place.paragraph - earlier.place.paragraph > 2:
        others_declared = {name: each for name, each in scope.declarations.items() if each is not earlier}
        return _as_arrangement(replace(scope, declarations=others_declared), head, statement, text)
    return None


def with_labels(scope: Scope, chain: Chain) -> Scope:
    """A name under a brace is defined by what the brace holds. A number there may spare a step, but passes none."""
    if s.Brace not in s.kinds(*chain.statement.sides):
        return scope
    for node in (node for side in chain.statement.sides for node in s.walk(side) if isinstance(node, s.Brace)):
        label = (
            node.label.sides[-1]
            if isinstance(node.label, s.Relation) and node.label.signs[0] in ("=", ":=", "=:")
            else node.label
        )
        if is_numeral(label) and scope.survey.names(node.body):
            said = Assumption(Statement(node.body, "=", label), f"{unparse(node.body)} = {unparse(label)}", scope.place)
            scope = replace(scope, lapsed=(*scope.lapsed, said))
        head = head_of(label, scope)
        if (
            head
            and head.name.font != "word"
            and not definition_for(head, scope)
            and not is_circular(head, node.body, scope)
        ):
            scope = define(scope, head, Statement(label, "=", node.body), f"{unparse(label)} = {unparse(node.body)}")
    return scope


def _with_signature(scope: Scope, statement: s.Statement) -> Scope:
    r"""F : R \to R^{n \times n} makes F a function, and declares the shape of values that are no numbers."""
    match statement.sides, [sign.name for sign in statement.signs]:
        case (s.Sequence((*functions, _), (*_, ":")), space), ["->"]:
            for function in functions:
                scope = scope.marking((each.name for each in subjects_of(function, scope)), Quality.FUNCTION)
                size = space.sup if isinstance(space, s.Script) else None
                if not (size in (None, UNIT) or isinstance(size, s.Label)) and not _is_a_linear_map(function, scope):
                    call = s.Juxtaposition((function, s.Fence("(", ")", (s.Label("cdot"),))))
                    scope = membership(scope, call, space) or scope
    return scope


def _is_a_linear_map(function: s.Node, scope: Scope) -> bool:
    """Whether it is a capital that is written before its argument with no brackets, as a matrix is."""
    named = scope.survey.mention(function)
    uses = scope.survey.uses[named.name] if named and named.name.is_capital else set()
    return "factor" in uses and "called" not in uses


def with_reminders(scope: Scope, chain: Chain) -> Scope:
    r"""X_{n \times p} declares X. Of several in one chain, the first counts."""
    sides = (side for side in chain.statement.sides if s.Infix in s.kinds(side))
    for node in reversed([node for side in sides for node in s.walk(side) if isinstance(node, s.Script)]):
        is_sized = isinstance(node.sub, s.Infix) and node.sub.operators == ("times",)
        if (
            is_sized
            and node.sub
            and node.sup is None
            and isinstance(node.base, s.Symbol)
            and node.base.letter not in ("I", "O")
        ):
            rows, cols = s.children(node.sub)
            scope = declare(scope, node.base, rows, cols)
    return _with_signature(scope, chain.statement)


_POSITIVE = {"+": Quality.NONNEGATIVE, "++": Quality.POSITIVE, ">0": Quality.POSITIVE}
_DEFINITE = {"": Quality.SYMMETRIC, "+": Quality.SEMIDEFINITE, "++": Quality.DEFINITE}


def membership(scope: Scope, subject: s.Node, space: s.Node, *, is_fresh: bool = False) -> Scope | None:
    """The scope after `subject \\in space`, or None where the space gives no shape."""
    base, sub, sup = (space.base, space.sub, space.sup) if isinstance(space, s.Script) else (space, None, None)
    is_symmetric = (
        isinstance(base, s.Symbol) and base.letter == "S" and base.font in ("blackboard", "bold") and sup is not None
    )
    is_real = (isinstance(base, s.Symbol) and base.letter in ("R", "Re")) or (
        isinstance(base, s.Fence) and base.open in "([{" and (sup is not None or base.open != "{")
    )
    is_complex = base == s.Symbol("C", "blackboard")
    is_real |= is_complex or restricts(space)
    if not (is_real or is_symmetric):
        return None
    if isinstance(sup, s.Label):
        sub, sup = sup, None
    sizes = _sizes(sup)
    if len(sizes) > 2:
        return None
    rows, cols = sizes[0], sizes[-1] if len(sizes) == 2 or is_symmetric else UNIT
    scope = declare(scope, subject, rows, cols, is_fresh=is_fresh)
    if not is_complex:  # it ends an earlier declaration that the name is complex
        ended = Attribution(Quality.COMPLEX, (subject,))
        scope = replace(scope, assumptions=tuple(each for each in scope.assumptions if each.content != ended))
    mark, text = unparse(sub).replace(" ", "") if sub else "", f"{unparse(subject)} \\in {unparse(space)}"
    if restricts(space):
        return scope.assuming(Assumption(Statement(subject, "in", space), text, scope.place))
    if quality := Quality.COMPLEX if is_complex else (_DEFINITE if is_symmetric else _POSITIVE).get(mark):
        scope = scope.assuming(Assumption(Attribution(quality, (subject,)), text, scope.place))
    return scope


def _sizes(sup: s.Node | None) -> tuple[s.Node, ...]:
    sup = UNIT if sup is None else bare(sup)
    if isinstance(sup, s.Infix) and set(sup.operators) <= {"times", "*"}:
        return sup.operands
    if isinstance(sup, s.Juxtaposition) and len(sup.items) == 3 and sup.items[1] == s.Symbol("x"):
        return sup.items[::2]
    if isinstance(sup, s.Sum) and sum(isinstance(term, s.Infix) for term in sup.terms) == 1:
        at = next(at for at, term in enumerate(sup.terms) if isinstance(term, s.Infix))
        left, right = s.children(sup.terms[at])[0], s.children(sup.terms[at])[-1]
        return s.Sum((*sup.terms[:at], left), sup.signs[: at + 1]), s.Sum(
            (right, *sup.terms[at + 1 :]), ("+", *sup.signs[at + 1 :])
        )
    return sup.items if isinstance(sup, s.Sequence) else (sup,)


def declare(
    scope: Scope,
    subject: s.Node,
    rows: s.Node | None,
    cols: s.Node | None,
    *,
    is_fresh: bool = False,
    square: bool = False,
    in_prose: bool = False,
) -> Scope:
    """A fresh name, or one that gets another shape, loses what was said of it before."""
    for named, parameters in _heads(subject, scope, of_matrices=cols != UNIT):
        name = named.name
        if named.indices and all(isinstance(index, s.Number) for index in named.indices):
            name = name.member(named.indices)
        earlier = scope.declarations.get(name)
        if rows is None and earlier and not scope.is_stale(earlier.place) and not (square and earlier.rows is None):
            continue
        is_changed = (
            earlier is not None and None not in (rows, earlier.rows) and (earlier.rows, earlier.cols) != (rows, cols)
        )
        was_function = any(each.parameters for each in scope.definitions.get(name, ())) and cols not in (UNIT, None)
        if is_changed or was_function or (is_fresh and earlier is not None):
            scope = scope.forgetting(named.name)
        scope = scope.declaring(Declaration(name, rows, cols, scope.place, named.indices, square, parameters, in_prose))
        scope = scope.unmarking((name,), Quality.RECTANGULAR) if square or (rows and rows == cols) else scope
        if parameters:
            scope = (
                scope.marking((name,), Quality.DEPENDENT, parameters)
                if any(map(scope.survey.names, parameters))
                else scope
            )
            scope = scope.marking((name,), Quality.ARBITRARY) if scope.place.by_directive else scope
    return scope


def expect(scope: Scope, subject: s.Node, kind: str) -> Scope:
    """A word such as "vector" gives no size and is loosely used, so it only makes that reading the natural one."""
    heads = list(_heads(subject, scope, of_matrices=kind == "matrix"))
    names = [named.name for named, _ in heads]
    if kind == "matrix" and any(parameters for _, parameters in heads):
        return declare(scope, subject, None, None, in_prose=True).marking(names, Quality.MATRIX)
    marked = scope.unmarking(names, Quality.MATRIX, Quality.VECTOR)
    marked = marked.marking(names, Quality.MATRIX if kind == "matrix" else Quality.VECTOR)
    return marked.settling({Question("kind", name): kind for name in names})


def subjects_of(subject: s.Node, scope: Scope) -> Iterator[Mention]:
    """The names in `x`, `A, B`, `x_1, ..., x_m`, `A(t)` or a set of these."""
    return (named for named, _ in _heads(subject, scope))


def _heads(
    subject: s.Node, scope: Scope, *, of_matrices: bool = False
) -> Iterator[tuple[Mention, tuple[s.Node, ...] | None]]:
    """Each name that a subject lists, with its parameters where it is written as a function.

    P(t) is a probability, unless the names are known to be `of_matrices`.
    """
    is_list = isinstance(subject, s.Sequence) or (isinstance(subject, s.Fence) and subject.open == "{")
    try:
        items = contract(s.children(subject)) if is_list else [subject]
    except Unreadable:
        return
    for item in items:
        first, *rest = items_of(item.template if isinstance(item, Run) else item)
        named = scope.survey.mention(first)
        if named is None or named.powers:
            continue
        if not rest:
            yield named, None
        elif len(rest) == 1 and isinstance(fence := rest[0], s.Fence) and _are_parameters(named.name, fence, scope):
            is_matrix = of_matrices and named.name.is_capital and "|" not in fence.separators
            yield from [(named, fence.items)] * (is_matrix or not densities.is_density(scope, named.name, fence))


def _are_parameters(function: Name, fence: s.Fence, scope: Scope) -> bool:
    if fence.open != "(" or not fence.items or _is_known(function, fence):
        return False
    return all(isinstance(item, s.Label) or _is_parameter(item, scope, False) for item in fence.items)
