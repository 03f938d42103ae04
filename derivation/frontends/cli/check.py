"""`derivation check`."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace

from derivation.errors import DerivationError, explain, is_internal
from derivation.frontends.cli import output, watch
from derivation.frontends.cli.accept import accepted
from derivation.frontends.cli.batch import check_all, gather
from derivation.frontends.cli.fix import Drafts
from derivation.frontends.cli.settings import Settings, find_settings
from derivation.frontends.report import github, json, table, text
from derivation.frontends.report.snippet import printable
from derivation.frontends.report.wording import Detail, counted
from derivation.results import FileReport, Report
from derivation.review import companion_path, read_context
from derivation.rules import Options, check_text
from derivation.syntax.notes import find_notes, load_macros
from derivation.syntax.notes.limits import NOTEBOOK_BYTES, TEXT_BYTES

_STDIN = "-"
_STDIN_NAME = "<stdin>"
_CLEAR_SCREEN = "\x1b[H\x1b[2J"


def obey(arguments: Namespace) -> int:
    roots = [path for path in arguments.paths if path != _STDIN]
    settings = find_settings(roots)
    _require_compatible(arguments)
    options = chosen_options(arguments, settings)
    options = _with_context(arguments.context, options) if arguments.context else options

    def find() -> tuple[str, ...]:
        found = find_notes(roots, exclude=(*settings.exclude, *arguments.exclude), rst=settings.rst)
        context = arguments.context and os.path.realpath(arguments.context)
        return tuple(path for path in found if os.path.realpath(path) != context)

    if arguments.watch:
        for report in watch.reports(roots, find, options):
            if output.on_terminal(arguments.output):
                print(_CLEAR_SCREEN, end="")
            _show(report, arguments, options)
    checked = check_all(find(), options, jobs=arguments.jobs)
    report = gather(checked)
    _protect(report, arguments, options)
    if arguments.fix or arguments.diff:
        drafts = Drafts()
        repaired = {path: drafts.repaired(path, reports, options) for path, reports in checked.items()}
        if arguments.diff:
            _show_diff(drafts, report, arguments.output)
            return output.exit_status(report, strict=arguments.strict, deny_warnings=arguments.deny_warnings)
        drafts.save()
        _tell(
            [
                *(f"{each}: fixed: {each.step.help}" for each in drafts.repairs),
                f"Fixed {counted(len(drafts.repairs), 'finding')}.",
            ]
        )
        report = gather(repaired)
    elif arguments.accept:
        before = len(report.dismissed)
        report = gather(
            {path: accepted(path, each, options, strict=arguments.strict) for path, each in checked.items()}
        )
        _tell([f"Dismissed {counted(len(report.dismissed) - before, 'remark')} in companion files."])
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


def _require_compatible(arguments: Namespace) -> None:
    """The parser has seen to it that at most one mode is given."""
    mode = next((f"--{name}" for name in ("watch", "fix", "diff", "accept") if getattr(arguments, name)), None)
    if mode and _STDIN in arguments.paths:
        raise DerivationError(
            f"{mode} needs files; it cannot {'watch' if arguments.watch else 'change'} standard input"
        )
    if mode and arguments.context and not arguments.watch:
        raise DerivationError(f"{mode} cannot be used with --context: marking changes no file")
    if arguments.diff and arguments.format:
        raise DerivationError("--diff prints a diff, and takes no --format")


def _with_context(path: str, options: Options) -> Options:
    """The marked files may use the context's macros too."""
    context = read_context(path, options)
    _tell(f"derivation: note: {path}: {doubt}" for doubt in context.doubts)
    return replace(options, context=context, macros=(*options.macros, path))


def _tell(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line), file=sys.stderr)


def _show_diff(drafts: Drafts, report: Report, target: str | None) -> None:
    diff = drafts.diff()
    if output.on_terminal(target):
        diff = "".join(f"{printable(line)}\n" for line in diff.splitlines())
    output.deliver(diff, target)
    _tell(f"{file.path}: error: {file.error}" for file in report.files if file.error is not None)
    _tell([f"--fix would repair {len(drafts.repairs)} of {counted(len(report.findings), 'finding')}."])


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


def _protect(report: Report, arguments: Namespace, options: Options) -> None:
    paths = [file.path for file in report.files if file.path]
    output.protect([*options.macros, *paths, *map(companion_path, paths)], arguments.output)


def _show(report: Report, arguments: Namespace, options: Options) -> None:
    _protect(report, arguments, options)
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
        case "csv":
            page = table.as_csv(report)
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
            page += f"\n{table.as_text(report)}" if options.context and report.files else ""
    output.deliver(page, arguments.output)
