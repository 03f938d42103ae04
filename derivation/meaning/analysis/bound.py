"""The variable of an integral or a limit, and the points that it runs between or tends to."""

from collections.abc import Callable
from dataclasses import replace

from derivation import terms as t
from derivation.frozen import frozen
from derivation.meaning import operations
from derivation.meaning.context import Draft, Reader, scalar
from derivation.meaning.derivatives import STAND_IN
from derivation.meaning.faults import Unreadable
from derivation.meaning.names import Name, bare
from derivation.meaning.reasons import Gap, Loss
from derivation.meaning.sources import moves_with
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

INFINITY = s.Symbol("infty")
_INFINITIES = {
    INFINITY: t.INFINITY,
    s.Sum((INFINITY,), ("+",)): t.INFINITY,
    s.Sum((INFINITY,), ("-",)): t.MINUS_INFINITY,
}


def infinity(node: s.Node | None) -> t.Term | None:
    return _INFINITIES.get(bare(node)) if node else None


def point(reader: Reader, node: s.Node, noun: str) -> Draft:
    """A number, or one of the infinities."""
    if (far := infinity(node)) is not None:
        return scalar(lambda: far)
    return operations.as_scalar(reader, reader.read(node), noun)


@frozen
class Function:
    """An expression that was read with one of its letters for a bound variable."""

    value: Draft
    variable: t.Var
    latex: str

    def bound(self) -> tuple[t.Term, t.Var]:
        return t.bind(self.value.term, self.variable, self.latex)

    def draft(self, build: Callable[[t.Term, t.Var], t.Term]) -> Draft:
        """Something of the expression's shape, built from its term and its variable."""
        return Draft(self.value.rows, self.value.cols, lambda: build(*self.bound()))


def _weaken_if_moving(reader: Reader, label: str, variable: Name) -> None:
    name = reader.progress.names.get(label)
    if name and name != variable and (link := moves_with(reader.scope, name, variable)) and link.on:
        only_if = f"{label} does not depend on {variable.latex}, as the notes suggest that it does{link.place}"
        reader.weaken(only_if, Loss.DEPENDENCE, symbol=label, place=link.place, directive=f"fixed {label}")


def function_of(reader: Reader, letter: s.Node, read: Callable[[Reader], Draft]) -> Function:
    """Within the expression, and the definitions that it uses, the letter is a real number of its own."""
    named = reader.scope.survey.mention(letter)
    if named is None or named.powers or named.name.is_bold:
        raise Unreadable(f"{unparse(letter)} is not understood as a variable that is one number", at=letter.span)
    reader.progress.nodes_read += 1
    variable, name = t.Var(f"{STAND_IN}_{{{reader.progress.nodes_read}}}"), named.name.member(named.indices)
    indices = {key: index for key, index in reader.indices.items() if key != name.latex}
    value = read(replace(reader, indices=indices, arguments={**reader.arguments, name: scalar(lambda: variable)}))

    def checked() -> t.Term:
        if variable not in t.variables(value.term) and t.unknown_names(value.term):
            reader.doubt(f"nothing says what depends on {unparse(letter)}", Gap.DEPENDENCE)
        for held in t.variables(value.term):
            _weaken_if_moving(reader, held.name, name)
        return value.term

    return Function(Draft(value.rows, value.cols, checked), variable, unparse(letter))
