"""`make accuracy`, on a repository that the test makes."""

import subprocess

from tests.accuracy import run

NOTES = r"""Let $A, B \in \mathbb{R}^{n \times n}$ and $a, b \in \mathbb{R}$.

$$(a + b)^2 = a^2 + 2 a b + b^2$$

$$(A B)^T = A^T B^T$$
"""


def test_it_clones_checks_labels_and_plants(folder, capsys, tmp_path):
    folder("author/notes/page.md", NOTES)
    git = ["git", "-C", "author/notes", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for words in (["init", "--quiet"], ["add", "."], ["commit", "--quiet", "--message", "Add a page"]):
        subprocess.run([*git, *words], check=True)
    address = (tmp_path / "author/notes").as_uri()
    folder("documents.tsv", f"id\trepository\tcommit\tpath\npage\t{address}\tHEAD\tpage.md\n")
    folder("labels.tsv", "id\tcell\tline\treal\npage\t\t5\tyes\n")
    run.main(["--documents", "documents.tsv", "--labels", "labels.tsv"])
    out = capsys.readouterr().out
    assert "findings: 1, real: 1, unlabelled: 0" in out
    assert "planted slips: 1: 1 finding, 0 warning, 0 passed" in out
