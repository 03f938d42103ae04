from dataclasses import replace
from functools import cache

import pytest

from derivation.courses import COURSES, derive
from derivation.terms.typeset import Notation

STYLES = {
    "plain": {},
    "chinese": {"language": "zh", "notation": Notation(bold=True, transpose="top")},
    "rows": {"detail": "main", "notation": Notation(transpose="mathsf", layout="rows")},
}


@cache
def _handout(name, style):
    return derive(name) if style == "plain" else replace(_handout(name, "plain"), **STYLES[style])


@pytest.fixture(scope="session")
def handout():
    """Gives the handout of a course in one of STYLES. Each is computed and judged only once."""
    return lambda name, style="plain": _handout(name, style)


@pytest.fixture(params=list(COURSES))
def course(request):
    return request.param
