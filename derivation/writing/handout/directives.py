"""The invisible comments that tell `derivation check` exactly what the judges were told."""

import sympy

from derivation import terms as t
from derivation.terms.typeset import Notation, latex, space, span
from derivation.writing.handout.pieces import Assumption, Declaration, Definition, Partition, Range
from derivation.writing.handout.scopes import Premise, facts_of


def ranges(over: tuple[Range, ...], *nodes: t.Node) -> str:
    used = frozenset().union(*map(t.free_symbols, nodes))
    spans = [span(each.index, each.low, each.high) for each in over if each.index in used]
    return r" \quad \text{for } " + r", \quad ".join(spans) if spans else ""


def membership(variable: t.Var, notation: Notation) -> str:
    return rf"{latex(variable, notation)} \in {space(variable.shape)}"


def partition(piece: Partition, notation: Notation) -> str:
    """B = [b_1, ..., b_c], transposed for rows and for the entries of a column."""
    rows, cols = piece.matrix.shape
    count, size = {"columns": (cols, rows), "rows": (rows, cols), "entries": (rows, t.ONE)}[piece.into]
    index = t.fresh_index(sympy.Symbol("i"), t.free_symbols(piece.matrix))
    parts = t.Columns(t.Var(piece.name, size, 1, (index, *piece.matrix.indices)), index, 1, count)
    return latex(t.equal(piece.matrix, parts if piece.into == "columns" else t.Transpose(parts)), notation)


def restated(premise: Premise, notation: Notation) -> list[str]:
    match premise:
        case Declaration(variables, over):
            return [f"let {membership(variable, notation)}{ranges(over, variable)}" for variable in variables]
        case Partition():
            return [f"let {partition(premise, notation)}"]
        case Definition(named, over):
            return [f"let {latex(t.equal(named, named.body), notation)}{ranges(over, named)}"]
        case Assumption():
            return [f"assume {fact.text}" for fact in facts_of([premise], notation)]
