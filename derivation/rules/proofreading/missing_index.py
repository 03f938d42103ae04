r"""A symbol that has lost its index, as the last x has in `\sum_i (w^T x_i - y_i) x`."""

from collections.abc import Iterator

from derivation.meaning.names import items_of, letter_of, letters_in
from derivation.rules.proofreading.letters import Place, Use, letters_under
from derivation.rules.proofreading.written import Notes, Suspicion, Written
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

_NEARBY = 20  # blocks
_NUMBERED = frozenset((*"xyztXYZ", "mu"))  # where one has an index, its bare letter is seldom meant too
_NOISE = (s.Symbol("epsilon"), s.Symbol("varepsilon"))


def missing_indices(written: Written, notes: Notes) -> Iterator[Suspicion]:
    for equation in written.equations:
        yield from _under_a_sum(equation, written)
        yield from _in_a_model(equation, written)
        yield from _in_a_recurrence(equation, written, notes)


def _under_a_sum(equation: s.Statement, written: Written) -> Iterator[Suspicion]:
    """A letter stands bare just once, under a sum whose index it has elsewhere in the equation. A `dx` is no use."""
    uses = list(written.uses_in(*equation.sides)) if written.has_sums and s.Operator("int") not in written.nodes else []
    numbered = {_base(use.owner): use for use in uses if use.owner and use.place is Place.SUBSCRIPT and use.binder}
    for use in uses:
        if use.node is not use.symbol or use.place is not Place.OPERAND or not use.is_free or use.symbol.accents:
            continue
        index = numbered.get(use.symbol)
        if not (index and index.owner and any(index.letter in letters_under(each) for each in use.sums)):
            continue
        if use.letter in _NUMBERED and sum(map(_is_bare, written.letters[use.letter])) == 1:
            message = (
                f"{unparse(use.symbol)} has no index here, although it is {unparse(index.owner)} elsewhere in the sum"
            )
            yield Suspicion(use.symbol, message)


def _in_a_model(equation: s.Statement, written: Written) -> Iterator[Suspicion]:
    r"""Each observation has noise of its own: `y_i = f(x_i) + \epsilon_i`."""
    named, model = written.survey.mention(equation.sides[0]), equation.sides[1]
    if not (named and named.name.letter in _NUMBERED and isinstance(model, s.Sum)):
        return
    shared = {letter for index in named.indices for letter in letters_in(index)} & set(letters_in(model))
    if shared and model.terms[-1] in _NOISE and model.signs[-1] == "+":
        noise = model.terms[-1]
        yield Suspicion(noise, f"{unparse(noise)} has no index, so it is the same for every {min(shared)}")


def _in_a_recurrence(equation: s.Statement, written: Written, notes: Notes) -> Iterator[Suspicion]:
    """`s_t = s_t + g_t`, in notes that elsewhere count their steps."""
    name, step = equation.sides[:2]
    if not (isinstance(name, s.Script) and name.sub == s.Symbol("t") and isinstance(step, s.Sum) and step.terms[1:]):
        return
    own = next((each for term in step.terms for each in items_of(term) if each == name), None)
    nearby = notes.around(written, _NEARBY, _NEARBY) if own and own in items_of(step.terms[0]) else []
    scripts = (node for each in (written, *nearby) for node in each.nodes if isinstance(node, s.Script))
    if own and any(_is_shifted(node.sub) and (nearby or node.base == name.base) for node in scripts):
        yield Suspicion(own, f"{unparse(name)} is given in terms of itself, and not of the step before")


def _is_shifted(index: s.Node | None) -> bool:
    return isinstance(index, s.Sum) and letter_of(index.terms[0]) == "t"


def _is_bare(use: Use) -> bool:
    return not isinstance(use.node, s.Script) or (use.node.sub is None and not isinstance(use.node.sup, s.Fence))


def _base(node: s.Node) -> s.Node:
    return _base(s.children(node)[0]) if isinstance(node, s.Script | s.Group) else node
