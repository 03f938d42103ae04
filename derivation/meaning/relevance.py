"""Which of the notes' assumptions bear on a step."""

from derivation.meaning import customs
from derivation.meaning.names import MOMENT_WORDS, Name
from derivation.meaning.probability.given_laws import names_behind
from derivation.meaning.qualities import CAVEATS, PROBABILISTIC
from derivation.meaning.records import Assumption, Attribution
from derivation.meaning.remembering import remembered
from derivation.meaning.scope import Scope
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Quality

_MOST_CONDITIONS = 4
_IDENTITY, _VARIANCES = Name("I"), frozenset(map(Name, customs.VARIANCE.letters))
_AVERAGES = (("E", ""), ("E", "blackboard"), ("E", "word"), ("E", "bold"), ("E", "sans"), ("V", "blackboard"))


@remembered
def _stems(scope: Scope, names: frozenset[Name]) -> set[Name]:
    letters = scope.survey.sizes | scope.survey.indices
    return {
        name.stem
        for name in names
        if name.plain != _IDENTITY and (name.font or name.arity or name.letter not in letters or scope.is_bound(name))
    }


@remembered
def has_averages(scope: Scope, names: frozenset[Name]) -> bool:
    is_lettered = any("average" in scope.survey.uses[each] for each in names & _VARIANCES)
    return is_lettered or any(x.letter.lower() in MOMENT_WORDS or (x.letter, x.font) in _AVERAGES for x in names)


@remembered
def _reached(scope: Scope, names: frozenset[Name]) -> frozenset[Name]:
    """Through definitions, and under a moment or a probability through the laws of its variables too."""
    found = scope.closure(names)
    is_random = has_averages(scope, found) or any(name.letter in ("P", "Pr") or name.sub.isupper() for name in found)
    barred = {name.letter for name in found if name.accents == ("bar",)}
    means = {each for each in scope.samples if each.letter in barred}
    return scope.closure(found | means | names_behind(scope, found | means)) if is_random else found


@remembered
def standing(scope: Scope, names: frozenset[Name]) -> tuple[Assumption, ...]:
    """The lasting assumptions that speak of the step's own symbols and of no others."""
    reached = _reached(scope, names)
    stems = _stems(scope, reached)
    is_random = has_averages(scope, reached)
    has_densities = not is_random and any(name.letter in customs.DENSITY for name in names)

    def bears(assumption: Assumption) -> bool:
        if assumption.quality in CAVEATS:
            return False
        own = _stems(scope, scope.names_in(assumption))
        content = assumption.content
        is_law = content.quality in PROBABILISTIC if isinstance(content, Attribution) else content.sign == "sim"
        if has_densities and assumption.quality == Quality.INDEPENDENT:
            return len(own) > 1 and own <= stems
        if not is_random and (is_law or has_averages(scope, scope.names_in(assumption))):
            return assumption.place.by_directive
        if assumption.place.by_directive or not own:
            return not scope.is_stale(assumption.place)
        if scope.is_stale(assumption.place) and (function := _function_of(scope, assumption)):
            return assumption.quality != Quality.RANDOM and not reached.isdisjoint(function.relatives)
        if (
            assumption.shapes_only
            or (isinstance(content, Attribution) and not assumption.passing)
            or getattr(content, "sign", "") == "sim"
        ):
            return not own.isdisjoint(stems)
        return own <= stems and (isinstance(content, Attribution) or not assumption.passing)

    return tuple(filter(bears, scope.assumptions))


def _function_of(scope: Scope, assumption: Assumption) -> Name | None:
    """The H of "H(a, b) is symmetric". Far from there, that is no news about whatever is then called a or b."""
    match assumption.content:
        case Attribution(_, (s.Juxtaposition((head, s.Fence("(", _, arguments))),), None):
            is_call = all(map(scope.survey.mention, arguments))
            return named.name if is_call and (named := scope.survey.mention(head)) and not named.powers else None
    return None


def shaping(scope: Scope, names: frozenset[Name]) -> tuple[Assumption, ...]:
    """The statements that say how the symbols fit together."""
    return tuple(each for each in standing(scope, names) if each.shapes_only)


def has_event(node: s.Node) -> bool:
    """Whether it holds a probability such as P(X > a), which says nothing of a step that has none."""
    fences = (each for each in s.walk(node) if isinstance(each, s.Fence))
    return any(isinstance(item, s.Relation) for each in fences if each.open == "(" for item in each.items)


def with_conditions(scope: Scope, names: frozenset[Name], *, however_old: bool = False) -> tuple[Assumption, ...]:
    """The standing assumptions, and the latest equations that share a symbol with the step, with their own."""
    stems = _stems(scope, _reached(scope, names))
    plain, has_densities = standing(scope, names), any(name.letter in customs.DENSITY for name in names)
    near = [
        each
        for each in scope.assumptions
        if each not in plain
        and not isinstance(each.content, Attribution)
        and each.content.sign != "sim"
        and (has_densities or not any(map(has_event, each.nodes)))
        and (however_old or not scope.is_stale(each.place))
        and stems & _stems(scope, scope.closure(scope.names_in(each)))
    ][-_MOST_CONDITIONS:]
    wider = standing(scope, names.union(*map(scope.names_in, near)))
    return tuple(each for each in scope.assumptions if each in near or each in wider)
