"""The author's macros, as an immutable table."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType


@dataclass(frozen=True)
class Macro:
    body: str
    arguments: int = 0
    default: str | None = None  # of the first argument, if that is optional


Macros = Mapping[str, Macro]  # by name, with its backslash
NO_MACROS: Macros = MappingProxyType({})
