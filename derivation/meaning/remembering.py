"""Results that depend on a scope alone, which the many readings of one step would each work out again."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, Protocol, TypeVar, TypeVarTuple, cast

_SCOPES = 16  # that keep their results; the record of a document holds thousands


class _Identified(Protocol):
    @property
    def identity(self) -> object: ...


_Scope = TypeVar("_Scope", bound=_Identified)
_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")


@lru_cache(maxsize=_SCOPES)
def _results_in(identity: object) -> dict[Hashable, Any]:
    return {}


def remembered(work: Callable[[_Scope, *_Arguments], _Result]) -> Callable[[_Scope, *_Arguments], _Result]:
    """Nodes are equal wherever they stand, so the result must not be asked for a position. Nor may it be changed."""

    @wraps(work)
    def known(scope: _Scope, *arguments: *_Arguments) -> _Result:
        results, key = _results_in(scope.identity), (work, *arguments)
        if (result := results.get(key, results)) is results:
            result = results[key] = work(scope, *arguments)
        return cast(_Result, result)

    return known
