r"""The least value of a function, where the point that attains it is meant: `\hat w = \min_w L(w)`."""

from collections.abc import Iterator

from derivation.meaning.names import items_of
from derivation.meaning.sums import operator_of
from derivation.rules.proofreading.written import Notes, Suspicion, Written
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse


def missing_args(written: Written, _: Notes) -> Iterator[Suspicion]:
    for equation in written.equations:
        head, *body = items_of(equation.sides[1])
        if not (isinstance(head, s.Script) and head.sub and (word := operator_of(head)) in ("min", "max")):
            continue
        variable = head.sub.sides[0] if isinstance(head.sub, s.Relation) else head.sub
        named, own = written.survey.mention(equation.sides[0]), written.survey.mention(variable)
        is_extreme_member = bool(body) and written.survey.mention(body[0]) is not None and len(body) == 1
        if named and own and named.name.letter == own.name.letter and not is_extreme_member:
            message = (
                f"\\{word} is a value of the objective, and the {unparse(variable)} that attains it is \\arg\\{word}"
            )
            yield Suspicion(head, message)
