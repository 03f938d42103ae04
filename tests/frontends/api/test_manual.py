"""docs/python.md is true."""

import doctest
from pathlib import Path

MANUAL = Path(__file__).parents[3] / "docs" / "python.md"


def test_every_example_gives_what_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert failed == 0
    assert attempted > 20
