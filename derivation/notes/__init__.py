"""Files of notes to streams of blocks in reading order (see `document`)."""

from derivation.notes.folders import find_notes
from derivation.notes.loading import load, load_macros, scan

__all__ = ["find_notes", "load", "load_macros", "scan"]
