import os
from pathlib import Path

import pytest

from derivation.errors import DerivationError
from derivation.frontends.cli.output import deliver, exit_status
from derivation.results import FileReport, Report, Step, Verdict


def file_with(verdict, **fields):
    return FileReport("a.md", (Step("a", "=", "b", verdict, "", **fields),))


UNREADABLE = FileReport("b.md", error="gone")


@pytest.mark.parametrize(
    ("files", "lenient", "strict"),
    [
        ([file_with(Verdict.PROVED), file_with(Verdict.TESTED), file_with(Verdict.GIVEN)], 0, 0),
        ([file_with(Verdict.UNREAD)], 0, 1),
        ([file_with(Verdict.CONDITIONAL)], 1, 1),
        ([file_with(Verdict.ILL_SHAPED)], 1, 1),
        ([file_with(Verdict.REFUTED), UNREADABLE], 2, 2),
        ([file_with(Verdict.UNREAD, disagreement=True), UNREADABLE], 3, 3),
    ],
)
def test_exit_status(files, lenient, strict):
    report = Report(tuple(files))
    assert (exit_status(report, strict=False), exit_status(report, strict=True)) == (lenient, strict)


def test_a_file_is_replaced_through_its_link_and_keeps_its_mode(folder):
    real = Path(folder("real.md", "old"))
    real.chmod(0o640)
    Path("link.md").symlink_to(real)
    deliver("新", "link.md")
    assert (real.read_text(encoding="utf-8"), real.stat().st_mode & 0o777) == ("新", 0o640)
    assert sorted(path.name for path in Path().iterdir()) == ["link.md", "real.md"]


@pytest.mark.parametrize(
    ("fault", "raised"),
    [(OSError(28, "No space left on device"), DerivationError), (KeyboardInterrupt, KeyboardInterrupt)],
)
def test_a_write_that_stops_half_way_leaves_the_old_file_and_nothing_else(folder, monkeypatch, fault, raised):
    def write_half(path, content):
        with path.open("wb") as file:
            file.write(content[:1])
        raise fault

    old = Path(folder("out.md", "old"))
    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(raised):
        deliver("new", "out.md")
    assert (old.read_text(), list(Path().iterdir())) == ("old", [old])


def test_a_pipe_is_written_to_and_not_replaced(folder):
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    deliver("text", "pipe")
    assert (os.read(reader, 10), Path("pipe").is_fifo()) == (b"text", True)
    os.close(reader)


@pytest.mark.parametrize(("target", "cause"), [("missing/out.md", "No such file"), (".", "Is a directory")])
def test_a_place_that_cannot_be_written_is_named(folder, target, cause):
    with pytest.raises(DerivationError, match=f"cannot write {target}: {cause}"):
        deliver("text", target)
