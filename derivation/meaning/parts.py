"""How x_i and x_ij may be parts of x or X, and how X may gather a family: the options, with their costs."""

from collections.abc import Callable
from functools import partial

import sympy

from derivation import terms as t
from derivation.meaning import customs, operations
from derivation.meaning.choices import NATURAL, PLAUSIBLE, STRAINED, UNLIKELY
from derivation.meaning.context import Draft, Range, Reader
from derivation.meaning.definitions import is_in_force
from derivation.meaning.entries import Indices, column, entry, row
from derivation.meaning.indices import extent, symbol_for
from derivation.meaning.names import SLOT, UNIT, UPPER_INDEX, Name
from derivation.meaning.sizes import Unknown
from derivation.syntax.prose.cues import Quality, Topic
from derivation.terms import ONE

_OWN = "a variable of its own"
A_COLUMN = "a column of"
TRANSPOSED_ENTRY = "an entry of the transpose of"


_Options = dict[str, tuple[int, Callable[[], Draft] | None]]


def _counts_from_zero(reader: Reader, name: Name) -> bool:
    """An x_0 elsewhere in the notes may belong to another x."""
    return reader.ask("first entry", name.stem, {"zeroth": NATURAL}, {"first": PLAUSIBLE}) == "zeroth"


def as_part(reader: Reader, name: Name, indices: Indices) -> _Options:
    """The things in the step of which x_i or x_ij may be a part."""
    if SLOT in name.sub:
        return {}
    wholes = _present(reader, name.whole)
    arrays = wholes + ([] if name.is_capital else _present(reader, name.whole.capital))
    members = _present(reader, name._replace(arity=1)) if len(indices) == 2 else []
    if not (arrays or members):
        return {}
    options: _Options = {}
    if name.stem in reader.scope.survey.from_zero and len(indices) == 1 and _counts_from_zero(reader, name):
        indices = (indices[0] + 1,)
    is_example = UPPER_INDEX in name.sup and name.letter not in customs.TARGET
    is_entry = not (name.is_bold or is_example) or len(indices) == 2
    uses = reader.scope.survey.uses[name]
    declaration = reader.scope.declarations.get(name)
    is_array = len(indices) == 1 and (
        not uses.isdisjoint(("array", "measured")) if declaration is None else declaration.rows != UNIT
    )
    entry_cost = NATURAL if is_entry and not is_array else STRAINED
    for whole in arrays:
        options |= _parts_of(reader, whole, name, indices, entry_cost)
    for member in members:
        for first, order in ((0, "second"), (1, "first"))[: 1 if UPPER_INDEX in name.sup else 2]:
            options[f"an entry of {member.latex}, numbered by the {order} index"] = (
                NATURAL if first == 0 else PLAUSIBLE,
                lambda member=member, first=first: entry(  # type: ignore[misc]
                    reader, reader.meaning(member, (indices[first],)), (indices[1 - first],)
                ),
            )
    if not options:
        return {}
    if _is_part_of_an_argument(reader, name):
        return options
    cheapest = min(cost for cost, _ in options.values())
    is_declared_part = any(map(reader.scope.is_bound, wholes)) and is_entry
    own = NATURAL if cheapest > NATURAL else PLAUSIBLE
    if is_declared_part and name not in reader.scope.declarations and not is_array:
        own = UNLIKELY
    return {**options, _OWN: (own, None)}


def _is_part_of_an_argument(reader: Reader, name: Name) -> bool:
    """Whether it is the x_1 in the formula of an f(x) that has no other x, and so must change with the argument."""
    survey, wholes = reader.scope.survey, {name.whole.plain, name.whole.plain.twin}
    return any(
        not wholes.isdisjoint(reader.arguments)
        and any(wholes & survey.names(parameter) for parameter in each.parameters or ())
        and wholes.isdisjoint(survey.names(each.body))
        and name in survey.names(each.body)
        for each in reader.expanding
    )


def _parts_of(reader: Reader, whole: Name, name: Name, indices: Indices, entry_cost: int) -> _Options:
    def read() -> Draft:
        return reader.meaning(whole)

    def row_as_column() -> Draft:
        return operations.transposed(row(reader, read(), indices[0]))

    label = whole.latex
    if len(indices) == 2 and whole.is_capital:
        return {
            f"an entry of {label}": (
                STRAINED if name.is_bold and name.is_capital and indices[0].is_Integer else NATURAL,
                lambda: entry(reader, read(), indices),
            ),
            **_loosely(
                reader,
                f"{TRANSPOSED_ENTRY} {label}",
                PLAUSIBLE + name.is_capital,
                lambda: entry(reader, read(), indices[::-1]),
            ),
        }
    if len(indices) == 2:
        return {f"an entry of {label}": (PLAUSIBLE, lambda: entry(reader, read(), indices))}
    if len(indices) != 1:
        return {}
    if not whole.is_capital:
        return {f"an entry of {label}": (entry_cost, lambda: entry(reader, read(), indices))}
    is_literal = indices[0].is_Integer and name.is_capital
    cost = STRAINED if is_literal else PLAUSIBLE if name.is_capital or entry_cost == NATURAL else NATURAL
    scalar_cost = entry_cost + (not name.is_capital and name.letter not in customs.DIAGONAL_ENTRY)
    by_columns, by_rows = _layout_costs(reader, whole, cost)
    return {
        f"{A_COLUMN} {label}": (by_columns, lambda: column(reader, read(), indices[0])),
        f"a row of {label}, as a column": (by_rows, row_as_column),
        f"a row of {label}": (STRAINED, lambda: row(reader, read(), indices[0])),
        **(
            {f"an entry of {label}": (entry_cost, lambda: entry(reader, read(), indices))}
            if name.is_capital
            else {
                f"a diagonal entry of {label}": (
                    scalar_cost,
                    lambda: _on_the_diagonal(reader, read(), name, indices[0]),
                ),
                **_loosely(
                    reader,
                    f"an entry of {label}",
                    entry_cost + (name.letter not in customs.TARGET),
                    lambda: entry(reader, read(), indices),
                ),
            }
        ),
    }


def _on_the_diagonal(reader: Reader, matrix: Draft, name: Name, index: t.Index) -> Draft:
    """The diagonal of a covariance Σ holds the squares of the σ_i. That of a Σ between orthonormal factors does not."""
    value, said = entry(reader, matrix, (index, index)), (each.quality for each in reader.scope.assumptions)
    if name.letter not in customs.DEVIATION or Quality.ORTHONORMAL in said:
        return value
    is_root = reader.ask("spread", name, {"variance": NATURAL}, {"deviation": STRAINED}) == "deviation"
    return operations.apply("sqrt", value) if is_root else value


def _layout_costs(reader: Reader, whole: Name, cost: int) -> tuple[int, int]:
    """Of taking the x_i for the columns of X, and for its rows. Words may just have said which they are."""
    if reader.scope.recent_trait(whole, Quality.BY_COLUMNS):
        return cost, max(cost, STRAINED)
    return (max(cost, STRAINED), cost) if reader.scope.recent_trait(whole, Quality.BY_ROWS) else (cost, cost)


def _loosely(reader: Reader, answer: str, cost: int, read: Callable[[], Draft]) -> _Options:
    return {} if reader.progress.strict else {answer: (cost, read)}


def _present(reader: Reader, name: Name) -> list[Name]:
    """The weights of this name that the step has, but for one whose definition is being written out."""
    progress, scope = reader.progress, reader.scope
    for each in (name.plain.twin, name.plain):
        if (
            (each in progress.present or each in reader.arguments or (progress.strict and each in scope.declarations))
            and all(definition.name != each for definition in reader.expanding)
            and not _is_made_of_parts(reader, each)
            and (each.font or each.letter not in scope.survey.sizes or scope.is_bound(each))
        ):
            return [each]
    return []


def _is_made_of_parts(reader: Reader, name: Name) -> bool:
    if name in reader.arguments:
        return False
    definitions = reader.scope.definitions.get(name, ())
    mentioned = reader.scope.survey.names(definitions[0].body) if definitions else frozenset()
    if any(other.stem == name.stem and other.arity > name.arity for other in mentioned) and is_in_force(
        reader, definitions[0]
    ):
        return True
    return any(member.arity > name.arity for member in _defined_members(reader, name))


def _defined_members(reader: Reader, name: Name) -> list[Name]:
    """The defined families that an undefined name may gather: z_i for Z, or y_c for y."""
    own = reader.scope.definitions.get(name, ())
    if own and own[0].constraints is None and not reader.scope.is_stale(own[0].place):
        return []
    return [
        each.name
        for each in reader.scope.families.get(name.stem, ())
        if (name.is_capital or not (each.name.is_capital or each.name.is_bold))
        and each not in reader.expanding
        and name not in reader.scope.survey.names(each.body)
        and is_in_force(reader, each)
    ]


def as_whole(reader: Reader, name: Name) -> _Options:
    """The ways in which an undefined name may gather the members of a defined family, or be their mean."""
    options: _Options = {}
    if name.accents == ("bar",) and not reader.progress.strict:
        label = "" if name.sub in reader.scope.survey.sizes else name.sub  # the n of a mean of n members
        families = (name._replace(accents=(), sub=label, sup=sup, arity=1) for sup in ("", UPPER_INDEX))
        reader.weaken_under(Topic.OTHER_MEAN, f"{name.latex} is the plain mean")
        known = reader.progress.present | (reader.scope.samples if _is_averaged(reader) else frozenset())
        for member in [each for family in families for each in (family, family.twin) if each in known][:1]:
            options["the mean of the " + member.latex] = (NATURAL, partial(_mean, reader, member))
    for member in _defined_members(reader, name):

        def columns(member: Name = member) -> Draft:
            return _gathered(reader, member, ())

        def rows(member: Name = member) -> Draft:
            return operations.transposed(_gathered(reader, member, ()))

        by_columns, by_rows = _layout_costs(reader, name, NATURAL)
        is_matrix = name.is_capital and member.arity == 1
        ways = (
            {"columns": (by_columns, columns), "rows": (by_rows, rows)} if is_matrix else {"entries": (NATURAL, rows)}
        )
        options |= {f"the array whose {way} are the {member.latex}": option for way, option in ways.items()}
    return {**options, _OWN: (PLAUSIBLE, None)} if options else {}


def _is_averaged(reader: Reader) -> bool:
    """Whether the mean of a sample matters as such: under a moment, or in a definition that a moment may use."""
    goal = reader.progress.goal
    return reader.progress.averages or (goal is not None and goal.lhs == goal.rhs)


def _running(reader: Reader, member: Name, position: int) -> tuple[sympy.Symbol, Unknown]:
    """A new index that runs over the whole of a family, and how far."""
    taken = frozenset(reader.progress.ranges) | frozenset(map(symbol_for, reader.scope.survey.sizes))
    index = t.fresh_index(sympy.Symbol("ij"[position]), taken)
    count = extent(reader, (member.plain, position))
    reader.progress.ranges[index] = Range(index, index.name, ONE, count, is_open=True)
    return index, count


def _mean(reader: Reader, member: Name) -> Draft:
    index, count = _running(reader, member, 0)
    size = reader.sizes.value
    return operations.mapped(
        lambda term: t.Div(t.Sum(term, index, ONE, size(count)), t.Constant(size(count))),
        reader.meaning(member, (index,)),
    )


def _gathered(reader: Reader, member: Name, known: Indices) -> Draft:
    if len(known) == member.arity:
        return reader.meaning(member, known)
    index, count = _running(reader, member, len(known))
    body = _gathered(reader, member, (*known, index))
    body = operations.as_column(reader, body)
    reader.require(body.cols, ONE, "{} cannot be a column of a matrix", body)
    return Draft(body.rows, count, lambda: t.Columns(body.term, index, 1, reader.sizes.value(count)))
