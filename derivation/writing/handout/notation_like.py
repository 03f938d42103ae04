"""The notation that a file of notes already uses. Only what `Notation` can express is looked for."""

import re
from collections import Counter

from derivation.terms.typeset.notation import Notation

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
    )
