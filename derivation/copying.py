"""A quicker `dataclasses.replace`, for the frozen records that are copied at every step of a document."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any

__all__ = ["replace"]


@cache
def _layout(kind: Any) -> tuple[frozenset[str], Callable[[Any], tuple[object, ...]] | None]:
    """The names of its fields, and what gives their values as arguments, if it is quick to make from those."""
    names = [each.name for each in fields(kind)]
    is_quick = len(names) > 1 and list(kind.__match_args__) == names and not kind.__dataclass_params__.frozen
    return frozenset(names), attrgetter(*names) if is_quick else None


if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(record, /, **changes):
        """Only for a class with no slots and no `__post_init__`. What a cached property has stored is left behind."""
        names, arguments = _layout(kind := type(record))
        if not names.issuperset(changes):
            raise TypeError(f"{kind.__name__} has no field {min(changes.keys() - names)}")
        if arguments:
            copy = kind(*arguments(record))
            for name, part in changes.items():
                setattr(copy, name, part)
            return copy
        parts, copy = vars(record) | changes, object.__new__(kind)
        if len(parts) > len(names):
            parts = {name: part for name, part in parts.items() if name in names}
        object.__setattr__(copy, "__dict__", parts)
        return copy
