import pytest

from derivation.errors import DerivationError
from derivation.frontends.cli.settings import Settings, find_settings
from derivation.syntax.notes import find_notes


def test_paths_are_relative_to_the_table_nearest_the_notes(folder, tmp_path):
    folder("pyproject.toml", '[tool.derivation]\nlayout = "columns"')
    folder("book/pyproject.toml", '\ufeff[tool.derivation]\r\nmacros = ["m.tex"]\r\nlayout = "rows"')
    folder("book/part/pyproject.toml", "[tool.other]")
    assert find_settings(["book/part/a.md"]) == Settings(macros=(str(tmp_path / "book/m.tex"),), layout="rows")
    assert find_settings(["book/a.md", "b.md"]) == find_settings([]) == Settings(layout="columns")


def test_an_excluded_name_matches_at_any_depth_and_a_path_only_where_it_is(folder):
    folder("pyproject.toml", '[tool.derivation]\nexclude = ["drafts", "old/a.md"]')
    for name in ("drafts/a.md", "notes/drafts/a.md", "old/a.md", "notes/old/a.md"):
        folder(name, "")
    assert find_notes(["."], exclude=find_settings([]).exclude) == ("notes/old/a.md",)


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
