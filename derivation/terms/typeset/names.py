"""The names of symbols: made safe to typeset, and spelled as an author spells them."""

import re
from collections.abc import Set
from dataclasses import replace

from derivation.terms.typeset.fragments import GREEK
from derivation.terms.typeset.notation import Notation

_DECORATIONS = (
    "hat widehat tilde widetilde bar overline check breve dot ddot vec acute grave underline "
    "mathbf boldsymbol mathcal mathbb mathfrak mathrm mathsf mathit mathtt text operatorname"
)
_SIGNS = "ell hbar imath jmath aleph nabla partial infty perp parallel top ast star prime dagger circ pm max min"
_VARIANTS = "varphi varpi varrho varsigma varkappa"
_WRAPPERS = frozenset("\\" + word for word in _DECORATIONS.split())
_LETTERS = GREEK | {"\\" + word for word in f"{_SIGNS} {_VARIANTS}".split()}
_TOKEN = re.compile(r"\\[A-Za-z]+|\S")
_IN_SCRIPTS = re.compile(r"[A-Za-z0-9+\-*,.()|']")
_ESCAPES = {
    **{special: "\\" + special for special in "$&#%_ "},
    **{sign: f"{{{sign}}}" for sign in "<>-'"},
    "\\": r"\backslash ",
    "{": r"\lbrace ",
    "}": r"\rbrace ",
    "^": r"{\wedge}",
    "~": r"{\sim}",
}


def escaped(name: str) -> str:
    """A name that is one symbol in LaTeX, such as \\hat{w}_1, as it is. Any other as upright text."""
    if is_symbol(name):
        return name
    text = "".join(_ESCAPES.get(letter, letter) for letter in " ".join(name.split()))
    return r"\mathrm{" + re.sub(r"[^\x00-\x7f]+", lambda letters: rf"\text{{{letters[0]}}}", text) + "}"


def is_symbol(name: str) -> bool:
    """Whether the name is one letter, with any accents, primes and scripts, and with no command but theirs."""
    tokens = _TOKEN.findall(name)[::-1]
    return len(tokens) < 200 and bool(tokens) and not tokens[-1].isdigit() and _scripted(tokens) and not tokens


def _scripted(tokens: list[str]) -> bool:
    """Take one item and its scripts off the stack."""
    if not _item(tokens):
        return False
    seen = set()
    while tokens and tokens[-1] in "_^'":
        if (script := tokens.pop()) != "'" and (script in seen or not _item(tokens)):
            return False
        seen.add(script)
    return True


def _item(tokens: list[str]) -> bool:
    """Take a letter, a group or an accent with its argument off the stack."""
    token = tokens.pop() if tokens else ""
    if token != "{":
        return _item(tokens) if token in _WRAPPERS else token in _LETTERS or bool(_IN_SCRIPTS.fullmatch(token))
    while tokens and tokens[-1] != "}":
        if not _scripted(tokens):
            return False
    return bool(tokens and tokens.pop())


def respelled(text: str, notation: Notation, *, is_defined_scalar: bool = False) -> str:
    """With the author's accents and scripts. A plain letter changes only as the name of a defined scalar, a loss."""
    for ours, theirs in notation.spellings:
        if not ours.isalpha():
            text = re.sub(f"{re.escape(ours)}(?![A-Za-z])", theirs.replace("\\", r"\\"), text)
        elif is_defined_scalar and text == ours:
            text = theirs
    return text


def unambiguous(notation: Notation, names: Set[str]) -> Notation:
    """The notation, with only those spellings that keep these names apart and leave each a symbol."""

    def suits(pair: tuple[str, str]) -> bool:
        alone = replace(notation, spellings=(pair,))
        changed = {new for name in names if (new := respelled(name, alone, is_defined_scalar=True)) != name}
        return changed.isdisjoint(names) and all(map(is_symbol, changed))

    return replace(notation, spellings=tuple(filter(suits, notation.spellings)))
