"""A quicker `dataclasses.replace`, for the frozen records that are copied at every step of a document."""

from dataclasses import fields, is_dataclass
from functools import cache
from typing import TYPE_CHECKING

__all__ = ["field_names", "replace"]


@cache
def field_names(kind: type) -> frozenset[str]:
    """There are none unless it is a dataclass."""
    return frozenset(each.name for each in fields(kind)) if is_dataclass(kind) else frozenset()


if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(record, /, **changes):
        """Only for a class with no slots and no `__post_init__`. What a cached property has stored is left behind."""
        names, parts = field_names(type(record)), vars(record) | changes
        if len(parts) != len(names):
            if not changes.keys() <= names:
                raise TypeError(f"{type(record).__name__} has no field {min(changes.keys() - names)}")
            parts = {name: part for name, part in parts.items() if name in names}
        copy = object.__new__(type(record))
        object.__setattr__(copy, "__dict__", parts)
        return copy
