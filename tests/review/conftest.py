from dataclasses import replace
from pathlib import Path

import pytest

from derivation import review
from derivation.review.request import edition
from derivation.review.rounds import Review
from derivation.rules import Options


@pytest.fixture
def reviewed(folder):
    """Writes notes.md, answers for all of it with these entries, and gives the report of a check and what is open."""

    def run(notes, entries, name="notes.md"):
        opened = Review(folder(name, notes), Options())
        answered = opened.answer(f"review {edition(opened.notes.index)} lines 1-9999\n{entries}\nend\n", "a test")
        (report,) = review.check(name, Options())
        assert report == replace(answered.judged.reports[0], symbols=())
        assert Path(name).read_text() == notes
        return report, answered.follow_up or ""

    return run
