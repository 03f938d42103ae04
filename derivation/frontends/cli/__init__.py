"""The `derivation` command. Nothing heavy is imported until the arguments have asked for work."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from derivation.errors import explain, is_internal
from derivation.frontends.cli.arguments import parse
from derivation.frontends.cli.status import BUG, CLOSED_PIPE, INTERRUPTED, UNUSABLE
from derivation.stack import on_one_block

__all__ = ["main", "run"]

_OWN_MODULES = ("check", "prove", "review", "lsp", "mcp")  # the other commands write handouts
_BLAS_THREADS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_FIRST_OBJECTS = 300_000  # more than the imports make
_COLLECTIONS = (50_000, 20, 20)  # terms make many objects that last, and few cycles


def main(argv: Sequence[str]) -> int:
    """Obey a command line, and give its exit status."""
    try:
        arguments = parse(argv)
    except SystemExit as stop:
        return int(stop.code or 0)
    try:
        name = arguments.command if arguments.command in _OWN_MODULES else "write"
        command = import_module(f"derivation.frontends.cli.{name}")
        return int(command.obey(arguments))
    except BrokenPipeError:
        raise
    except Exception as error:
        from derivation.frontends.report.snippet import printable

        print(f"derivation: error: {printable(explain(error))}", file=sys.stderr)
        return BUG if is_internal(error) else UNUSABLE


def _spare_the_imports(*_: object) -> None:
    """Before the first collection of garbage. What has been made so far is there to stay, and is never looked at."""
    gc.freeze()
    gc.set_threshold(*_COLLECTIONS)
    gc.callbacks.remove(_spare_the_imports)


def run() -> None:
    """`main` as a whole process, set up for many small matrices and a short life."""
    for name in _BLAS_THREADS:
        os.environ[name] = "1"  # a pool of threads only delays matrices this small, and is unsafe to fork
    gc.set_threshold(_FIRST_OBJECTS)
    gc.callbacks.append(_spare_the_imports)
    try:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
        status = on_one_block(lambda: main(sys.argv[1:]))
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:
        status = CLOSED_PIPE
    os._exit(status)  # all is written, and freeing SymPy's objects one by one would only keep the user waiting
