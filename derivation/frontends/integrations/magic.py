"""The `%%derivation` cell magic: shows a cell of notes with a verdict on each step. Each cell is read alone."""

from dataclasses import dataclass
from typing import Any

from derivation.errors import DerivationError
from derivation.frontends.cli.settings import find_settings
from derivation.frontends.report import html, text
from derivation.results import Report
from derivation.rules import Options, check_text


@dataclass(frozen=True)
class CheckedCell:
    report: Report

    def _repr_html_(self) -> str:
        return html.fragment(self.report)

    def __repr__(self) -> str:
        return text.render(self.report).rstrip()


def register(shell: Any) -> None:
    shell.register_magic_function(derivation, "cell")


def derivation(line: str, cell: str) -> CheckedCell:
    """Check the mathematics in this cell: `%%derivation [--latex] [--seed N]`. The cell is Markdown unless --latex."""
    from IPython.core.error import UsageError
    from IPython.core.magic_arguments import MagicArgumentParser

    parser = MagicArgumentParser("%%derivation")
    parser.add_argument("--latex", dest="kind", action="store_const", const="latex", default="markdown")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_argstring(line)
    try:
        settings = find_settings([])
        options = Options(abs(arguments.seed), settings.macros, settings.layout, settings.matrix_norm, passages=True)
        return CheckedCell(Report((check_text(cell, kind=arguments.kind, path="<cell>", options=options),)))
    except DerivationError as error:
        raise UsageError(str(error)) from None
