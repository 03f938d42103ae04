"""When what prose has said stops holding: it is denied or contradicted, or its symbol is introduced anew.

Where that is plain, it is dropped. Where the author may still mean it, it lapses: it then passes no step,
but spares one that needs it.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

from derivation.meaning import learning
from derivation.meaning.names import ZERO, Name
from derivation.meaning.records import Assumption, Attribution, Statement
from derivation.meaning.scope import Scope, Unsupposed
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Attribute, Cues, Ending, Introduction, Quality, Reach, Supposition

Q = Quality

_WELL_KNOWN = ("I", "e", "pi", "E", "Var")
_NOUNS = frozenset((Q.SCALAR, Q.VECTOR, Q.ROW_VECTOR, Q.MATRIX, Q.SQUARE))
_POSITIVE = (Q.DEFINITE, Q.SEMIDEFINITE, Q.COVARIANCE)
_NEGATIVE = (Q.NEGATIVE_DEFINITE, Q.NEGATIVE_SEMIDEFINITE)
_SYMMETRIC = (Q.SYMMETRIC, Q.DIAGONAL, *_POSITIVE, *_NEGATIVE)
_STRONGER: dict[Quality, tuple[Quality, ...]] = {
    Q.SYMMETRIC: _SYMMETRIC,
    Q.INVERTIBLE: (Q.DEFINITE, Q.NEGATIVE_DEFINITE, Q.ORTHOGONAL, Q.FULL_RANK),
    Q.FULL_RANK: (Q.FULL_COLUMN_RANK, Q.FULL_ROW_RANK, Q.INVERTIBLE),
    Q.SEMIDEFINITE: _POSITIVE,
    Q.ORTHOGONAL: (Q.ORTHONORMAL,),
    Q.UNCORRELATED: (Q.INDEPENDENT,),
}
_SAID_BY_EQUATIONS = (Q.SYMMETRIC, Q.ORTHOGONAL, Q.IDEMPOTENT, Q.UNIT, Q.ZERO_MEAN, Q.POSITIVE)
_OF_ONE_MEANING = (Q.FIXED, Q.CONSTANT, Q.DEPENDENT, Q.DESCRIBED, Q.RECTANGULAR, Q.WIDE, Q.ARBITRARY, Q.NORMALISING)
_AGAINST = {Q.POSITIVE: ("<", "<=", "="), Q.NEGATIVE: (">", ">=", "="), Q.NONZERO: ("=",)}  # in a comparison with zero
_RIVALS = (
    (_SYMMETRIC, (Q.SKEW,)),
    (_POSITIVE, _NEGATIVE),
    ((Q.POSITIVE, Q.NONNEGATIVE), (Q.NEGATIVE,)),
    ((Q.SINGULAR,), (Q.INVERTIBLE, *_STRONGER[Q.INVERTIBLE])),
)


def introduced(scope: Scope, subject: s.Node, cues: Cues, *, is_declaration: bool) -> Scope:
    """After "let A be a matrix". With no noun, as in "let A be invertible", it is a new A only in a new section.

    "Now let A be invertible" ends what was said of one case, and what made A invertible already.
    """
    has_noun = is_declaration or any(each.quality in _NOUNS for each in cues.attributes)
    scope = reduce(_after_ending, cues.endings, scope)
    if cues.introduction is Introduction.OTHER:
        names = (named.name for named in learning.subjects_of(subject, scope))
        return _without(reduce(Scope.undefining, names, scope), _conditions_on(scope, subject), surely=False)
    if cues.introduction in (Introduction.INSTEAD, Introduction.ONLY):
        passage, is_only = scope.place.passage, cues.introduction is Introduction.ONLY
        scope = _ended(scope, subject, lambda each: each.place.passage < passage and each.place.is_example, surely=True)
        implying = {stronger for each in cues.attributes for stronger in _STRONGER.get(each.quality, ())}
        implying -= {each.quality for each in cues.attributes}

        def is_replaced(each: Assumption) -> bool:
            is_seen = each.quality is None and not each.is_stated  # an equation that held of the old one
            return each.place.passage < passage and (
                is_only or is_seen or not cues.attributes or each.quality in implying
            )

        scope = _ended(scope, subject, is_replaced, surely=is_only)
        if all(each.quality in (Q.OBSCURE, Q.DESCRIBED) for each in cues.attributes):
            scope = _without_law(scope, subject)
        if has_noun:  # another thing under the old name
            scope = _without(scope, _conditions_on(scope, subject), surely=False)
    if cues.introduction is Introduction.GENERAL and not has_noun:
        scope = _ended(scope, subject, lambda each: each.place.passage < scope.place.passage, surely=False)
    if cues.introduction is Introduction.GENERAL:
        scope = _without(scope, _conditions_on(scope, subject), surely=False)
        brought_in = (named.name for named in learning.subjects_of(subject, scope))
        scope = scope.marking((name for name in brought_in if name in scope.definitions), Q.GENERAL)
    if cues.introduction is None or not (has_noun or cues.attributes):
        return scope
    is_general = has_noun and cues.introduction is Introduction.GENERAL

    def is_earlier(each: Assumption) -> bool:
        return is_general or (_is_old(each, scope) if has_noun else each.place.section < scope.place.section)

    for name in (named.name for named in learning.subjects_of(subject, scope) if has_noun):
        scope = _without_old_values(_without_old_traits(scope, name), name)
        definition = scope.definitions.get(name, ())[:1]
        if any(scope.is_stale(each.place) and not scope.survey.names(each.body) for each in definition):
            scope = scope.undefining(name)  # the numbers of an earlier example
    return _ended(scope, subject, is_earlier, surely=is_general)


def _conditions_on(scope: Scope, subject: s.Node) -> list[Assumption]:
    """The earlier equations that tie it to other names, such as A x = 0, which "for every x" does not obey."""
    names = {named.name for named in learning.subjects_of(subject, scope)}
    return [
        each
        for each in scope.assumptions
        if _is_condition(each)
        and not (each.place.by_directive or each.shapes_only or names.isdisjoint(scope.names_in(each)))
        and each.place.passage < scope.place.passage
    ]


def _without_law(scope: Scope, subject: s.Node) -> Scope:
    """Without the law that earlier notes gave it, and the density that came with that."""
    earlier = (x for x in scope.assumptions if x.place.passage < scope.place.passage and not x.place.by_directive)
    laws = [each for each in earlier if getattr(each.content, "sign", "") == "sim" and each.nodes[0] == subject]
    places = {each.place.span for each in laws}
    densities = [x for x, found in scope.definitions.items() if x.font == "density" and found[0].place.span in places]
    return _without(reduce(Scope.undefining, densities, scope), laws, surely=False)


def _without_old_values(scope: Scope, name: Name) -> Scope:
    old = (each for each in scope.values if each.head and each.place.paragraph < scope.place.paragraph)
    ended = [each for each in old if each.head and name in scope.survey.names(each.head)]
    return replace(scope, values=tuple(each for each in scope.values if each not in ended))


def _without_old_traits(scope: Scope, name: Name) -> Scope:
    old = [
        quality for quality, said in scope.traits.get(name, {}).items() if said.place.paragraph < scope.place.paragraph
    ]
    return scope.unmarking((name,), *(quality for quality in old if quality in _OF_ONE_MEANING))


def denied(scope: Scope, subject: s.Node, attribute: Attribute) -> Scope:
    qualities, surely = _implying(attribute.quality), attribute.is_certain and not attribute.hedged
    names = [named.name for named in learning.subjects_of(subject, scope)]
    scope = _ended(scope, subject, lambda each: each.quality in qualities, surely=surely)
    if attribute.quality in _SAID_BY_EQUATIONS:
        passage = scope.place.passage
        scope = _ended(scope, subject, lambda each: each.quality is None and each.place.passage < passage, surely=False)
    if attribute.quality is Q.COMMUTING:
        return learning.expect(scope, subject, "matrix")
    if attribute.quality is Q.SQUARE:
        return scope.marking(names, Q.RECTANGULAR, is_certain=False)
    is_whole = attribute.quality is not Q.DEPENDENT  # "does not depend on x" leaves what else it depends on
    return scope.unmarking(names, attribute.quality) if is_whole else scope


def _implying(quality: Quality) -> tuple[Quality, ...]:
    return quality, *_STRONGER.get(quality, ())


def _after_ending(scope: Scope, ending: Ending) -> Scope:
    said = [each for each in scope.assumptions if not (each.place.by_directive or each.shapes_only)]
    qualities = {stronger for quality in ending.qualities for stronger in _implying(quality)}
    if qualities:
        is_equation = not qualities.isdisjoint(_SAID_BY_EQUATIONS)
        unsure = [each for each in said if is_equation and _is_property(each, scope)]
        scope = _without(scope, unsure, surely=False)
        said = [each for each in said if each.quality in qualities]
    stated = [each for each in said if each.quality or each.is_stated]
    ended = {
        Reach.ALL: said,
        Reach.RECENT: [each for each in said if not scope.is_stale(each.place)],
        Reach.LATEST: [each for each in stated if each.place.line == stated[-1].place.line],
        Reach.CONDITIONS: [each for each in said if _is_condition(each) and _is_near(each, scope)],
        Reach.SUPPOSED: [each for each in said if each.place.is_temporary],
        Reach.TEMPORARY: [each for each in said if each.place.is_temporary and each.quality not in ending.spared],
        Reach.LAST_SECTION: [each for each in said if each.place.section == scope.place.section - 1],
    }[ending.reach]
    if (
        ending.reach is Reach.LATEST
        and not ending.surely
        and any(getattr(x.content, "sign", "") == "sim" for x in ended)
    ):
        return scope  # "this is not so" seldom takes back the law of a variable
    if ending.reach in (Reach.LATEST, Reach.SUPPOSED):
        scope = reduce(Scope.undefining, _special_values(scope, ending.reach), scope)
    if ending.reach is Reach.SUPPOSED and ending.surely:
        kept = (x for x in scope.lapsed if not x.place.is_temporary or (qualities and x.quality not in qualities))
        scope = replace(scope, lapsed=tuple(kept))
    return _without(scope, ended, surely=ending.surely)


def _is_condition(assumption: Assumption) -> bool:
    return isinstance(assumption.content, Statement) and assumption.content.sign == "="


def _is_near(assumption: Assumption, scope: Scope) -> bool:
    return scope.place.paragraph - assumption.place.paragraph <= 1


def _special_values(scope: Scope, reach: Reach) -> list[Name]:
    """The names that were just set to zero or to the identity, as in "in Euclidean space M = I"."""
    return [
        name
        for name, (newest, *_) in scope.definitions.items()
        if newest.body in (ZERO, s.Symbol("I"))
        and not (newest.indices or newest.place.by_directive)
        and (
            newest.place.is_example if reach is Reach.SUPPOSED else scope.place.paragraph - newest.place.paragraph <= 1
        )
    ]


def _is_property(assumption: Assumption, scope: Scope) -> bool:
    """Whether it is an equation in one name, such as A^T A = I."""
    return assumption.quality is None and len({name for name in scope.names_in(assumption) if name.letter != "I"}) == 1


def _without(scope: Scope, ended: Sequence[Assumption], *, surely: bool) -> Scope:
    if not ended:
        return scope
    ended = scope.with_consequences(ended)
    kept = tuple(each for each in scope.assumptions if each not in ended)
    return replace(scope, assumptions=kept, lapsed=scope.lapsed if surely else (*scope.lapsed, *ended))


def contradicted(scope: Scope, subject: s.Node, attribute: Attribute) -> Scope:
    rivals = [
        each for pair in _RIVALS for own, other in (pair, pair[::-1]) if attribute.quality in own for each in other
    ]
    signs = _AGAINST.get(attribute.quality, ())

    def is_rival(each: Assumption) -> bool:
        return each.quality in rivals or (
            isinstance(each.content, Statement) and each.content.sign in signs and each.content.rhs == ZERO
        )

    for named in learning.subjects_of(subject, scope) if "=" in signs else ():
        if any(each.body == ZERO and not each.place.by_directive for each in scope.definitions.get(named.name, ())):
            scope = scope.undefining(named.name)
    return _ended(scope, subject, is_rival, surely=not attribute.hedged)


def after_words(scope: Scope, cues: Cues) -> Scope:
    """Words such as "in general" end suppositions. "A contradiction" ends all that was said since the latest.

    It need not refute all of that, so an adjective only lapses, as does whatever was not supposed for its sake.
    """
    scope = scope if cues.is_connecting else scope.in_next_passage()
    scope = reduce(_after_ending, cues.endings, scope)
    if any(each.quality is Q.FIXED and not each.negated for each in cues.attributes):
        scope = _with_latest_fixed(scope)
    earlier = scope.supposing if scope.supposing and scope.supposing.section == scope.place.section else None
    if cues.supposition is Supposition.REFUTED and earlier:
        kept = tuple(each for each in scope.assumptions if each in earlier.assumptions or each.place.by_directive)
        own = {name: found for name, found in scope.definitions.items() if found[0].place.by_directive}
        unsure = (each for each in scope.assumptions if each not in kept and (each.quality or not earlier.is_firm))
        definitions, lapsed = {**earlier.definitions, **own}, (*scope.lapsed, *unsure)
        return replace(scope, assumptions=kept, lapsed=lapsed, definitions=definitions, supposing=None)
    is_firm = cues.supposition is Supposition.TO_BE_REFUTED
    if is_firm or (cues.supposition is Supposition.MADE and not (earlier and earlier.is_firm)):
        return replace(scope, supposing=Unsupposed(scope.assumptions, scope.definitions, scope.place.section, is_firm))
    return scope


def _with_latest_fixed(scope: Scope) -> Scope:
    """ "With these weights held fixed" names no symbol, and most likely means the one that was defined last."""
    recent = [
        found[0] for found in scope.definitions.values() if not (scope.is_stale(found[0].place) or found[0].parameters)
    ]
    latest = max(recent, key=lambda each: (each.place.passage, each.place.span), default=None)
    return scope.marking((latest.name,), Q.FIXED, is_certain=False) if latest else scope


def _ended(scope: Scope, subject: s.Node, ends: Callable[[Assumption], bool], *, surely: bool) -> Scope:
    names = {named.name for named in learning.subjects_of(subject, scope)}

    def is_ended(each: Assumption) -> bool:
        return (
            not (each.place.by_directive or each.shapes_only) and ends(each) and _describes(each, subject, names, scope)
        )

    ended = scope.with_consequences(filter(is_ended, scope.assumptions))
    lapsed = tuple(each for each in scope.lapsed if not is_ended(each)) if surely else (*scope.lapsed, *ended)
    if not ended and lapsed == scope.lapsed:
        return scope
    return replace(scope, assumptions=tuple(each for each in scope.assumptions if each not in ended), lapsed=lapsed)


def _describes(assumption: Assumption, subject: s.Node, names: set[Name], scope: Scope) -> bool:
    """Whether it is an adjective of the subject, or a relation in it alone, such as A^T A = I."""
    if isinstance(assumption.content, Attribution):
        subjects = {named.name for node in assumption.nodes for named in learning.subjects_of(node, scope)}
        return subject in assumption.nodes or not names.isdisjoint(subjects)
    own = {name for name in scope.names_in(assumption) if name in names or name.letter not in _WELL_KNOWN}
    return assumption.content.sign != "sim" and bool(own) and own <= names


def _is_old(assumption: Assumption, scope: Scope) -> bool:
    return (assumption.place.paragraph, assumption.place.line) != (scope.place.paragraph, scope.place.line)
