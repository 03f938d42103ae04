from functools import cache

import pytest

from derivation.courses import COURSES, derive


@pytest.fixture(params=list(COURSES))
def course(request):
    """The handout of each course, computed once."""
    return _derived(request.param)


_derived = cache(derive)
