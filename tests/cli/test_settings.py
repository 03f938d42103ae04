import pytest

from derivation.cli.settings import Settings, find_settings
from derivation.errors import DerivationError


def test_paths_are_relative_to_the_table_nearest_the_notes(folder, tmp_path):
    folder("pyproject.toml", '[tool.derivation]\nlayout = "columns"')
    folder("book/pyproject.toml", '\ufeff[tool.derivation]\r\nmacros = ["m.tex"]\r\nlayout = "rows"')
    folder("book/part/pyproject.toml", "[tool.other]")
    assert find_settings(["book/part/a.md"]) == Settings(macros=(str(tmp_path / "book/m.tex"),), layout="rows")
    assert find_settings(["book/a.md", "b.md"]) == find_settings([]) == Settings(layout="columns")


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("[tool.derivation]\nmacro = []", "unknown key 'macro'; the keys are macros, exclude, layout, matrix-norm"),
        ("[tool.derivation]\nexclude = 'drafts'", "exclude must be a list of strings"),
        ("[tool.derivation]\nlayout = 'row'", "layout must be 'columns' or 'rows', not 'row'"),
        ("[tool]\nderivation = 1", "must be a table"),
        ("[tool.derivation", "is not valid TOML"),
        (b"# \xff", "is not valid TOML"),
    ],
)
def test_a_faulty_table_names_its_file_and_its_fault(folder, content, complaint):
    folder("pyproject.toml", content)
    with pytest.raises(DerivationError, match=f"pyproject.toml.*{complaint}"):
        find_settings([])
