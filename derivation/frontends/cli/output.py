"""Where a command's result goes, in which format, and with which exit status."""

import os
import shutil
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from derivation.errors import DerivationError
from derivation.frontends.cli.status import BUG, CLEAN, FINDING, UNUSABLE
from derivation.frontends.report.text import PLAIN, Screen
from derivation.results import Report, Verdict
from derivation.saving import replace_file

_FORMAT_OF_SUFFIX = {".json": "json", ".html": "html", ".htm": "html", ".csv": "csv", ".tex": "latex", ".py": "numpy"}


def chosen_format(arguments: Namespace) -> str:
    suggested = _FORMAT_OF_SUFFIX.get(Path(arguments.output or "").suffix.lower())
    return str(arguments.format or (suggested if suggested in arguments.formats else arguments.formats[0]))


def on_terminal(output: str | None) -> bool:
    return output is None and os.isatty(1) and os.environ.get("TERM") != "dumb"


def screen(output: str | None) -> Screen:
    if not on_terminal(output):
        return PLAIN
    return Screen(colour=not os.environ.get("NO_COLOR"), width=shutil.get_terminal_size().columns)


def exit_status(report: Report, *, strict: bool, deny_warnings: bool = False) -> int:
    if report.internal_errors or any(step.disagreement for step in report.steps):
        return BUG
    if any(file.error is not None for file in report.files):
        return UNUSABLE
    unread = any(step.verdict is Verdict.UNREAD and not step.dismissed for step in report.steps)
    return FINDING if report.findings or (strict and unread) or (deny_warnings and report.warnings) else CLEAN


def protect(inputs: Iterable[str], output: str | None) -> None:
    """Refuse to write over a file that is being read."""
    if output and os.path.realpath(output) in map(os.path.realpath, inputs):
        raise DerivationError(f"-o {output} would overwrite a file that this command reads")


def deliver(text: str, output: str | None) -> None:
    """Print the text, or replace a file by it in one step."""
    if output is None or output == "-":
        print(text, end="", flush=True)
        return
    try:
        replace_file(Path(output), text.encode(errors="backslashreplace"))
    except BrokenPipeError:
        raise
    except OSError as error:
        raise DerivationError(f"cannot write {output}: {error.strerror}") from error
