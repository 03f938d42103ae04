import re
from importlib import import_module
from pathlib import Path


def test_the_page_of_limits_gives_the_values_in_force():
    page = (Path(__file__).parents[3] / "docs/limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"\| ([\d,]+) \| `([\w.]+)\.(\w+)` \|", page)
    assert len(rows) > 10
    for stated, package, constant in rows:
        assert f"{getattr(import_module(f'derivation.{package}.limits'), constant):,}" == stated, constant
