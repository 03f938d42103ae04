"""Slips put into steps that pass. Each keeps the length of the text, so that every step keeps its place."""

import re
from dataclasses import replace
from random import Random

from derivation.syntax.notes.document import Formula

SLIPS = {  # what is looked for in a right side, and what is put for it
    "sign": (r"(?<![{^_])[+-]", lambda old: "+-"[old == "+"]),
    "digit": (r"(?<![\d_=.-])(?<![_=-]\{)[1-4](?![\d.])", lambda old: str(int(old) + 1)),
    "transpose": (r"\^(?:T\b|\\top|\{(?:T|\\top)\})", lambda old: " " * len(old)),
    "inverse": (r"\^\{-1\}", lambda old: " " * len(old)),
}
_APART = 4  # relations between two slips, so that one does not hide the next


def planted(document, records, seed):
    """The document with slips in it, and the kind of each by the cell and the offset of its step's relation sign."""
    random, kinds, changes, last = Random(seed), {}, {}, -_APART
    for at, record in enumerate(records):
        link, span = record.link, record.link.right.node.span
        text = link.formula.source.text
        found = {kind: list(re.compile(pattern).finditer(text, *span)) for kind, (pattern, _) in SLIPS.items()}
        possible = [kind for kind in found if found[kind]]
        if record.decision.step.verdict.is_pass and link.formula.display and possible and at - last >= _APART:
            kind, last = random.choice(possible), at
            match = random.choice(found[kind])
            changes.setdefault(link.formula.source, []).append((match.start(), SLIPS[kind][1](match[0])))
            kinds[link.formula.source.cell, link.sign.span.start] = kind
    sources = {each: replace(each, text=_changed(each.text, 0, changes.get(each, ()))) for each in document.sources}

    def moved(block):
        if isinstance(block, Formula):
            block = replace(block, text=_changed(block.text, block.start, changes.get(block.source, ())))
        return replace(block, source=sources.get(block.source, block.source))

    return replace(document, sources=tuple(sources.values()), blocks=tuple(map(moved, document.blocks))), kinds


def _changed(text, offset, changes):
    for start, new in changes:
        if 0 <= (at := start - offset) < len(text):
            text = text[:at] + new + text[at + len(new) :]
    return text
