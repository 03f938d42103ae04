"""`@frozen` is `@dataclass(frozen=True)` for the product's inner records, with mypy alone to refuse an assignment.

The standard one compiles six methods for each class, which is a tenth of a short check, and its `__init__` takes
three times as long. What users or the proof kernel hold keeps the standard one.
"""

import functools
import sys
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform, overload

__all__ = ["cached_property", "frozen"]

_Class = TypeVar("_Class", bound=type)


@overload
def frozen(kind: _Class, /) -> _Class: ...
@overload
def frozen(*, eq: bool) -> Callable[[_Class], _Class]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(kind: Any = None, /, *, eq: bool = True) -> Any:
    """With `eq=False`, a record compares and hashes as its class or a base class says."""
    if kind is None:
        return partial(frozen, eq=eq)
    kind.__doc__ = kind.__doc__ or kind.__name__  # or else one is made from its signature, slowly
    dataclass(kind, repr=False, eq=False)
    parts = attrgetter("__class__", *(each.name for each in fields(kind) if each.compare))

    def is_equal(record: object, other: object) -> Any:
        return parts(record) == parts(other) if type(other) is type(record) else NotImplemented

    if eq:
        kind.__eq__, kind.__hash__ = is_equal, lambda record: hash(parts(record))
    if kind.__repr__ is object.__repr__:
        kind.__repr__ = _shown
    return kind


if TYPE_CHECKING or sys.version_info >= (3, 12):
    from functools import cached_property
else:

    class cached_property(functools.cached_property):
        """Without the lock that Python 3.11 takes at each first reading."""

        def __get__(self, record, kind=None):
            if record is None:
                return self
            setattr(record, self.attrname, value := self.func(record))
            return value


def _shown(record: Any) -> str:
    parts = (f"{each.name}={getattr(record, each.name)!r}" for each in fields(record) if each.repr)
    return f"{type(record).__qualname__}({', '.join(parts)})"
