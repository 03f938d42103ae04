"""`derivation mcp`: a server of the Model Context Protocol, over standard input and output."""

import os
import threading
from argparse import Namespace
from collections.abc import Callable
from functools import wraps
from importlib.metadata import version
from typing import Any

from derivation.errors import explain, missing_extra
from derivation.frontends.cli.status import CLEAN
from derivation.frontends.integrations.mcp_tools import TOOLS, Result, review_reply
from derivation.syntax.notes.confinement import confined_to

_INSTRUCTIONS = (
    "Checks the mathematics in notes with a prover and a numeric judge. To proofread a file, call review_request, "
    "answer it with review_reply, and go on while requests are left. Paths are relative to the server's folder."
)


def obey(_: Namespace) -> int:
    try:
        from mcp.server.mcpserver import MCPServer
        from mcp.server.mcpserver.exceptions import ToolError
        from mcp.types import ToolAnnotations
    except ImportError:
        raise missing_extra("this command", "mcp") from None
    folder, one_at_a_time = os.getcwd(), threading.Lock()  # the judges' caches and the companion files are shared

    def guarded(tool: Callable[..., Result]) -> Callable[..., Result]:
        @wraps(tool)
        def call(**arguments: Any) -> Result:
            with one_at_a_time, confined_to(folder):
                try:
                    return tool(**arguments)
                except Exception as error:
                    raise ToolError(explain(error)) from None

        return call

    server = MCPServer("derivation", instructions=_INSTRUCTIONS, version=version("derivation"), log_level="WARNING")
    for tool in TOOLS:
        hints = ToolAnnotations(read_only_hint=tool is not review_reply, open_world_hint=False)
        server.add_tool(guarded(tool), annotations=hints)
    server.run()
    return CLEAN
