"""The claims of textbook.txt, read from their LaTeX."""

import re
from pathlib import Path

from derivation.meaning import read_claim

SHAPES = {
    "A B C D L P Q S": r"n \times n",
    "U": r"n \times c",
    "V": r"c \times n",
    "W": r"c \times c",
    "X": r"m \times n",
    "R": r"m \times m",
    "u v w x y a_k": "n",
    "z": "c",
    "b": "m",
    r"\alpha \beta \gamma \lambda": "",
}
TEXT = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")
LINES = [line for line in TEXT.splitlines() if line and not line.startswith("#")]
TRUE = [line for line in LINES if not line.startswith(("!", "?"))]
MISSED = [line.removeprefix("? ") for line in LINES if line.startswith("?")]
FALSE = [line.removeprefix("! ") for line in LINES if line.startswith("!")]


def claim_of(line):
    text, assumed, defined = (*re.split(r"(?<= )\|(?= )", line), "", "")[:3]
    assume, define = ([part.strip() for part in parts.split(";") if part.strip()] for parts in (assumed, defined))
    letters = {
        *re.findall(r"\\[A-Za-z]+|[A-Za-z]", re.sub(r"\{(tr|vec|diag|bmatrix|[A-Za-z ]{3,})\}|mathbb\{.\}", "", line))
    }
    letters -= {definition.split()[0] for definition in define}
    declare = [
        rf"{name} \in \mathbb{{R}}" + (f"^{{{shape}}}" if shape else "")
        for names, shape in SHAPES.items()
        for name in names.split()
        if name.removesuffix("_k") in letters
    ]
    return read_claim(text, let=declare + define, assume=assume)
