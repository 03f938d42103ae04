"""Cues from English and Chinese prose (see `cues`). The words themselves are in `vocabulary`."""

from derivation.syntax.prose.annotation import annotate

__all__ = ["annotate"]
