"""The notation that a file of notes already uses. Only what `Notation` can express is looked for."""

import re
from collections import Counter

from derivation.terms.typeset import Notation

_TRANSPOSES = {
    "T": r"T(?![A-Za-z])",
    "top": r"\\top|⊤",
    "mathsf": r"\\(?:mathsf|textsf|sf)[\s{]*T",
    "mathrm": r"\\(?:mathrm|textrm|text|rm)[\s{]*T(?![A-Za-z])",
    "intercal": r"\\intercal",
}
_LIMITS = re.compile(r"\\(?:sum|prod|int)(?:\\limits)?\s*(?:_(?:\{[^{}]*\}|\w))?\s*\^")
_BOLD = re.compile(r"\\(?:mathbf|boldsymbol|bm|bf|pmb)(?![A-Za-z])(?![\s{]*\d)")
_BOLD_SHARE = 0.2  # of the formulas: notes that use bold at all still have many formulas of scalars
_CALLIGRAPHIC = r"\\mathcal\s*(?:\{\s*%s\s*\}|%s(?![A-Za-z]))"
_SPELLINGS = {  # ours and theirs, each with the pattern that finds it in notes
    (r"\tilde", r"\widetilde"): (r"\\tilde\b", r"\\widetilde\b"),
    (r"\hat", r"\widehat"): (r"\\hat\b", r"\\widehat\b"),
    (r"\bar", r"\overline"): (r"\\bar\b", r"\\overline\b"),
    (r"\epsilon", r"\varepsilon"): (r"\\epsilon(?![A-Za-z])", r"\\varepsilon(?![A-Za-z])"),
    (r"\phi", r"\varphi"): (r"\\phi(?![A-Za-z])", r"\\varphi(?![A-Za-z])"),
    (r"_\perp", r"^\perp"): (r"_[\s{]*\\(?:perp|bot)", r"\^[\s{]*\\(?:perp|bot)"),
    ("L", r"\mathcal{L}"): (r"(?<![A-Za-z\\])L(?![A-Za-z])", _CALLIGRAPHIC % ("L", "L")),
    ("J", r"\mathcal{J}"): (r"(?<![A-Za-z\\])J(?![A-Za-z])", _CALLIGRAPHIC % ("J", "J")),
}


def notation_like(path: str) -> Notation:
    """Raises DerivationError if the file cannot be read."""
    from derivation.syntax import notes, prose
    from derivation.syntax.latex import expand
    from derivation.syntax.notes.document import Directive, Formula
    from derivation.syntax.prose.cues import Convention

    blocks = notes.load(str(path)).blocks
    formulas = [_LIMITS.sub("", expand(block.text, block.macros)) for block in blocks if isinstance(block, Formula)]
    text = " ".join(formulas)
    transposes = Counter({key: len(re.findall(rf"\^[\s{{]*(?:{mark})", text)) for key, mark in _TRANSPOSES.items()})
    layouts = [block.argument.strip() for block in blocks if isinstance(block, Directive) and block.word == "layout"]
    said = [convention for cues in prose.annotate(blocks) for convention in cues.conventions]
    rows = (
        layouts[-1] == "rows"
        if layouts
        else said.count(Convention.ROW_GRADIENTS) > said.count(Convention.COLUMN_GRADIENTS)
    )
    return Notation(
        bold=sum(bool(_BOLD.search(formula)) for formula in formulas) > _BOLD_SHARE * len(formulas),
        transpose=transposes.most_common(1)[0][0],
        layout="rows" if rows else "columns",
        spellings=tuple(pair for pair, patterns in _SPELLINGS.items() if _prefers(text, *patterns)),
    )


def _prefers(text: str, ours: str, theirs: str) -> bool:
    rest, count = re.subn(theirs, " ", text)
    return count > len(re.findall(ours, rest))
