"""The step rests on something that was not understood: an unknown function, an unread description, an unsaid relation.

Where an unknown function, operator or law had to be given arbitrary values, the counterexample refutes nothing, and
the step earns at most a warning, whatever the weights say. The exception is a long step with a typo outside all that
is unknown, which then stands as a mere symbol.
"""

from derivation import terms as t
from derivation.judges import plausible
from derivation.meaning.names import is_numeral
from derivation.meaning.reasons import Gap, Gravity
from derivation.rules import forms
from derivation.rules.catalogue import Rule
from derivation.rules.explanations import assertion
from derivation.rules.failure import Explanation, Failure
from derivation.rules.hints.goals import vanishing
from derivation.rules.sides import sides_of
from derivation.syntax.latex import syntax as s

_MOST_NAMED = 3
_LIMIT = s.Word("lim")
_A_VECTOR = ("kind", "column")


def explain(failure: Failure) -> Explanation:
    goal = failure.claim.goal
    evidence = {
        "something in it is unknown": failure.doubts(Gravity.GRAVE),
        "its notation is in doubt": failure.doubts(Gravity.MODERATE),
        "the notes suggest another meaning for a part": any(each.gap is Gap.MEANING for each in failure.reading.doubts),
        "a recent assumption could not be used": any(
            each.gap is Gap.ASSUMPTION for each in failure.doubts(Gravity.MODERATE)
        )
        and failure.link.has_new_symbols,
        "it gives a formula where a dependence is only named": _works_out_a_dependence(failure),
        "it has a moment, and a word such as independent was not read": t.holds_any(goal, t.Expectation, t.Covariance)
        and bool(failure.link.cues.loose_reason or failure.link.cues.loose_words),
        "a description of a symbol was not read": failure.doubts(Gravity.SLIGHT),
        "that is all that was said of it": failure.link.has_new_symbols
        and any(each.gap is Gap.DESCRIPTION for each in failure.reading.doubts),
        "an unknown stands on one side only": failure.unrelated,
        "several do": len(failure.unrelated) > 1,
        "it holds a sum or a moment": t.holds_any(goal, t.Sum, t.Expectation, t.Covariance),
        "under a moment, a letter may stand for any member of its family": _drops_an_index(failure),
        "it may put in a number for a size": _gives_a_size_a_number(failure),
        "it leaves off the limit that its chain began with": _leaves_off_a_limit(failure),
        "it gives numbers for a sum of unknown probabilities": _adds_up_probabilities(failure),
        "beside bold vectors, a plain letter is guessed to be one": _guesses_a_plain_vector(failure),
        "it lays out a matrix": failure.left | failure.right
        and t.holds_any(goal, t.Block, t.Columns)
        and not t.holds_any(goal, t.Density),
        "its shapes fit only under an unlikely reading": failure.reading.strains,
        "it is inline, and words follow the definition that it uses": failure.may_be_another_case
        and not (failure.link.formula.display or failure.is_determined),
        "it uses a definition from far back": failure.rests_on_the_past and not failure.is_determined,
        "it works out a derivative that is zero as read": _is_idle_derivative(failure),
    }
    reason, directive = _advice(failure)
    return Explanation(Rule.NOT_UNDERSTOOD, reason, evidence, directive)


def _works_out_a_dependence(failure: Failure) -> bool:
    """Whether it differentiates a name that is only said to vary, and neither keeps that derivative nor drops it."""
    left, right = sides_of(failure.claim)
    is_named = any(isinstance(each, t.Named) and isinstance(each.body, t.Opaque) for each in t.subterms(left))
    is_open = any(each.gap is Gap.DEPENDENCE for each in failure.reading.doubts) and isinstance(left, t.Derivative)
    return is_named and is_open and not (t.holds_any(right, t.Derivative) or assertion.holds_fixed(failure))


def _drops_an_index(failure: Failure) -> bool:
    """Whether it goes from moments of the x_i alone to moments of x, as it may for a sample."""
    moments = (
        [x for x in t.subterms(side) if isinstance(x, t.Expectation | t.Covariance)] for side in sides_of(failure.claim)
    )
    left, right = ({(x.name, bool(x.indices)) for each in own for x in t.variables(each)} for own in moments)
    return any((name, True) in left and (name, False) not in left for name, is_member in right if not is_member)


def _gives_a_size_a_number(failure: Failure) -> bool:
    """Whether it links a formula in n alone to one in numbers, further on in a chain."""
    left, right = sides_of(failure.claim)
    is_plain = not (failure.left | failure.right or failure.link.is_first or t.holds_any(failure.claim.goal, t.Binder))
    return is_plain and bool(t.free_symbols(left)) != bool(t.free_symbols(right))


def _leaves_off_a_limit(failure: Failure) -> bool:
    """Whether it ends the likes of lim a_n = 1 / n = 0."""
    link = failure.link
    is_left_off = _LIMIT in s.walk(link.statement.subject or link.left.node) and _LIMIT not in s.walk(link.left.node)
    return is_left_off and is_numeral(link.right.node) and bool(failure.goal.names(failure.scope))


def _adds_up_probabilities(failure: Failure) -> bool:
    """Whether it gives numbers for a sum of probabilities, whose outcomes need not be all that there are."""
    link = failure.link
    is_of_numbers = isinstance(link.left.node, s.Sum) and not failure.scope.survey.names(link.right.node)
    return is_of_numbers and t.holds_any(sides_of(failure.claim)[0], t.Density) and not failure.is_determined


def _guesses_a_plain_vector(failure: Failure) -> bool:
    kinds = (each.subject for each, answer in failure.reading.answers.items() if (each.topic, answer) == _A_VECTOR)
    guessed = failure.goal.names(failure.scope).intersection(kinds)
    plain = (each for each in guessed if not each.is_bold and "array" not in failure.scope.survey.uses[each])
    return any(plain) and any(each.is_bold for each in guessed)


def _is_idle_derivative(failure: Failure) -> bool:
    zero = vanishing(failure.claim.goal) if forms.works_out(failure.claim, t.Derivative) else None
    return bool(zero and plausible(t.Claim(zero), seed=failure.seed))


def _advice(failure: Failure) -> tuple[str, str | None]:
    """What was not understood, the gravest first, and the directive that would say it."""
    doubts = [doubt for gravity in (Gravity.GRAVE, Gravity.MODERATE) for doubt in failure.doubts(gravity)]
    if not doubts and failure.unrelated:
        *others, last = names = sorted(failure.unrelated)[:_MOST_NAMED]
        listed = f"{', '.join(others)} and {last}" if others else last
        return f"it fails as read, and nothing relates {listed} to the other side", f"let {names[0]} = ..."
    for doubt in (*doubts, *failure.doubts(Gravity.SLIGHT)):
        where = f" (line {doubt.line})" if doubt.line and f"line {doubt.line}" not in doubt.message else ""
        return f"it fails as read, but {doubt.message}{where}", doubt.directive
    symbols = ", ".join(sorted(failure.left | failure.right)[:_MOST_NAMED])
    if not symbols:
        return "its sides are different numbers, which the words round it may explain", "claim"
    return f"it is false for arbitrary {symbols}, and the notes may assume more of them", "assume ..."
