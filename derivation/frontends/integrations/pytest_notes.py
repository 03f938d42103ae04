"""The tests that `pytest --derivation` collects: the files that `derivation check` would check, with its settings."""

import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from derivation import review
from derivation.errors import DerivationError
from derivation.frontends.cli.output import exit_status
from derivation.frontends.cli.settings import find_settings
from derivation.frontends.report import text
from derivation.frontends.report.wording import Detail, warning_places
from derivation.results import Report
from derivation.syntax.notes import find_notes


class NotesWarning(UserWarning):
    """A warning about the notes, for pytest's summary of warnings."""


class NotesPlugin:
    def __init__(self, config: pytest.Config, *, strict: bool, deny_warnings: bool) -> None:
        roots = [argument.partition("::")[0] for argument in config.args]
        try:
            settings = find_settings(roots)
            notes = [root for root in roots if not root.endswith(".py")]
            found = find_notes(notes, exclude=settings.exclude, rst=settings.rst)
        except DerivationError as error:
            raise pytest.UsageError(str(error)) from error
        self.notes = {Path(path).resolve() for path in found}
        self.options = settings.options()
        self.detail = Detail(strict=strict, deny_warnings=deny_warnings or settings.deny_warnings)

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        if file_path.resolve() not in self.notes:
            return None
        return NotesFile.from_parent(parent, path=file_path, plugin=self)


def _shortened(path: Path) -> str:
    """From the working directory if it lies there. On Windows, a path on another drive has no relative form."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


class NotesFile(pytest.File):
    def __init__(self, *, plugin: NotesPlugin, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.plugin = plugin

    def collect(self) -> Iterator[pytest.Item]:
        yield NotesTest.from_parent(self, name="derivation")


class NotesTest(pytest.Item):
    parent: NotesFile

    def runtest(self) -> None:
        plugin = self.parent.plugin
        report = Report(review.check(_shortened(self.path), plugin.options))
        if exit_status(report, strict=plugin.detail.strict, deny_warnings=plugin.detail.deny_warnings):
            pytest.fail(text.render(report, plugin.detail), pytrace=False)
        for place in warning_places(report):
            message = text.render_warning(place)
            warnings.warn_explicit(message, NotesWarning, place.file.path or "", place.warning.line)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"the mathematics in {self.path.name}"
