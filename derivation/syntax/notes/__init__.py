"""Files of notes to streams of blocks in reading order (see `document`)."""

from derivation.syntax.notes.folders import find_notes
from derivation.syntax.notes.loading import load, load_macros, scan
from derivation.syntax.notes.page import passages

__all__ = ["find_notes", "load", "load_macros", "passages", "scan"]
