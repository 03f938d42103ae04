r"""Small notations: `n!`, `5\%`, `30^\circ`, `\binom{n}{k}`, `\lfloor x \rfloor`, odd roots, and `J^{ij}`."""

import sympy

from derivation import terms as t
from derivation.meaning import customs, entries, matrices, operations
from derivation.meaning.choices import NATURAL, PLAUSIBLE
from derivation.meaning.context import Draft, Reader, constant, scalar
from derivation.meaning.faults import Unreadable
from derivation.meaning.indices import integer
from derivation.meaning.names import Name, letter_of, letters_in, without_superscript
from derivation.meaning.reasons import Gravity
from derivation.meaning.sizes import Unknown
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

_UNITS: dict[s.Node | None, sympy.Expr] = {s.Label("%"): sympy.Rational(1, 100), s.Label("circ"): sympy.pi / 180}


def _of_numbers(reader: Reader, name: str, *nodes: s.Node) -> Draft:
    arguments = [operations.as_scalar(reader, reader.read(node), f"the argument of a {name}") for node in nodes]
    return scalar(lambda: t.scalar_function(name, *(argument.term for argument in arguments)))


def _odd_root(term: t.Term, degree: int) -> t.Term:
    size = t.Power(t.Apply("abs", term), t.Constant(sympy.Rational(1, degree)))
    return t.Mul(t.Apply("sign", term), size)


def _is_count(node: s.Node) -> bool:
    """Whether it may stand in a binomial coefficient, as the entries of a small column seldom could."""
    return all(not isinstance(each, s.Symbol) or not (each.font or each.accents) for each in s.walk(node))


def _counts_choices(reader: Reader, *entries: s.Node) -> bool:
    """Whether a column of two has only sizes and indices in it, as a binomial coefficient set as an array has."""
    survey, letters = reader.scope.survey, {letter for each in entries for letter in letters_in(each)}
    return all(map(_is_count, entries)) and bool(letters) and letters <= survey.sizes | survey.indices


def _is_shifted(node: s.Node) -> bool:
    return isinstance(node, s.Sum) and len(node.terms) > 1 and not any(map(s.children, node.terms))


def _is_single_entry(reader: Reader, node: s.Script) -> bool:
    named = reader.scope.survey.mention(node)
    are_indices = all(letter_of(each) in customs.POSSIBLE_INDEX for each in s.children(node.sup or node))
    return are_indices and named is not None and not reader.scope.is_bound(named.name)


def marked_number(reader: Reader, node: s.Node) -> Draft | None:
    match node:
        case s.Script(s.Script(_, _, s.Label("!")), None, s.Label("!")):
            raise Unreadable("a double factorial is not supported", at=node.span)
        case s.Script(_, _, s.Label("!")):
            return _of_numbers(reader, "factorial", without_superscript(node))
        case s.Script(s.Number() as base, None, sup) if sup in _UNITS:
            return operations.multiplied(reader, (reader.read(base), constant(_UNITS[sup])))
        case s.Script(s.Symbol("J", _, ()), None, s.Juxtaposition((row, col))) if _is_single_entry(reader, node):
            down, across = (
                entries.column(reader, operations.identity(reader, Unknown()), integer(reader, index))
                for index in (row, col)
            )
            reader.remark(f"{unparse(node)} is read as the matrix whose only entry is a 1 at that place")
            return operations.multiplied(reader, (down, operations.transposed(across)))
        case s.Fence("binom", _, (top, bottom)) if _is_count(top) and _is_count(bottom):
            usual = NATURAL if letter_of(bottom) or isinstance(bottom, s.Number) or _is_shifted(bottom) else PLAUSIBLE
            if reader.ask("binom", node, {"coefficient": usual, "column": PLAUSIBLE - usual}) == "column":
                return matrices.down(reader, node.items)
            return _of_numbers(reader, "binomial", top, bottom)
        case s.Matrix(((top,), (bottom,))) if _counts_choices(reader, top, bottom):
            if reader.ask("stacked pair", None, {"column": NATURAL}, {"coefficient": PLAUSIBLE}) == "coefficient":
                return _of_numbers(reader, "binomial", top, bottom)
        case s.Script(s.Symbol("C", "" | "roman", ()), s.Number(top) as sub, s.Number(bottom) as sup) if bottom < top:
            is_taken = reader.scope.is_bound(Name("C", arity=1)) or Name("C", arity=1) in reader.scope.survey.running
            if not is_taken and reader.ask("C", None, {"binomial": NATURAL, "power": PLAUSIBLE}) == "binomial":
                reader.doubt(f"{unparse(node)} may not be a binomial coefficient", gravity=Gravity.SLIGHT)
                return _of_numbers(reader, "binomial", sub, sup)
        case s.Fence("floor" | "ceil" as name, _, (item,)):
            return operations.mapped(lambda term: t.scalar_function(name, term), reader.read(item))
        case s.Root(body, s.Number(degree)) if degree.denominator == 1 and degree % 2 and degree > 1:
            if reader.is_scalar(operand := reader.read(body)):
                return operations.mapped(lambda term: _odd_root(term, int(degree)), operand)
    return None
