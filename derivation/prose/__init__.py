"""Cues from English and Chinese prose (see `cues`).

annotate(blocks) -> tuple[Cues, ...]   one for each block, in the same order
"""
