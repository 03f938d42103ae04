"""A lecture, written down line by line. It collects pieces and judges nothing: its handout does that."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeAlias

import sympy

from derivation import terms as t
from derivation.courses.lecture.formulas import Formula, Operand, Position, formula, index_of
from derivation.courses.lecture.moves import Move, unfold
from derivation.courses.lecture.references import Reference, citing, marked, shown_by
from derivation.errors import DerivationError
from derivation.terms import algebra
from derivation.terms.typeset import escaped, latex, require_choice
from derivation.writing import calculus
from derivation.writing import handout as h
from derivation.writing.handout import Handout, Range, Text

Words: TypeAlias = str | tuple[str, str]  # in English, or in English and Chinese


def _text(words: Words) -> Text:
    return Text(words) if isinstance(words, str) else Text(*words)


class Lecture:
    """Words come in English and then, if wished, in Chinese. Mathematics between dollar signs is LaTeX."""

    def __init__(self, title: str, zh: str = "") -> None:
        self._scopes: list[list[h.Piece]] = [[h.Heading(Text(title, zh), 1)]]
        self._ranges: dict[sympy.Symbol, Range] = {}
        self._numbered = 0

    def handout(self, **style: Any) -> Handout:
        """The style is that of a Handout: notation, language, detail and seed."""
        return Handout(tuple(self._scopes[0]), **style)

    def section(self, en: str, zh: str = "") -> None:
        self._add(h.Heading(Text(en, zh)))

    def subsection(self, en: str, zh: str = "") -> None:
        self._add(h.Heading(Text(en, zh), 3))

    def say(self, en: str, zh: str = "", **parts: Operand) -> None:
        """A paragraph, in which `$name$` stands for the part of that name."""
        self._add(h.Prose(h.text(en, zh, **{name: formula(part).term for name, part in parts.items()})))

    def recipe(self, *items: Words) -> None:
        self._add(h.Recipe(tuple(map(_text, items))))

    def figure(self, path: str, en: str, zh: str = "") -> None:
        self._add(h.Figure(path, Text(en, zh)))

    def code(self, source: str) -> None:
        """A listing in Python, which is shown and not judged."""
        self._add(h.Code(source))

    def number(self, result: Formula | None = None, *, boxed: bool = False) -> Reference:
        """Number the last display, or the last that arrives at this result, so that later words can cite it."""
        mark = h.Mark(self._numbered + 1, boxed)
        if (pieces := marked(tuple(self._scopes[-1]), mark, None if result is None else result.term)) is None:
            raise DerivationError(f"this block has no display{'' if result is None else f' that ends in {result}'}")
        self._scopes[-1][:] = pieces
        self._numbered += 1
        return Reference(self._numbered)

    def box(self, result: Formula | None = None) -> Reference:
        """As `number`, and put the result in a box."""
        return self.number(result, boxed=True)

    def recall(self, equation: Reference) -> None:
        """Let the steps that follow in this scope rest on what a numbered chain has shown."""
        for piece in self._standing():
            if isinstance(piece, h.Chain) and piece.mark.key == equation.key:
                return self._add(h.Assumption(shown_by(piece), piece.over, shown=False))
        raise DerivationError("only a chain whose assumptions still hold can be recalled")

    @contextmanager
    def scope(self, *, minor: bool = False) -> Iterator[None]:
        """What is declared, defined or assumed in this block is forgotten after it. A `minor` one is no main step."""
        self._scopes.append([])
        try:
            yield
        finally:
            pieces = self._scopes.pop()
            self._add(h.Scope(tuple(pieces), minor))

    def index(self, name: str, high: Position, low: Position = 1) -> Range:
        """An index that runs from `low` to `high`, wherever it is used."""
        span = Range(sympy.Symbol(escaped(name)), index_of(low), index_of(high))
        self._ranges.pop(span.index, None)  # it goes last, after any index that its bounds hold
        self._ranges[span.index] = span
        return span

    def let(self, name: str, rows: Position = 1, cols: Position = 1, *, over: Range | None = None) -> Formula:
        """A scalar, a column or a matrix; with `over`, one for each value of that index.

        Its shape is displayed, unless the last paragraph has given it.
        """
        variable = t.Var(escaped(name), rows, cols, (over.index,) if over else ())
        said = [piece.words for piece in self._standing() if isinstance(piece, h.Prose)]
        shown = not (said and h.gives_shape(said[-1], variable))
        variables: tuple[t.Var, ...] = (variable,)
        pieces = self._scopes[-1]
        match pieces:
            case [*_, h.Declaration() as last] if last.shown == shown:
                variables = (*last.variables, variable)
                pieces.pop()
        self._add(h.Declaration(variables, self._over(*variables), shown))
        return Formula(variable)

    def name_parts(self, whole: Formula, name: str, into: str = "columns", *, shown: bool = True) -> None:
        """From here on its "columns", "rows" or "entries" print by this name: B[:, i] as b_i."""
        if not isinstance(whole.term, t.Var) or into not in ("columns", "rows", "entries"):
            raise DerivationError("only the columns, rows or entries of a symbol made by `let` can be named")
        self._add(h.Partition(whole.term, escaped(name), into, shown))

    def define(self, name: str, body: Operand, *moves: Move) -> Formula:
        """The name takes the body's free indices. Any moves work it out further."""
        term = formula(body).term
        named = t.Named(escaped(name), term, tuple(span.index for span in self._over(term)))
        self._add(h.Definition(named, self._over(term), shown=not moves))
        if moves:
            self.chain(Formula(named), unfold(Formula(named)), *moves)
        return Formula(named)

    def assume(self, *propositions: t.Proposition, shown: bool = True, by: Words | None = None) -> None:
        """They hold to the end of the scope, for every value of their free indices. `by` names their source."""
        for proposition in propositions:
            if not isinstance(proposition, t.Proposition):
                raise DerivationError(f"{proposition!r} cannot be assumed: compare formulas, as in `formula(c) < n`")
        joined = propositions[0] if len(propositions) == 1 else t.And(*propositions)
        self._add(h.Assumption(joined, self._over(joined), _text(by) if by else None, shown))

    def chain(self, start: Formula, *moves: Move) -> Formula:
        """start = ... = ..., and its last line. A move that changes nothing prints nothing."""
        lines = self._worked(start.term, moves)
        links = tuple(h.Link(line, move.reason, move.sign, move.is_minor, move.is_cited) for line, move in lines)
        for above, link in zip((start.term, *(link.term for link in links)), links, strict=False):
            t.Relation(link.sign, above, link.term)  # a wrong shape is an error here, at the line that has it
        self._add(h.Chain(start.term, links, self._over(start.term, *(link.term for link in links))))
        return Formula(links[-1].term)

    def argue(self, premise: t.Proposition, *moves: Move) -> t.Proposition:
        """Statements that each follow from the one above, and the last of them."""
        lines = self._worked(premise, moves)
        steps = tuple(h.Inference(line, move.reason, False, move.is_minor, move.is_cited) for line, move in lines)
        self._add(h.Argument(premise, steps, self._over(premise, *(step.conclusion for step in steps))))
        return steps[-1].conclusion

    def pose(self, kind: str, objective: Formula, *unknowns: Formula, subject_to: tuple[t.Relation, ...] = ()) -> None:
        """Show a problem, "min" or "max", without solving it. Nothing is claimed or assumed."""
        require_choice("kind of problem", kind, ("min", "max"))
        self._add(h.Problem(t.Optimum(kind, objective.term, tuple(each.term for each in unknowns), subject_to)))

    def simplified(self, start: Formula) -> Formula:
        """The shortest form that needs no assumption. It is not shown, so it is judged only in a step that uses it."""
        return Formula(algebra.simplify(start.term, (), self._names()))

    def grad(self, objective: Formula, wrt: Formula) -> Formula:
        """Differentiate, rule by rule. Of a column by a column, this is the Jacobian."""
        gradient = calculus.grad(objective.term, wrt.term, self._facts(), self._names())
        self._add(*(self._ranged(citing(part, self._standing())) for part in gradient.parts))
        return Formula(gradient.result)

    def hessian(self, objective: Formula, wrt: Formula) -> Formula:
        """Differentiate twice, and show the second time."""
        gradient = calculus.hessian(objective.term, wrt.term, self._facts(), self._names())
        self._add(self._ranged(gradient.parts[-1]))
        return Formula(gradient.result)

    def solve(self, equation: t.Relation, unknown: Formula) -> Formula:
        """Solve step by step, and assume whatever inverse that takes."""
        solved = calculus.solve(equation, unknown.term, self._facts(), self._names())
        if solved.value is None:
            raise DerivationError(f"cannot solve {latex(equation)} for {latex(unknown.term)}")
        self._add(*map(self._ranged, solved.parts))
        return Formula(solved.value)

    def minimize(self, objective: Formula, *unknowns: Formula, subject_to: tuple[t.Relation, ...] = ()) -> "Found":
        """Differentiate, set to zero, solve, and check the second-order condition."""
        return self._extremum(calculus.minimize, objective, unknowns, subject_to)

    def maximize(self, objective: Formula, *unknowns: Formula, subject_to: tuple[t.Relation, ...] = ()) -> "Found":
        return self._extremum(calculus.maximize, objective, unknowns, subject_to)

    def _extremum(
        self,
        search: Callable[..., calculus.Extremum],
        objective: Formula,
        unknowns: tuple[Formula, ...],
        constraints: tuple[t.Relation, ...],
    ) -> "Found":
        wanted = tuple(unknown.term for unknown in unknowns)
        extremum = search(objective.term, wanted, self._facts(), constraints, self._names())
        if constraints:
            problem = t.Optimum("min" if search is calculus.minimize else "max", objective.term, wanted, constraints)
            self._add(h.Prose(Text("The problem is", "即求解")), h.Problem(problem))
        self._add(*map(self._ranged, extremum.parts))
        return Found(extremum)

    def _add(self, *pieces: h.Piece) -> None:
        """An argument that starts where the last one ended continues it."""
        written = self._scopes[-1]
        for piece in pieces:
            match written, piece:
                case [*_, h.Argument(mark=h.Mark(None)) as last], h.Argument(premise) if (
                    premise == last.inferences[-1].conclusion
                ):
                    written[-1] = replace(last, inferences=last.inferences + piece.inferences)
                case _:
                    written.append(piece)

    def _worked(self, line: t.Node, moves: tuple[Move, ...]) -> list[tuple[Any, Move]]:
        lines, facts = [(line, moves[0])] if moves else [], self._facts()
        for move in moves:
            if latex(made := move.make(lines[-1][0], facts)) != latex(lines[-1][0]):
                lines.append((made, move))
        if len(lines) < 2:
            raise DerivationError(f"no move changes {latex(line)}, so there is no step to show")
        return lines[1:]

    def _over(self, *nodes: t.Node) -> tuple[Range, ...]:
        free = frozenset().union(*map(t.free_symbols, nodes))
        return tuple(span for index, span in self._ranges.items() if index in free)

    def _ranged(self, piece: h.Piece) -> h.Piece:
        """With the ranges of this lecture's indices, which calculus can only guess from the sums that it sees."""
        match piece:
            case h.Scope(pieces):
                return replace(piece, pieces=tuple(map(self._ranged, pieces)))
            case h.Chain(node) | h.Argument(node) | h.Definition(node) | h.Assumption(node):
                spans = {span.index: span for span in (*piece.over, *self._over(node))}
                return replace(piece, over=tuple(spans.values()))
        return piece

    def _standing(self) -> list[h.Piece]:
        return [piece for scope in self._scopes for piece in scope]

    def _facts(self) -> tuple[t.Fact, ...]:
        return h.facts_of(self._standing())

    def _names(self) -> tuple[t.Named, ...]:
        return tuple(piece.named for piece in self._standing() if isinstance(piece, h.Definition))


class Found:
    """What a search for an extremum came to."""

    def __init__(self, extremum: calculus.Extremum) -> None:
        self._extremum = extremum

    def __getitem__(self, unknown: Formula) -> Formula:
        """The best value of this unknown."""
        if unknown.term not in self._extremum.solutions:
            raise DerivationError(f"no closed form was found for {latex(unknown.term)}")
        return Formula(self._extremum.solutions[unknown.term])

    @property
    def multiplier(self) -> Formula:
        """Where the conditions are an eigenproblem, the multiplier that holds its eigenvalues."""
        if self._extremum.eigenproblem is None:
            raise DerivationError("the conditions of stationarity are not an eigenproblem")
        return Formula(self._extremum.eigenproblem.values)

    @property
    def conditions(self) -> tuple[t.Relation, ...]:
        """The conditions of stationarity."""
        problem = self._extremum.eigenproblem
        return (problem.equation,) if problem else self._extremum.conditions
