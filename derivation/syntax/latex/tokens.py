"""Text to tokens that know where they came from. Unicode mathematics becomes the LaTeX that it stands for."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from derivation.syntax.latex.spellings import UNICODE, UNICODE_FONTS


class Token(NamedTuple):
    text: str  # a command with its backslash, one character, or " " for any white space
    start: int
    end: int
    fault: str = ""  # why a macro could not be expanded here


_TOKEN = re.compile(
    r"""(?P<comment>(?<!\d)%[^\n]*)
      | (?P<space>[\s\u200b-\u200d\u2060-\u2062\ufeff]+)
      | (?P<row>\\\\(?:\\\\|\\(?=\s))?)
      | (?P<blank>\\\s)
      | (?P<raised>[⁰¹²³⁴-⁹⁺⁻⁽⁾ⁿⁱᵀᵏᵗʲᵐ]+)
      | (?P<lowered>[₀-₉₊₋ᵢⱼₖₗₘₙₜ]+)
      | (?P<accented>[^\W\d_][\u0302-\u0305\u0307\u20d7])
      | (?P<scientific>(?<=\d)[eE]-?\d+(?![\w^.]))
      | (?P<thousands>(?<=\d)(?:,(?=000)|\{,\}(?=\d{3})|\\,(?=\d{3}(?!\d))))
      | (?P<entity>&(?:lt|gt|amp);)
      | \\[A-Za-z]+ | \\. | .""",
    re.VERBOSE | re.DOTALL,
)
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&"}
_COMBINING = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u0305": "bar", "\u0307": "dot", "\u20d7": "vec"}


def tokenize(text: str, offset: int = 0) -> list[Token]:
    tokens = []
    for match in _TOKEN.finditer(text):
        piece, kind = match.group(), match.lastgroup
        start, end = match.start() + offset, match.end() + offset
        if kind is None and piece.isascii():
            tokens.append(Token(piece, start, end))
        elif kind != "comment":
            tokens.extend(Token(part, start, end) for part in _respell(piece, kind))
    return tokens


def written(tokens: Iterable[Token]) -> str:
    """Tokens as LaTeX again."""
    pieces = [""]
    for token in tokens:
        last = pieces[-1]
        if token.text[0].isalpha() and last[:1] == "\\" and last[-1].isalpha():
            pieces.append(" ")
        if token.text != " " or last != " ":
            pieces.append(token.text)
    text = "".join(pieces).strip()
    return text + " " if pieces[-1] == "\\ " or pieces[-2:] == ["\\ ", " "] else text


@lru_cache(maxsize=4096)
def _respell(piece: str, kind: str | None) -> tuple[str, ...]:
    match kind:
        case "space":
            return (" ",)
        case "row":
            return ("\\\\",)
        case "blank":
            return ("\\ ",)
        case "scientific":
            return ("\\cdot", "1", "0", "^", "{", *piece[1:], "}")
        case "thousands":
            return ()
        case "entity":
            return (_ENTITIES[piece],)
        case "raised" | "lowered":
            plain = unicodedata.normalize("NFKC", piece).replace("−", "-")
            return ("^" if kind == "raised" else "_", "{", *plain, "}")
        case "accented":
            return ("\\" + _COMBINING[piece[1]], "{", *_respell(piece[0], None), "}")
    return _character(piece) if len(piece) == 1 and not piece.isascii() else (piece,)


def _character(character: str) -> tuple[str, ...]:
    if character in UNICODE:
        return tuple(UNICODE[character].split())
    parts = unicodedata.normalize("NFD", character)
    if len(parts) == 2 and parts[1] in _COMBINING:
        return _respell(parts, "accented")
    plain = unicodedata.normalize("NFKC", character)
    if len(plain) != 1 or plain == character:
        return (character,)
    name = unicodedata.name(character, "")
    font = next((command for word, command in UNICODE_FONTS.items() if word in name), None)
    letter = _respell(plain, None)
    return (font, "{", *letter, "}") if font else letter
