"""The product's own sentences as HTML: the mathematics in them is typeset, and the words stay words.

Where it is in doubt whether a piece is mathematics, it is left as it is spelled.
"""

import re
from functools import lru_cache
from html import escape
from itertools import groupby

from derivation.frontends.report import mathml
from derivation.frontends.report.mathml_tables import Row, table

_QUOTED = re.compile(
    r"""\$(?P<latex>[^$]+)\$ | `(?P<code>[^`]+)` | \[(?P<matrix>\[[^\[\]]*\](?:,[ ]\[[^\[\]]*\])*)\]
      | (?P<place>\((?:cell|lines?)[ ][^()]*\))""",
    re.VERBOSE,
)
_PIECE = re.compile(r"(?:\\.|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}|\S)+")  # up to a space outside braces
_WORD = re.compile(r"[^\\^_]*?(?:[A-Za-z][a-z]|[\u2e80-\u9fff])[^\\^_]*|.*[%#&$~\"].*|--.*")
_NOTATION = re.compile(r"[\\^_=<>+]|^[B-HJ-Zb-zα-ωΑ-Ω]$|^\w×\w$")
_ARTICLE = re.compile(r"^(?:[aA] (?=[\w\\]))?")
_LONGEST = 2_000  # characters of a sentence in which mathematics is looked for


@lru_cache(maxsize=4096)
def formula(latex: str, display: bool = False) -> str:
    return mathml.typeset(latex, display=display) or f"<code>{escape(latex)}</code>"


def title(text: str) -> str:
    """The author's words, with mathematics between dollar signs."""
    pieces = re.split(r"\$([^$]+)\$", text)
    return "".join(formula(piece) if index % 2 else escape(piece) for index, piece in enumerate(pieces))


@lru_cache(maxsize=4096)
def sentence(text: str) -> str:
    """Words and mathematics, such as `swap A^T and B^T`, `Use $B^T B = I$.` or `A = [[0, 1], [0, 0]]`."""
    pieces, at = [], 0
    for match in _QUOTED.finditer(text):
        pieces += [_unquoted(text[at : match.start()]), _quoted(match)]
        at = match.end()
    return "".join(pieces) + _unquoted(text[at:])


def _quoted(match: re.Match[str]) -> str:
    if match["latex"]:
        return formula(match["latex"])
    if match["matrix"]:
        entries = (row.split(", ") for row in match["matrix"][1:-1].split("], ["))
        rows = [Row(tuple(f"<mn>{escape(entry).replace('-', '−')}</mn>" for entry in row)) for row in entries]
        return f"<math><mrow><mo>[</mo>{table(rows, 'matrix')}<mo>]</mo></mrow></math>"
    return f"<code>{escape(match['code'])}</code>" if match["code"] else escape(match["place"])


def _unquoted(text: str) -> str:
    if len(text) > _LONGEST:
        return escape(text)
    pieces, at = [], 0
    for is_word, matches in groupby(_PIECE.finditer(text), key=lambda piece: bool(_WORD.fullmatch(piece.group()))):
        run = list(matches)
        start = run[0].start()
        latex = re.sub(r"(?<!\\)[,.;:]$", "", text[start : run[-1].end()])
        if start:
            latex, start = _ARTICLE.sub("", latex), start + len(latex) - len(_ARTICLE.sub("", latex))
        if not is_word and (_NOTATION.search(latex) or (not start and re.match("[aAI] (?:is|has) ", text))):
            pieces += [escape(text[at:start]), formula(latex)]
            at = start + len(latex)
    return "".join(pieces) + escape(text[at:])
