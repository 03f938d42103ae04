"""`derivation lsp`: a server of the Language Server Protocol, over standard input and output."""

from argparse import Namespace
from importlib.util import find_spec

from derivation.errors import DerivationError
from derivation.frontends.cli.status import CLEAN, FINDING


def obey(_: Namespace) -> int:
    if find_spec("pygls") is None:
        raise DerivationError(
            "this command needs the lsp extra: run `pip install 'pygls>=3'` where derivation is installed"
        )
    from derivation.frontends.lsp.server import serve

    return CLEAN if serve() else FINDING  # the protocol asks for 1 where the editor left without a shutdown
