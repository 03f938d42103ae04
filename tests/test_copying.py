"""The quick copy of a record is the one that the standard library makes."""

from dataclasses import dataclass
from functools import cached_property

import pytest

from derivation.copying import replace
from derivation.frozen import frozen


@pytest.fixture(params=[frozen, dataclass(frozen=True)])
def box_of(request):
    @request.param
    class Box:
        width: int
        height: int = 1

        @cached_property
        def area(self):
            return self.width * self.height

    return Box


def test_a_copy_leaves_the_original_and_its_cached_values_behind(box_of):
    box = box_of(2, 3)
    assert box.area == 6
    taller = replace(box, height=5)
    assert (taller, taller.area, box) == (box_of(2, 5), 10, box_of(2, 3))


def test_an_unknown_field_is_refused(box_of):
    with pytest.raises(TypeError, match="depth"):
        replace(box_of(2), depth=4)
