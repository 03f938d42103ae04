"""What differs on Windows and macOS, as far as Linux can show it."""

import concurrent.futures
import ntpath
import subprocess
import sys
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest
from cli_samples import DECLARATIONS

from derivation.frontends.cli import batch, settings
from derivation.rules import Options
from derivation.syntax.notes import folders

_STARTED_BY = "import multiprocessing as m; m.set_start_method({!r}); from derivation.frontends.cli import run; run()"


@pytest.fixture
def windows(monkeypatch):
    for module in (settings, folders):
        monkeypatch.setattr(module, "os", SimpleNamespace(path=ntpath, getcwd=lambda: "C:\\work"))


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_a_parallel_check_is_quiet_under_any_start_method(folder, method):
    folder("answer.md", DECLARATIONS + "$$C = (A B)^T$$")
    for name, formula in {"a": "B^T A^T", "b": "A^T B^T"}.items():
        folder(f"{name}.md", f"$$C = {formula}$$")
    argv = [sys.executable, "-c", _STARTED_BY.format(method), "check", ".", "-j", "2", "--context", "answer.md"]
    run = subprocess.run([*argv, "--format", "csv"], capture_output=True, text=True, timeout=300)
    assert ([row[:10] for row in run.stdout.splitlines()[1:]], run.stderr) == (["a.md,right", "b.md,wrong"], "")


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    def pool(workers, *_, **__):
        raise LookupError(workers)

    monkeypatch.setattr(batch, "sys", SimpleNamespace(platform="win32", stderr=sys.stderr))
    monkeypatch.setattr(concurrent.futures, "ProcessPoolExecutor", pool)
    with pytest.raises(LookupError, match=r"^61$"):
        batch.check_all([f"{number}.md" for number in range(99)], Options(), jobs=96)


@pytest.mark.parametrize(
    "pattern", ["drafts", "Drafts\\", "notes/drafts", "notes\\*\\a.md", "**/a.md", "notes/**/drafts/"]
)
def test_a_pattern_excludes_a_windows_path(windows, pattern):
    anchored = settings._anchored(pattern, PureWindowsPath("D:/book [2]"), is_pattern=True)
    assert folders.is_excluded("d:\\Book [2]\\notes\\drafts\\a.md", [anchored])
    assert not folders.is_excluded("C:\\book [2]\\notes\\drafts\\a.md", [anchored])
    assert folders.is_excluded("C:\\work\\notes\\drafts\\a.md", [pattern])
    assert not folders.is_excluded("C:\\work\\notes\\b.md", [pattern])


def test_settings_are_sought_on_the_first_of_two_drives(windows):
    assert settings._common_folder(["D:\\book\\a.md", "C:\\b.md", "d:/book/part/c.md"]) == "D:\\book"
