"""Some terms as one function of arrays, which can be printed or called. Both go by the same expression trees."""

import ast
import inspect
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import sympy

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.terms.typeset import require_choice
from derivation.writing.code.expressions import Code, Translator, filled, printed
from derivation.writing.code.helpers import HELPERS
from derivation.writing.code.interpreter import GLOBALS, value
from derivation.writing.code.libraries import LIBRARIES
from derivation.writing.code.signature import (
    Identifiers,
    Parameter,
    axes_of,
    family,
    measures,
    parameters,
    with_members_apart,
)
from derivation.writing.handout import Range


class ArrayFunction:
    """Its parameters are the symbols in `first`, and then the others of the context and the results, as they come.

    With `only_used`, they are just those that the results need. A size or an index that no array shows is a parameter
    too. A result with free indices is stacked over their ranges in `over`.
    """

    def __init__(
        self,
        name: str,
        results: Sequence[t.Term],
        context: Sequence[t.Term] = (),
        over: Sequence[Range] = (),
        *,
        first: Sequence[t.Var] = (),
        only_used: bool = False,
    ) -> None:
        apart = with_members_apart((*context, *results, *first))
        self.name, self.over, self._names = name, tuple(over), Identifiers()
        self.members = {symbol: member for member, symbol in apart.items()}
        self._results = tuple(t.substitute(result, apart) for result in results)
        nodes = (*(t.substitute(node, apart) for node in (*first, *context)), *self._results)
        used = {family(symbol) for result in self._results for symbol in t.variables(result)}
        found = parameters(nodes, over, self._names)
        self.arrays = tuple(each for each in found if not only_used or family(each.symbol) in used)
        self._measures = measures(sorted(self.arrays, key=lambda each: family(each.symbol) not in used))
        bounds = (
            bound for result in self._results for span in _ranges_of(result, over) for bound in (span.low, span.high)
        )
        free = frozenset().union(*map(t.free_symbols, (*self._results, *bounds)))
        free -= {*(span.index for span in over), *(measure.size for measure in self._measures)}
        self.integers = {self._names.of(symbol, symbol.name): symbol for symbol in sorted(free, key=str)}
        self.indices = free - _sizes(nodes)
        self._numpy = self._program("numpy")

    @property
    def signature(self) -> inspect.Signature:
        names = (*(each.name for each in self.arrays), *self.integers)
        return inspect.Signature([inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD) for name in names])

    def source(self, library: str = "numpy", remarks: Sequence[str] = ()) -> str:
        """A module that defines the function. The remarks are comments in it."""
        require_choice("library", library, tuple(LIBRARIES))
        assignments, returned = self._program(library)
        body = [
            *(f"# {' '.join(filter(str.isprintable, remark.split()))}" for remark in remarks),
            *(f"{name} = {printed(code)}" for name, code in assignments.items()),
            f"return {', '.join(map(printed, returned))}",
        ]
        lines = [f"def {self.name}{self.signature}:", *(f"    {line}" for line in (*self._docstring(), *body))]
        called = _names_in(*assignments.values(), *returned)
        helpers = [inspect.getsource(helper).rstrip() for name, helper in HELPERS.items() if name in called]
        return "\n\n\n".join([LIBRARIES[library].imports, *helpers, "\n".join(lines)]) + "\n"

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        """An argument that the result does not need may be left out. Vectors given as columns come back as columns."""
        assignments, returned = self._numpy
        try:
            given = self.signature.bind_partial(*arguments, **named).arguments
        except TypeError as error:
            raise DerivationError(f"{self.name}{self.signature}: {error}") from None
        needed = _names_in(*assignments.values(), *returned)
        if missing := [name for name in self.signature.parameters if name in needed and name not in given]:
            raise DerivationError(f"{self.name}{self.signature} needs {', '.join(missing)}")
        known = {**GLOBALS, **self._checked(given)}
        try:
            for name, code in assignments.items():
                known[name] = value(code, known)
            results = [np.array(value(code, known), dtype=float)[()] for code in returned]
        except (np.linalg.LinAlgError, IndexError, ZeroDivisionError) as error:
            raise DerivationError(f"the {self.name} does not exist at these values: {error}") from None
        if any(np.ndim(given[each.name]) == 2 for each in self.arrays if each.name in given and _is_column(each)):
            columns = (
                term.shape.cols == 1 and np.ndim(result) == 1
                for term, result in zip(self._results, results, strict=True)
            )
            results = [
                result[:, None] if is_column else result for result, is_column in zip(results, columns, strict=True)
            ]
        return results[0] if len(results) == 1 else tuple(results)

    def _program(self, library: str) -> tuple[dict[str, Code], list[Code]]:
        """The assignments, and what is returned."""
        arrays = {family(each.symbol): each for each in self.arrays}
        write = Translator(LIBRARIES[library], self._names, arrays, self.indices)
        returned = [_stacked(write, result, self.over) for result in self._results]
        assignments = write.tensors | write.definitions
        for measure in reversed(self._measures):
            name = self._names.of(measure.size, measure.size.name)
            if name in _names_in(*assignments.values(), *returned):
                length = filled("{}.shape[{}]", ast.Name(measure.parameter.name), measure.axis)
                length = filled("{} - {}", length, write.number(measure.rest)) if measure.rest else length
                assignments = {name: length, **assignments}
        return assignments, returned

    def _shape(self, axes: Sequence[t.Size | None]) -> str:
        write = Translator(LIBRARIES["numpy"], self._names, {})
        sizes = ["any" if size is None else ast.unparse(write.number(size)) for size in axes]
        return f"({', '.join(sizes)}{',' * (len(sizes) == 1)})" if sizes else "number"

    def _docstring(self) -> list[str]:
        lines = [f"{each.name}: {self._shape(each.axes)}" for each in self.arrays]
        for name, symbol in self.integers.items():
            lines.append(f"{name}: {'index, counted from 0' if symbol in self.indices else 'size'}")
        shapes = []
        for result in self._results:
            stacked = (t.length(span.low, span.high) for span in _ranges_of(result, self.over))
            shapes.append(self._shape((*stacked, *axes_of(result))))
        return ['"""', *lines, f"returns: {', '.join(shapes)}", '"""']

    def _checked(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """The arguments as arrays of floats whose shapes fit each other, and as integers."""
        known: dict[str, Any] = {}
        arrays = [each for each in self.arrays if each.name in given]
        for name in self.integers.keys() & given.keys():
            if not isinstance(given[name], int | np.integer) or given[name] < 0:
                raise DerivationError(f"{name} must be a whole number of 0 or more")
            known[name] = int(given[name])
        for each in arrays:
            known[each.name] = self._array(each, given[each.name])
        sizes: dict[sympy.Symbol, sympy.Expr] = {}
        for measure in measures(arrays):
            sizes[measure.size] = known[measure.parameter.name].shape[measure.axis] - measure.rest.xreplace(sizes)
        for each in arrays:
            shape = known[each.name].shape
            wanted = [None if size is None else size.xreplace(sizes) for size in each.axes]
            if any(
                size is not None and size.is_Integer and size != got for size, got in zip(wanted, shape, strict=True)
            ):
                stated = " = ".join(dict.fromkeys(map(self._shape, (each.axes, wanted))))
                raise DerivationError(f"{each.name} has the shape {shape}, and should have {stated}")
        return known

    def _array(self, parameter: Parameter, given: Any) -> Any:
        try:
            array = np.asarray(given)
            array = array.astype(float, casting="unsafe" if array.dtype == object else "same_kind")
        except (TypeError, ValueError):
            raise DerivationError(f"{parameter.name} is not an array of real numbers") from None
        front = len(parameter.firsts)
        if array.ndim == front + 2:
            sides = enumerate(parameter.symbol.shape, front)
            array = array.squeeze(tuple(axis for axis, size in sides if size == 1 == array.shape[axis]))
        if array.ndim != len(parameter.axes):
            wanted = f"have {self._shape(parameter.axes)}" if parameter.axes else "be a number"
            raise DerivationError(f"{parameter.name} has the shape {np.shape(given)}, and should {wanted}")
        return array[()]


def _sizes(nodes: Sequence[t.Term]) -> frozenset[sympy.Symbol]:
    parts = [part for node in nodes for part in t.subterms(node)]
    shapes = (size for part in parts if isinstance(part, t.Term) for size in part.shape)
    ends = (part.high for part in parts if isinstance(part, t.Binder))
    return frozenset().union(*map(t.free_symbols, (*shapes, *ends)))


def _is_column(parameter: Parameter) -> bool:
    return not parameter.firsts and parameter.symbol.shape.cols == 1 != parameter.symbol.shape.rows


def _ranges_of(result: t.Term, over: Sequence[Range]) -> list[Range]:
    return [span for span in over if span.index in t.free_symbols(result)]


def _stacked(write: Translator, result: t.Term, over: Sequence[Range]) -> Code:
    spans = _ranges_of(result, over)
    inner = replace(write, indices=write.indices | {span.index for span in spans})
    code = inner.array(result) if spans else inner(result)
    for span in reversed(spans):
        code = write.call("stack", ast.ListComp(code, [inner.loop(span.index, span.low, span.high)]))
    return code


def _names_in(*trees: Code) -> set[str]:
    return {node.id for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name)}
