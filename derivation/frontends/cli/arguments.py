"""The grammar of the command line. It imports only argparse, so that `--help` answers at once."""

import argparse
import re
from collections.abc import Sequence

LAYOUTS = ("columns", "rows")
MATRIX_NORMS = ("spectral", "frobenius")

_EPILOG = r"""examples:
  derivation check notes/
  derivation review notes.md --prompt
  derivation prove 'P^2 = P' --let 'P = B B^T' --assume 'B^T B = I'
  derivation minimize '\|y - X w\|^2' --wrt w
  derivation derive pca -o pca.md

exit status:
  0  no finding
  1  a finding; with --strict, an unread step too; with --deny-warnings, a warning too
  2  bad usage, or a file that cannot be read
  3  a bug in derivation: an internal error, or the two judges disagree"""

_OBJECTIVE_COMMANDS = {
    "grad": "differentiate an expression, rule by rule",
    "minimize": "derive the minimum of an objective",
    "maximize": "derive the maximum of an objective",
}
_SERVERS = {
    "lsp": "serve an editor as a language server, over stdio",
    "mcp": "serve the verbs as tools of an assistant, over stdio, within the working directory",
}
_OPTION = re.compile(r"-[ho]|--|--[a-z][a-z-]+(=.*)?", re.DOTALL)  # of the commands that take formulas


def parse(argv: Sequence[str]) -> argparse.Namespace:
    if argv and argv[0] in ("prove", *_OBJECTIVE_COMMANDS):
        # A formula may start with a minus sign. A space before it keeps argparse from taking it for an option.
        argv = [f" {word}" if word.startswith("-") and not _OPTION.fullmatch(word) else word for word in argv]
    return _parser().parse_args(argv)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="derivation",
        description="Check the mathematics in notes, and write derivations that are known to be right.",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, purpose: str, formats: tuple[str, ...]) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=purpose, description=f"{purpose.capitalize()}.", allow_abbrev=False)
        sub.add_argument("--format", choices=formats, help=f"default: {formats[0]}, or as the suffix of -o suggests")
        sub.add_argument("-o", "--output", metavar="FILE", help="write to FILE, whole or not at all")
        sub.add_argument("--seed", type=_natural, default=0, metavar="N", help="of the random data (default: 0)")
        sub.add_argument("--strict", action="store_true", help="count an unread step as a finding")
        sub.set_defaults(formats=formats)
        return sub

    _add_check(
        command("check", "check the steps in files or folders of notes", ("text", "json", "html", "github", "csv"))
    )
    _add_review(command("review", "let a language model read the notes, and judge its proposals", ("text", "json")))
    _add_prove(command("prove", "judge one claim", ("text", "json")))
    for name, purpose in _OBJECTIVE_COMMANDS.items():
        _add_objective(
            command(name, purpose, ("markdown", "latex", "json", "numpy", "torch")), constrained=name != "grad"
        )
    _add_derive(command("derive", "write a whole course derivation, verified", ("markdown", "latex", "json")))
    for name, purpose in _SERVERS.items():
        server = commands.add_parser(name, help=purpose, description=f"{purpose.capitalize()}.", allow_abbrev=False)
        server.add_argument("--stdio", action="store_true", help=argparse.SUPPRESS)  # some clients always pass it
    return parser


def _add_check(sub: argparse.ArgumentParser) -> None:
    add = sub.add_argument
    add(
        "paths",
        nargs="+",
        metavar="PATH",
        help="a .md .tex .ipynb .qmd .Rmd .rst or .txt file, a folder, or - for stdin",
    )
    add("-v", "--verbose", action="store_true", help="list every step, and what was set aside or dismissed")
    _add_evidence(sub)
    _add_reading(sub)
    add("--stdin-kind", choices=("markdown", "latex", "notebook"), default="markdown", help="default: markdown")
    add("--context", metavar="FILE", help="mark each file against FILE: a problem sheet, or a model answer")
    mode = sub.add_mutually_exclusive_group().add_argument
    mode("--watch", action="store_true", help="check again whenever a file is saved")
    mode("--fix", action="store_true", help="make the repairs that are safe, and report what is left")
    mode("--diff", action="store_true", help="show those repairs as a diff, and change nothing")
    mode("--accept", action="store_true", help="dismiss today's findings and warnings, so that only new ones fail")
    add("-j", "--jobs", type=_natural, default=0, metavar="N", help="processes to use (default: one for each core)")


def _add_review(sub: argparse.ArgumentParser) -> None:
    add, way = sub.add_argument, sub.add_mutually_exclusive_group(required=True).add_argument
    add("paths", nargs="+", metavar="PATH", help="a file of notes; with --model, several files or folders too")
    way("--model", metavar="NAME", help="send the notes to this model; the key is taken from OPENAI_API_KEY")
    way("--prompt", action="store_true", help="print the request, to paste into any assistant")
    way("--reply", metavar="FILE", help="judge and save the assistant's answer, from FILE or - for stdin")
    add("--endpoint", metavar="URL", help="an OpenAI-compatible server (default: OPENAI_BASE_URL, or OpenAI's)")
    add("--again", action="store_true", help="ask about the parts that have not changed too")
    add("--part-size", type=_natural, metavar="N", help="about how many characters of the notes go in one request")
    add("--max-tokens", type=_natural, metavar="N", help="the longest reply to ask for (default: the server's)")
    add("--timeout", type=_natural, default=600, metavar="SECONDS", help="of one request (default: 600)")
    _add_evidence(sub)
    _add_reading(sub)


def _add_reading(sub: argparse.ArgumentParser) -> None:
    add = sub.add_argument
    add("--macros", action="append", default=[], metavar="FILE", help="take LaTeX macros from FILE; may be repeated")
    add("--exclude", action="append", default=[], metavar="GLOB", help="leave out these paths; may be repeated")
    add("--layout", choices=LAYOUTS, help="whether the notes write gradients as columns or rows")
    add("--matrix-norm", choices=MATRIX_NORMS, help=r"what the notes mean by \|A\|_2")


def _add_prove(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("claim", type=str.strip, help="an equation, inequality, implication or chain, in LaTeX")
    _add_context(sub)
    _add_evidence(sub)


def _add_objective(sub: argparse.ArgumentParser, *, constrained: bool) -> None:
    sub.add_argument("expression", type=str.strip, help="in LaTeX")
    again = "repeat it for several unknowns" if constrained else "give it twice for the Hessian"
    sub.add_argument("--wrt", action="append", required=True, metavar="SYMBOL", help=f"the variable; {again}")
    if constrained:
        _add_formulas(sub, "--subject-to", "a constraint, such as 'w^T w = 1'")
    _add_context(sub)
    _add_style(sub)


def _add_derive(sub: argparse.ArgumentParser) -> None:
    which = sub.add_mutually_exclusive_group(required=True)
    which.add_argument("course", nargs="?", help="such as pca")
    which.add_argument("--list", action="store_true", help="list the courses")
    sub.add_argument("--figures", metavar="DIR", help="draw the course's pictures into DIR (needs matplotlib)")
    _add_style(sub)


def _add_context(sub: argparse.ArgumentParser) -> None:
    _add_formulas(sub, "--let", r"a declaration or a definition, such as 'B \in R^{n \times c}' or 'P = B B^T'")
    _add_formulas(sub, "--assume", "an assumption, such as 'B^T B = I'")


def _add_formulas(sub: argparse.ArgumentParser, flag: str, purpose: str) -> None:
    sub.add_argument(
        flag, action="append", default=[], type=str.strip, metavar="LATEX", help=f"{purpose}; may be repeated"
    )


def _add_evidence(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("--deny-warnings", action="store_true", help="exit with status 1 on a warning too")
    sub.add_argument("--explain", action="store_true", help="show each proof")
    sub.add_argument("--numpy", action="store_true", help="give each counterexample as NumPy code too")


def _add_style(sub: argparse.ArgumentParser) -> None:
    add = sub.add_argument_group("how it is written").add_argument
    add("--standalone", action="store_true", help="a whole LaTeX document, not a fragment")
    add("--clean", action="store_true", help="leave out the hidden directives, for pasting into notes")
    add("--lang", choices=("en", "zh"), default="en", help="the language of the prose (default: en)")
    add("--detail", choices=("full", "main"), default="full", help="every rule (the default), or the main steps")
    add("--like", metavar="NOTES", help="take the notation from a file; the flags below override it")
    add("--bold", action=argparse.BooleanOptionalAction, help="set vectors and matrices in bold")
    add("--transpose", choices=("T", "top", "mathsf", "mathrm", "intercal"), help=r"write ^T, ^\top, ...")
    add("--layout", choices=LAYOUTS, help="write gradients as columns or rows")


def _natural(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text.strip()!r} is not a whole number of 0 or more")
    return int(text)


class _Version(argparse.Action):
    """Looks the version up only when it is asked for."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"derivation {version('derivation')}")
        parser.exit()
