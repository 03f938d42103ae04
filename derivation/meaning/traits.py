"""What it does to the scope that a symbol is said to be fixed, random, dependent or a function."""

from dataclasses import replace

from derivation.meaning.learning import subjects_of
from derivation.meaning.records import Assumption, Attribution
from derivation.meaning.scope import Scope
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.prose.cues import Quality

_ENDS = {
    Quality.FIXED: (Quality.DEPENDENT, Quality.NORMALISING),
    Quality.BY_COLUMNS: (Quality.BY_ROWS,),
    Quality.BY_ROWS: (Quality.BY_COLUMNS,),
    Quality.RANDOM: (Quality.CONSTANT, Quality.FIXED),
    Quality.DEPENDENT: (Quality.CONSTANT, Quality.FIXED),
}


def said(
    scope: Scope, subject: s.Node, quality: Quality, on: tuple[s.Node, ...] = (), *, is_certain: bool = True
) -> Scope:
    """The newest word on a symbol ends the earlier ones that it contradicts."""
    names = [named.name for named in subjects_of(subject, scope)]
    if quality is Quality.RANDOM:
        return assumed(scope.unmarking(names, *_ENDS[quality]), subject, quality)
    if quality is Quality.FIXED and scope.place.by_directive:
        kept = (each for each in scope.assumptions if each.content != Attribution(Quality.RANDOM, (subject,)))
        scope = replace(scope, assumptions=tuple(kept))
    on = (subject,) if quality is Quality.RECTANGULAR else on
    scope = scope.unmarking(names, *_ENDS.get(quality, ())) if is_certain else scope
    for name in names:
        earlier = scope.recent_trait(name, quality)
        sources = tuple(dict.fromkeys((*(earlier.on if earlier else ()), *on)))
        scope = scope.marking((name,), quality, sources, is_certain=is_certain or bool(earlier and earlier.is_certain))
    return scope


def assumed(scope: Scope, subject: s.Node, quality: Quality) -> Scope:
    return scope.assuming(Assumption(Attribution(quality, (subject,)), f"{unparse(subject)}: {quality}", scope.place))
