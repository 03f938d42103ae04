"""`derivation check`."""

import os
import sys
from argparse import Namespace
from dataclasses import replace

from derivation.errors import DerivationError, explain, is_internal
from derivation.frontends.cli import output, watch
from derivation.frontends.cli.batch import check_all, gather
from derivation.frontends.cli.settings import Settings, find_settings
from derivation.frontends.report import github, json, text
from derivation.frontends.report.wording import Detail
from derivation.results import FileReport, Report
from derivation.review import companion_path
from derivation.rules import Options, check_text
from derivation.syntax.notes import find_notes, load_macros
from derivation.syntax.notes.limits import NOTEBOOK_BYTES, TEXT_BYTES

_STDIN = "-"
_STDIN_NAME = "<stdin>"
_CLEAR_SCREEN = "\x1b[H\x1b[2J"


def obey(arguments: Namespace) -> int:
    roots = [path for path in arguments.paths if path != _STDIN]
    settings = find_settings(roots)
    options = chosen_options(arguments, settings)

    def find() -> tuple[str, ...]:
        return find_notes(roots, exclude=(*settings.exclude, *arguments.exclude), rst=settings.rst)

    if arguments.watch:
        if _STDIN in arguments.paths:
            raise DerivationError("--watch needs files; it cannot watch standard input")
        for report in watch.reports(roots, find, options):
            if output.on_terminal(arguments.output):
                print(_CLEAR_SCREEN, end="")
            _show(report, arguments, options)
    report = gather(check_all(find(), options, jobs=arguments.jobs))
    if _STDIN in arguments.paths:
        report = replace(report, files=(_check_stdin(arguments.stdin_kind, options), *report.files))
    _show(report, arguments, options)
    return output.exit_status(report, strict=arguments.strict, deny_warnings=arguments.deny_warnings)


def chosen_options(arguments: Namespace, settings: Settings) -> Options:
    """The flags, and the settings where no flag speaks."""
    arguments.deny_warnings |= settings.deny_warnings
    for_page = output.chosen_format(arguments) == "html"
    options = Options(
        seed=arguments.seed,
        macros=(*settings.macros, *arguments.macros),
        layout=arguments.layout or settings.layout,
        matrix_norm=arguments.matrix_norm or settings.matrix_norm,
        passages=for_page,
        proofs=for_page or arguments.explain,
    )
    load_macros(options.macros)  # a faulty file of macros is one error, not one for each file of notes
    return options


def _check_stdin(kind: str, options: Options) -> FileReport:
    limit = NOTEBOOK_BYTES if kind == "notebook" else TEXT_BYTES
    content = sys.stdin.buffer.read(limit + 1) if sys.stdin else b""
    if len(content) > limit:
        return FileReport(_STDIN_NAME, error=f"standard input is larger than the limit of {limit // 10**6} MB")
    try:
        return check_text(content.decode(), kind=kind, path=_STDIN_NAME, options=options)
    except UnicodeDecodeError:
        return FileReport(_STDIN_NAME, error="standard input is not UTF-8 text")
    except Exception as error:
        return FileReport(_STDIN_NAME, error=explain(error), internal_error=is_internal(error))


def _show(report: Report, arguments: Namespace, options: Options) -> None:
    paths = [file.path for file in report.files if file.path]
    output.protect([*options.macros, *paths, *map(companion_path, paths)], arguments.output)
    detail = Detail(
        steps=arguments.verbose or arguments.explain,
        strict=arguments.strict,
        proofs=arguments.explain,
        code=arguments.numpy,
        deny_warnings=arguments.deny_warnings,
    )
    match output.chosen_format(arguments):
        case "json":
            page = json.render(report, detail)
        case "github":
            report = github.from_root(report, os.environ.get("GITHUB_WORKSPACE"))
            page = github.render(report, detail)
            if job_summary := os.environ.get("GITHUB_STEP_SUMMARY"):
                with open(job_summary, "a", encoding="utf-8", errors="backslashreplace") as file:
                    file.write(github.job_summary(report, detail))
        case "html":
            from derivation.frontends.report import html

            page = html.render(report, detail)
        case _:
            page = text.render(report, detail, output.screen(arguments.output))
    output.deliver(page, arguments.output)
