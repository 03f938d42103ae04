"""`derivation lsp`: a server of the Language Server Protocol, over standard input and output."""

from argparse import Namespace
from importlib.util import find_spec

from derivation.errors import missing_extra
from derivation.frontends.cli.status import CLEAN, FINDING


def obey(_: Namespace) -> int:
    if find_spec("pygls") is None:
        raise missing_extra("this command", "lsp")
    from derivation.frontends.lsp.server import serve

    return CLEAN if serve() else FINDING  # the protocol asks for 1 where the editor left without a shutdown
