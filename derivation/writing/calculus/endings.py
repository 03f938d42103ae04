"""What a derivation says of its conclusion, and how it takes that back where the conclusion is not verified."""

from dataclasses import replace

from derivation.writing.calculus import case_phrases, phrases
from derivation.writing.calculus.phrases import either
from derivation.writing.calculus.problem import Extremum, Outcome, Task
from derivation.writing.handout import Definition, Mark, Piece, Prose, Text

RESULT = Text("The solution is", "解为")
CANDIDATE = Text("The candidate is", "候选点为")
LOCAL_POINT = either("The local minimum is at", "局部极小值点为")
PROVIDED = Text("For this point to exist and be feasible, we must assume that", "为使该点存在且可行，必须假设")
OTHERWISE = either(
    "Otherwise no feasible point is stationary, and $f$ has no minimum.", "否则可行域内没有驻点，$f$ 没有最小值。"
)
FEASIBLE = Text("It is feasible:", "它是可行的：")
VALUE = Text("There the objective has the value", "此时目标函数的值为")
BUT = Text("But this point is not real and feasible, since", "但该点不是可行的实数点，因为")
NO_OTHER = either("No other point is stationary, so $f$ has no minimum.", "此外没有别的驻点，所以 $f$ 没有最小值。")
SEARCHED = Text(
    "As a check, a numeric optimiser searched for a better feasible point and found none.",
    "作为复核，数值优化器没有找到更优的可行点。",
)

# Why a conclusion is not verified
NOT_VERIFIED = either("No minimum is verified: ", "未能验证最小值：")
NOT_FEASIBLE = Text("the point is not shown to be feasible.", "未能证明该点可行。")
NOT_REAL = Text("the point or its value does not always exist.", "该点或该点处的函数值不一定存在。")
BEATEN = Text("a numeric optimiser found a feasible point that does better.", "数值优化器找到了更优的可行点。")
ONLY_LOCAL = Text("this point is only locally best, and others do better.", "该点只是局部最优，别处还有更优的点。")
UNTRIED = Text("a numeric optimiser could not be run on this problem.", "无法对该问题运行数值优化器。")
KIND_OPEN = Text("the kind of the stationary point is not shown.", "未能判定驻点的类型。")
EIGENVALUE_OPEN = Text("it is not shown which eigenvalue is best.", "未能判定应取哪个特征值。")
NOT_SMOOTH = Text("the best point may lie where the objective has no derivative.", "最优点可能位于目标函数不可导之处。")
ATTAINED = Text("the derivation finds none, but a numeric optimiser does.", "推导没有找到最优点，但数值优化器找到了。")
GAP = Text("a numeric optimiser did not confirm the dual problem.", "数值优化器未能证实对偶问题。")
FAILED_STEP = Text("a step above was not verified.", "上面有步骤未通过验证。")

_CONCLUSIONS = frozenset(
    words.en
    for words in (
        *(*phrases.GLOBAL, *phrases.LOCAL, *phrases.SUFFICIENT, *phrases.UNDECIDED),
        *(*phrases.WRONG_WAY, *phrases.SADDLE, *phrases.UNBOUNDED, *phrases.MONOTONE, *OTHERWISE, *NO_OTHER),
        *(phrases.LARGEST, phrases.SMALLEST, phrases.LARGEST_SEVERAL, phrases.SMALLEST_SEVERAL),
        *(
            *case_phrases.NO_CANDIDATE,
            *case_phrases.LOWER_ELSEWHERE,
            *case_phrases.KKT_SUFFICE,
            *case_phrases.SUBGRADIENT_SUFFICES,
        ),
        *case_phrases.STRONG_DUALITY,
        phrases.LARGEST_ABOVE,
    )
)


def _says(piece: Piece, words: frozenset[str]) -> bool:
    return isinstance(piece, Prose) and piece.words.en in words


def unboxed(piece: Piece) -> Piece:
    return replace(piece, mark=Mark()) if isinstance(piece, Definition) else piece


def unconcluded(found: Extremum) -> Extremum:
    """Without the sentences that say what kind of point was found, or that there is none."""
    return replace(found, parts=tuple(piece for piece in found.parts if not _says(piece, _CONCLUSIONS)))


def doubted(found: Extremum, task: Task, doubt: Text) -> Extremum:
    """The same steps, with nothing called the solution, and a last sentence that says why."""
    is_local = doubt is ONLY_LOCAL
    heading = Prose(task.either(LOCAL_POINT) if is_local else CANDIDATE)
    kept = (found if is_local else unconcluded(found)).parts
    parts = (heading if piece == Prose(RESULT) else unboxed(piece) for piece in kept)
    lead = task.either(NOT_VERIFIED)
    has_point = found.solutions and found.eigenproblem is None and found.outcome is not Outcome.NO_CLOSED_FORM
    outcome = Outcome.LOCAL if is_local else Outcome.STATIONARY if has_point else found.outcome
    return replace(
        found,
        outcome=Outcome.NO_CLOSED_FORM if outcome is Outcome.NONE else outcome,
        parts=(*parts, Prose(Text(lead.en + doubt.en, lead.zh + doubt.zh))),
        doubt=doubt,
    )
