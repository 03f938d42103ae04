"""The quick copy of a record is the one that the standard library makes."""

from dataclasses import dataclass
from functools import cached_property

import pytest

from derivation.copying import replace


@dataclass(frozen=True)
class Box:
    width: int
    height: int = 1

    @cached_property
    def area(self):
        return self.width * self.height


def test_a_copy_leaves_the_original_and_its_cached_values_behind():
    box = Box(2, 3)
    assert box.area == 6
    taller = replace(box, height=5)
    assert (taller, taller.area, box) == (Box(2, 5), 10, Box(2, 3))


def test_an_unknown_field_is_refused():
    with pytest.raises(TypeError, match="depth"):
        replace(Box(2), depth=4)
