"""Prose, split into words and mathematics, and the few phrases that a handout adds of its own."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from derivation.errors import DerivationError
from derivation.results import Verdict
from derivation.terms import SCALAR, Var
from derivation.terms.typeset import latex, respelled, space
from derivation.writing.handout.pieces import Text
from derivation.writing.handout.scopes import Placed

LANGUAGES = ("en", "zh")
MARKS = {
    Verdict.TESTED: Text("tested", "数值检验"),
    Verdict.UNREAD: Text("NOT VERIFIED", "未能验证"),
    **{verdict: Text("FALSE", "不成立") for verdict in Verdict if verdict.is_finding},
}
_CHINESE = {
    "for ": "对 ",
    " is diagonal": " 为对角阵",
    " is invertible": " 可逆",
    " is of full column rank": " 列满秩",
    " is of full row rank": " 行满秩",
}
_MATH = re.compile(r"\$([^\s$](?:[^$]*[^\s$])?)\$(?!\d)")
_REFERENCE = re.compile(r"\\ref\{(\d+)\}")


class Run(NamedTuple):
    text: str
    is_math: bool


def spelling(formula: str) -> str:
    """What two ways of typing one formula have in common."""
    return re.sub(r"[\s{}]", "", formula)


def runs(words: Text, language: str, place: Placed, glossary: Mapping[str, str]) -> list[Run]:
    """Mathematics that is neither a part nor, by its spelling, in the glossary is LaTeX: only its accents change."""
    source = " ".join((words.zh if language == "zh" and words.zh else words.en).split())
    parts = dict(words.parts)

    def filled(hole: str) -> Run:
        if reference := _REFERENCE.fullmatch(hole):
            if int(reference[1]) not in place.numbers:
                raise DerivationError(f"“{source}” cites an equation that this handout does not show before it")
            return Run(f"({place.numbers[int(reference[1])]})", False)
        if hole in parts:
            return Run(latex(parts[hole], place.notation), True)
        return Run(glossary.get(spelling(hole)) or respelled(hole, place.notation), True)

    return [filled(cut) if count % 2 else Run(cut, False) for count, cut in enumerate(_MATH.split(source)) if cut]


def gives_shape(words: Text, variable: Var) -> bool:
    """Whether each language of these words says what space the variable lies in, or that a scalar is positive."""
    shape = spelling(rf"${latex(variable)} \in {space(variable.shape)}$")
    bound = f"${spelling(latex(variable))}>0$" if variable.shape == SCALAR else shape
    return all((shape in spelling(said) or bound in spelling(said)) for said in (words.en, words.zh) if said)


def translated(formula: str, language: str) -> str:
    """With the words that `typeset` puts into a proposition in this language."""
    if language == "en":
        return formula
    return re.sub(r"(?<=\\text\{)[^{}]+", lambda words: _CHINESE.get(words[0], words[0]), formula)


def plain(words: Text, place: Placed) -> str:
    return "".join(run.text for run in runs(words, "en", place, {}))


def tally(verdicts: list[Verdict]) -> Text:
    """The closing line: how far the reader may trust the page."""
    proved, tested = verdicts.count(Verdict.PROVED), verdicts.count(Verdict.TESTED)
    failed = len(verdicts) - proved - tested - verdicts.count(Verdict.GIVEN)
    english, chinese = f"Steps proved and cross-checked in numbers: {proved}.", f"已证明并经数值复核的步骤：{proved}。"
    if tested:
        english += f" Steps marked “tested”, which rest on numerical checks or a cited theorem: {tested}."
        chinese += f"标有“数值检验”的步骤（依据数值检验或所引定理）：{tested}。"
    if failed:
        english += f" Steps that FAILED verification: {failed}."
        chinese += f"未通过验证的步骤：{failed}。"
    return Text(english, chinese)
