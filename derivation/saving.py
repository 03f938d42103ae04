"""Writes a file whole or not at all."""

import os
import shutil
from pathlib import Path


def replace_file(target: Path, content: bytes) -> None:
    if target.exists() and not target.is_file():  # a device or a pipe is written to, never replaced
        target.write_bytes(content)
        return
    target = Path(os.path.realpath(target))
    draft = target.with_name(f".derivation-{os.getpid()}.tmp")
    try:
        draft.write_bytes(content)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
