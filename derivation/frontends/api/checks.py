"""`prove` and `check`."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

from derivation import review, rules
from derivation import terms as t
from derivation.errors import DerivationError
from derivation.frontends.api.inputs import Math, Several, setting, single, unquantified
from derivation.frontends.report import text
from derivation.judges import judge
from derivation.results import Edit, FileReport, Report, Step, Verdict
from derivation.rules.hints import advise
from derivation.syntax.notes import find_notes
from derivation.terms.typeset import LAYOUTS, SIGNS, latex, require_choice

Paths: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

_WORST_FIRST = (
    Verdict.ILL_SHAPED,
    Verdict.REFUTED,
    Verdict.CONDITIONAL,
    Verdict.UNREAD,
    Verdict.TESTED,
    Verdict.PROVED,
)
_ARROWS = {t.Implies: r"\Rightarrow", t.Iff: r"\iff"}


def weakest(steps: tuple[Step, ...]) -> Step:
    return next((step for verdict in _WORST_FIRST for step in steps if step.verdict == verdict), steps[0])


@dataclass(frozen=True, repr=False)
class Checked(Report):
    """The steps of some notes. It prints as the command's report does, and Jupyter shows the notes, marked."""

    def __repr__(self) -> str:
        return text.render(self).rstrip()

    def _repr_html_(self) -> str:
        from derivation.frontends.report import html

        return html.fragment(self)


@dataclass(frozen=True, repr=False)
class Ruling(Checked):
    """The verdict on a claim, which is that of its weakest step. It is truthy if that is `proved` or `tested`."""

    @property
    def step(self) -> Step:
        return weakest(self.steps)

    @property
    def verdict(self) -> Verdict:
        return self.step.verdict

    @property
    def reason(self) -> str:
        return self.step.reason

    @property
    def uses(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(fact for step in self.steps for fact in step.uses))

    @property
    def counterexample(self) -> Mapping[str, object] | None:
        return self.step.counterexample

    @property
    def holds_if(self) -> str | None:
        return self.step.holds_if

    @property
    def suggestion(self) -> str | None:
        return self.step.suggestion

    @property
    def rule(self) -> str | None:
        return self.step.rule

    @property
    def edit(self) -> Edit | None:
        return self.step.edit

    @property
    def proof(self) -> tuple[str, ...]:
        return tuple(line for step in self.steps for line in step.proof)

    def __bool__(self) -> bool:
        return self.verdict.is_pass

    def __repr__(self) -> str:
        return text.render_claim(self).rstrip()


def prove(claim: Math, *, let: Several = (), assume: Several = (), seed: int = 0) -> Ruling:
    """Judge a claim at all sizes. `let` declares or defines symbols; `assume` lists what may be taken as true."""
    given = setting(claim := single(claim), let=let, assume=assume)
    if given.has_latex:
        options = rules.Options(seed=seed, passages=True)
        file = rules.prove(
            given.statement_latex(claim), let=given.let_latex(), assume=given.assume_latex(), options=options
        )
        return Ruling((file,))
    return Ruling((FileReport(None, (_heard(t.Claim(given.proposition(claim), given.facts()), seed),)),))


def check(paths: Paths, *, macros: Paths = (), layout: str | None = None, seed: int = 0) -> Checked:
    """Check files or folders of notes. A file that cannot be read raises DerivationError."""
    if layout is not None:
        require_choice("layout", layout, LAYOUTS)
    options = rules.Options(seed=seed, macros=_strings(macros), layout=layout, passages=True)
    files = {file.path: file for path in find_notes(_strings(paths)) for file in review.check(path, options)}
    if errors := [f"{file.path}: {file.error}" for file in files.values() if file.error]:
        raise DerivationError("\n".join(errors))
    return Checked(tuple(files.values()))


def _strings(paths: Paths) -> tuple[str, ...]:
    return (os.fspath(paths),) if isinstance(paths, str | os.PathLike) else tuple(os.fspath(path) for path in paths)


def _heard(claim: t.Claim, seed: int) -> Step:
    judgement = judge(claim, seed=seed)
    step = Step(
        *_sides(unquantified(claim.goal)), judgement.verdict, judgement.reason, disagreement=judgement.disagreement
    )
    proof = judgement.proof.explain() if judgement.proof and judgement.passed else ()
    return advise(
        replace(step, uses=tuple(fact.text for fact in judgement.uses), proof=proof), claim, judgement, seed=seed
    )


def _sides(goal: t.Proposition) -> tuple[str, str, str]:
    if isinstance(goal, t.Relation):
        return latex(goal.lhs), SIGNS[goal.sign], latex(goal.rhs)
    if isinstance(goal, t.Implies | t.Iff):
        return latex(goal.premise), _ARROWS[type(goal)], latex(goal.conclusion)
    return latex(goal), "", ""
