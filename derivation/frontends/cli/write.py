"""`derivation derive`, `grad`, `minimize` and `maximize`: the commands that write a derivation."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from contextlib import chdir
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from derivation import courses
from derivation.errors import DerivationError
from derivation.frontends.cli import output
from derivation.frontends.cli.status import CLEAN, FINDING
from derivation.frontends.report import json, text
from derivation.frontends.report.snippet import printable
from derivation.results import FileReport, Report

if TYPE_CHECKING:
    from derivation.terms.typeset import Notation
    from derivation.writing.handout import Handout

_CONCLUSION = ("outcome", "verified", "doubt", "needs")  # the fields that minimize and maximize add to the JSON


def obey(arguments: Namespace) -> int:
    if arguments.command == "derive" and arguments.list:
        width = max(map(len, courses.COURSES))
        output.deliver(
            "".join(f"{name:{width}}  {topic}\n" for name, topic in courses.COURSES.items()), arguments.output
        )
        return CLEAN
    if arguments.standalone and arguments.format not in (None, "latex"):
        raise DerivationError(f"--standalone writes a LaTeX document, so it cannot go with --format {arguments.format}")
    output.protect(filter(None, [arguments.like]), arguments.output)
    style = {"language": arguments.lang, "detail": arguments.detail, "seed": arguments.seed}
    write = _course if arguments.command == "derive" else _objective
    handout, answer = write(arguments, notation=_notation(arguments), **style)
    extra = _fields(answer)
    report = Report((FileReport(None, handout.steps),))
    page: str | None
    match "latex" if arguments.standalone else output.chosen_format(arguments):
        case "json":
            page = json.render(report, **extra)
        case "latex":
            page = handout.latex(standalone=arguments.standalone, clean=arguments.clean)
        case "numpy" | "torch" as library:
            page = answer.code(library) if extra.get("verified", True) else None
        case _:
            page = handout.markdown(clean=arguments.clean)
    if page is not None:
        output.deliver(page, arguments.output)
    if handout.failures:
        failures = text.render_claim(Report((FileReport(None, handout.failures),)))
        sys.stderr.write(f"derivation: not every step could be verified\n{failures}")
    elif extra.get("doubt"):
        sys.stderr.write(f"derivation: the conclusion is not verified: {extra['doubt']}\n")
    return max(output.exit_status(report, strict=arguments.strict), CLEAN if extra.get("verified", True) else FINDING)


def _course(arguments: Namespace, **style: Any) -> tuple[Handout, Any]:
    if arguments.figures is None:
        return courses.derive(arguments.course, **style), None
    home = Path(arguments.output or "-").parent  # the text links its figures from the folder that it is in
    figures = os.path.relpath(arguments.figures, home)
    with chdir(home):
        return courses.derive(arguments.course, figures=figures, **style), None


def _objective(arguments: Namespace, **style: Any) -> tuple[Handout, Any]:
    from derivation.frontends import api

    context = {name: getattr(arguments, name) for name in ("wrt", "let", "assume", "subject_to") if name in arguments}
    answer = getattr(api, arguments.command)(arguments.expression, **context, **style)
    if isinstance(answer, api.Gradient) and answer.note:
        print(f"derivation: note: {printable(answer.note)}", file=sys.stderr)
    return answer.handout, answer


def _fields(answer: Any) -> dict[str, Any]:
    """What the JSON says of a result. A course has none."""
    if answer is None:
        return {}
    return {"result": answer.result_latex} | {
        name: getattr(answer, name) for name in _CONCLUSION if hasattr(answer, name)
    }


def _notation(arguments: Namespace) -> Notation:
    from derivation.typeset import Notation, notation_like

    try:
        notation = notation_like(arguments.like) if arguments.like else Notation()
    except DerivationError as error:
        raise DerivationError(f"--like {arguments.like}: {error}") from error
    flags = {name: getattr(arguments, name) for name in ("bold", "transpose", "layout")}
    return replace(notation, **{name: value for name, value in flags.items() if value is not None})
