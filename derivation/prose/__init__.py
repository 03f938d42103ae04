"""Cues from English and Chinese prose (see `cues`). The words themselves are in `vocabulary`."""

from derivation.prose.annotation import annotate

__all__ = ["annotate"]
