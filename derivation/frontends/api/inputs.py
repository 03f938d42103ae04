"""What the user passed, as terms.

SymPy expressions alone are converted directly. Beside any LaTeX they are written as LaTeX too, with a declaration
for each symbol, so that one reader settles what every name means.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

import sympy

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.terms import bridge
from derivation.terms.typeset import latex, space

Math: TypeAlias = str | sympy.Basic | sympy.MatrixBase
Several: TypeAlias = Math | Iterable[Math]


def single(value: object) -> Math:
    if isinstance(value, str | sympy.Basic):
        return value
    if isinstance(value, bool):
        return sympy.true if value else sympy.false
    if isinstance(value, int | float | sympy.MatrixBase):
        return sympy.sympify(value, strict=True)
    raise DerivationError(f"expected a SymPy expression or a string of LaTeX, not {type(value).__name__}")


def several(values: Several) -> tuple[Math, ...]:
    if isinstance(values, Mapping):
        return tuple(sympy.Eq(name, meaning, evaluate=False) for name, meaning in values.items())
    if isinstance(values, str | sympy.MatrixBase | sympy.Expr) or not isinstance(values, Iterable):
        return (single(values),)
    return tuple(map(single, sorted(values, key=str) if isinstance(values, set | frozenset) else values))


@dataclass(frozen=True)
class Setting:
    """The declarations, definitions and assumptions of one call, and the symbols of all its arguments."""

    let: tuple[Math, ...]
    assume: tuple[Math, ...]
    words: bridge.Vocabulary
    has_latex: bool
    names: dict[t.Term, t.Term]  # what each symbol that `let` defines stands for

    def term(self, expression: sympy.Basic) -> t.Term:
        return t.substitute(bridge.to_term(expression, self.words), self.names)

    def proposition(self, statement: sympy.Basic) -> t.Proposition:
        return t.substitute(bridge.to_proposition(statement, self.words), self.names)

    def facts(self) -> tuple[t.Fact, ...]:
        stated = (self.proposition(statement) for statement in self.assume if not isinstance(statement, str))
        implied = (
            t.substitute(fact, self.names) for fact in bridge.implied_facts(self.words) if not self._defines(fact)
        )
        parts = (part for fact in (*stated, *implied) for part in (fact.parts if isinstance(fact, t.And) else (fact,)))
        return tuple(t.Fact(part, latex(part)) for part in parts)

    def term_latex(self, expression: Math) -> str:
        return expression if isinstance(expression, str) else latex(self.term(expression))

    def statement_latex(self, statement: Math) -> str:
        return statement if isinstance(statement, str) else latex(unquantified(self.proposition(statement)))

    def let_latex(self) -> tuple[str, ...]:
        symbols = (symbol for symbol in self.words.unknowns.values() if not isinstance(symbol, sympy.IndexedBase))
        variables = (variable for variable in map(self.term, symbols) if isinstance(variable, t.Var))
        return (
            *map(_declaration, dict.fromkeys(variables)),
            *(f"{latex(name)} = {latex(name.body)}" for name in self.names.values()),
            *(line for line in self.let if isinstance(line, str)),
        )

    def assume_latex(self) -> tuple[str, ...]:
        written = (latex(unquantified(fact.proposition)) for fact in self.facts())
        return (*written, *(line for line in self.assume if isinstance(line, str)))

    def _defines(self, fact: t.Proposition) -> bool:
        return any(variable in self.names for variable in t.variables(fact))


def unquantified(proposition: t.Proposition) -> t.Proposition:
    """As notes write it, with its indices free."""
    return unquantified(proposition.body) if isinstance(proposition, t.ForAll) else proposition


def setting(*subjects: Math, let: Several, assume: Several) -> Setting:
    let, assume = several(let), several(assume)
    everything = (*subjects, *let, *assume)
    words = bridge.vocabulary(*(item for item in everything if not isinstance(item, str)))
    made = Setting(let, assume, words, any(isinstance(item, str) for item in everything), {})
    for line in let:
        if not isinstance(line, str | sympy.Symbol | sympy.MatrixSymbol):
            made = _defined(made, line)
    return replace(made, words=_as_read(made)) if made.has_latex else made


def _as_read(given: Setting) -> bridge.Vocabulary:
    """The user's symbols under the names that the reader gives them, too. Each must be read as the unknown it is."""
    from derivation.meaning import read_term

    unknowns = dict(given.words.unknowns)
    for symbol in given.words.unknowns.values():
        if not isinstance(symbol, sympy.IndexedBase):
            variable = bridge.to_term(symbol, given.words)
            read = read_term(latex(variable), let=[_declaration(variable)])
            if not isinstance(read, t.Var) or read.shape != variable.shape:
                raise DerivationError(f"in LaTeX, {latex(variable)} is not an unknown: rename it, or use SymPy alone")
            if not read.indices:
                unknowns[read.name] = symbol
    return replace(given.words, unknowns=unknowns)


def _declaration(variable: t.Term) -> str:
    return rf"{latex(variable)} \in {space(variable.shape)}"


def _defined(before: Setting, line: sympy.Basic) -> Setting:
    stated = before.proposition(line)
    symbol = stated.lhs if isinstance(stated, t.Relation) and stated.sign == "=" else None
    if not isinstance(symbol, t.Var) or symbol in t.variables(stated.rhs):
        raise DerivationError(f"`let` takes a symbol, or Eq(a new symbol, its meaning): put {line} in `assume`")
    name = t.Named(symbol.name, stated.rhs, symbol.indices)
    earlier = {key: t.substitute(value, {symbol: name}) for key, value in before.names.items()}
    return replace(before, names={**earlier, symbol: name})
