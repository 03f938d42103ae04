"""The readings of one step, cheapest first, found as they are asked for."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any, Generic, TypeVar

from derivation import terms as t
from derivation.copying import replace
from derivation.frozen import frozen
from derivation.meaning import propositions, qualities, symbols
from derivation.meaning.analysis.complex_entries import in_parts
from derivation.meaning.analysis.recurrences import with_ranges
from derivation.meaning.choices import NATURAL, PLAUSIBLE, STRAINED, UNLIKELY, Agenda, Answers, Chooser, Question
from derivation.meaning.context import Progress, Reader
from derivation.meaning.dependence import with_dependence
from derivation.meaning.expressions import RULES
from derivation.meaning.faults import Mismatch, Misreading, Shapeless, Unreadable
from derivation.meaning.guesses import guesses
from derivation.meaning.indices import grant_wishes, identify_sizes
from derivation.meaning.limits import MOST_ATTEMPTS, MOST_FAILURES, MOST_NODES_IN_ALL
from derivation.meaning.names import Name
from derivation.meaning.own_signs import require_usual_signs
from derivation.meaning.parts import A_COLUMN
from derivation.meaning.probability.doubts import doubt_densities
from derivation.meaning.probability.identical_laws import with_shared_moments
from derivation.meaning.probability.laws import CONVENTIONS
from derivation.meaning.randomness import guessed_randomness
from derivation.meaning.reasons import Doubt, Gap, Gravity, Loss, Weakening
from derivation.meaning.records import Assumption, Declaration, Definition, Statement
from derivation.meaning.relevance import has_averages
from derivation.meaning.remembering import remembered
from derivation.meaning.scope import Scope
from derivation.meaning.sizes import Sizes
from derivation.meaning.squareness import weaken_squares
from derivation.meaning.starts import Start, detached, is_guess, started
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.prose.cues import Quality
from derivation.terms import Claim, Fact

T = TypeVar("T")


@frozen
class Reading(Generic[T]):
    meaning: T
    facts: tuple[Fact, ...]
    cost: int
    answers: Answers
    strains: Answers  # the unlikely ones, which `answers` leaves out
    declarations: tuple[Declaration, ...]
    definitions: tuple[Definition, ...]
    remarks: tuple[str, ...]  # how notation was understood
    doubts: tuple[Doubt, ...]  # what was not understood
    rivals: tuple[str, ...]  # conventions that it needs and the document does not declare
    obligations: tuple[t.Proposition, ...]  # what must hold for the reading to make sense
    weakenings: tuple[Weakening, ...]  # with any, it may spare the step but not pass it


_Result = tuple[Reading[T], list[Question]]  # with the questions whose other answers are worth trying if it is false


class Readings(Generic[T]):
    """`read` drafts the thing to be understood. The assumptions are read with it, so they share shapes and answers."""

    def __init__(
        self,
        scope: Scope,
        read: Callable[[Reader], Callable[[], T]],
        names: frozenset[Name],
        assumptions: tuple[Assumption, ...],
        *,
        strict: bool = False,
        attempts: int = MOST_ATTEMPTS,
        subject: Hashable = None,
    ) -> None:
        """Readings of the same `subject` in the same scope share their failures."""
        self.scope, self.strict = scope, strict
        self.faults: list[Misreading] = []  # of the readings that failed, the cheapest first
        self._read, self.assumptions, self._attempts = read, assumptions, attempts
        self._written = names
        self._present = scope.closure(names.union(*map(scope.names_in, assumptions)))
        bodies = (each.body for name in self._present for each in scope.definitions.get(name, ()))
        self._varies = any(map(scope.survey.varies, (*bodies, *(node for each in assumptions for node in each.nodes))))
        self._averages = has_averages(scope, names)
        self._taken = scope.survey.sizes | scope.survey.indices | {name.letter for name in self._present}
        self._failed = _failures(scope, subject, strict, self._present, self._varies) if subject else []
        self._agenda = Agenda()
        self._floor = NATURAL  # what the overrides of the first reading cost
        self._attempts_made = self._nodes_read = 0
        self._has_guesses = False  # a capital letter was taken for a matrix on no other ground
        self._has_unknowns = False  # a reading that did not fit had an unknown function or operator
        self._found: list[Reading[T]] = []

    def within(self, margin: int, attempts: int = MOST_ATTEMPTS) -> Iterator[Reading[T]]:
        """The readings that are at most so much dearer than the first, and that so many more attempts find."""
        position, most = 0, min(self._attempts, self._attempts_made + attempts)
        while position < len(self._found) or self._advance(margin, most):
            yield self._found[position]
            position += 1

    @property
    def first(self) -> Reading[T] | None:
        return next(self.within(NATURAL), None)

    @property
    def is_ill_shaped(self) -> bool:
        """Whether every plausible reading was tried, and the shapes fit in none."""
        if self.first is not None or not self._clashes_plainly:
            return False
        return not self._agenda or (self._agenda.least > STRAINED and not self._has_guesses)

    @property
    def _clashes_plainly(self) -> bool:
        """Whether all the faults so far are clashes of shapes that a slip explains better than a misreading."""
        if not all(isinstance(fault, Mismatch) and (self.strict or not fault.is_near) for fault in self.faults):
            return False
        return not (self._has_unknowns if self.strict else self.faults[0].is_doubtful)

    @property
    def _is_hopeless(self) -> bool:
        """Whether many readings have failed, and the rest are not needed to tell that the step is ill-shaped."""
        return not (self._found or self.strict or self._attempts_made < MOST_FAILURES or self._clashes_plainly)

    def _advance(self, margin: int, most: int) -> bool:
        while self._agenda and self._attempts_made < most and self._nodes_read < MOST_NODES_IN_ALL:
            if self._is_hopeless or (self._found and self._agenda.least > self._floor + margin):
                break
            least, overrides = self._agenda.least, self._agenda.pop()
            self._attempts_made += 1
            chooser, result = self._tried(overrides)
            if isinstance(result, Misreading):
                is_of_a_guess = isinstance(result, Shapeless) and bool(overrides)
                if isinstance(result, Mismatch) or (least < UNLIKELY and not is_of_a_guess):
                    self.faults.append(result)
                self._agenda.branch(chooser, _blamed(result, chooser))
                continue
            reading, suspects = result
            self._agenda.branch(chooser, suspects)
            if all((reading.meaning, reading.facts) != (other.meaning, other.facts) for other in self._found):
                self._floor = self._floor if self._found else least
                self._found.append(reading)
                return True
        return False

    def _tried(self, overrides: Answers) -> tuple[Chooser, _Result[T] | Misreading]:
        """One attempt. A step that has failed by itself with the same answers is not read again."""
        if start := next((each for each in self._failed if each.chooser.is_repeated_by(overrides)), None):
            start = start._replace(chooser=replace(start.chooser, overrides=overrides))
        else:
            progress = Progress(
                self.scope,
                Chooser(overrides, self.scope.settled),
                Sizes(self._taken),
                RULES,
                symbols.meaning,
                self._present,
                self._written,
                self.strict,
                varies=self._varies,
                averages=self._averages,
            )
            start = started(reader := Reader(progress), self._read)
            if isinstance(start.build, Misreading):
                self._failed.append(start)
        self._nodes_read += start.nodes_read
        self._has_guesses |= start.has_guesses
        self._has_unknowns |= start.has_unknowns
        if isinstance(start.build, Misreading):
            return start.chooser, start.build
        try:
            return start.chooser, self._attempt(reader, start.build)
        except Misreading as fault:
            return start.chooser, detached(fault)
        finally:
            self._finish(progress)

    def _finish(self, progress: Progress) -> None:
        progress.release()

    def _attempt(self, reader: Reader, build: Callable[[], T]) -> _Result[T]:
        """Reads the assumptions beside the drafted step, and builds the terms."""
        progress, chooser = reader.progress, reader.progress.chooser
        if progress.transposes and chooser.answers.get(Question("two columns")) == "dot":
            reader.weaken("a transpose that is not written is supplied", Loss.NOTATION)
        own, cost, weakenings = len(chooser.log), chooser.cost, dict(progress.weakenings)
        suspects = [
            question for question in chooser.log if question.topic not in _SHAPING or is_guess(chooser, question)
        ]
        assumed, doubts = [], dict(progress.doubts)
        for assumption in self.assumptions:
            mark = progress.sizes.mark()
            try:
                assumed.append((assumption, _assumed(reader, assumption)))
            except Misreading as fault:
                if assumption.place.by_directive:
                    raise
                progress.sizes.undo(mark)
                progress.free = {}
                doubts |= _unusable(self.scope, assumption)
                if isinstance(fault, Mismatch):
                    suspects += fault.suspects or chooser.log[own:]
                    cost += PLAUSIBLE * (assumption.shapes_only or not self.scope.is_stale(assumption.place))
        suspects += [question for question in chooser.log[own:] if _is_varied(question, chooser)]
        unknown = (
            each for each in progress.doubts if each.gravity is Gravity.GRAVE and (self.strict or each.gap is Gap.LAW)
        )
        progress.doubts = doubts | dict.fromkeys(unknown)  # other notation in an assumption is no reason for doubt
        grant_wishes(reader)
        before = chooser.cost
        suspects += identify_sizes(reader)
        cost += chooser.cost - before
        if not progress.sizes.is_consistent():
            raise Unreadable("the sizes of the blocks could not be matched", "declare the shape of each block")
        try:
            progress.weakenings = weakenings
            meaning = build()
            weakenings = dict(progress.weakenings)
            facts = tuple(fact for assumption, make in assumed if (fact := _fact(reader, assumption, make)))
            asked = len(chooser.log)
            meaning, facts = in_parts(reader, meaning, with_ranges(reader, meaning, facts))
            suspects += chooser.log[asked:]
            obligations = tuple(in_parts(reader, obligation(), ())[0] for obligation in progress.obligations)
            progress.weakenings = weakenings  # the notation of an assumption does not weaken the step
            if isinstance(meaning, t.Proposition):
                doubt_densities(reader, meaning, facts)
                meaning, facts = _completed(reader, meaning, facts)
        except t.ShapeError as error:
            raise Unreadable(f"the shapes could not be settled: {error}") from error
        _doubt_descriptions(reader, meaning)
        if chooser.cost >= STRAINED and self.faults and type(unknown_notation := self.faults[0]) is Unreadable:
            reader.doubt(f"in its natural reading, {unknown_notation}", Gap.UNSUPPORTED, Gravity.GRAVE)
        remarks = (*progress.remarks, *dict.fromkeys(guesses(reader)))
        answers = chooser.likely_answers
        strains = {question: answer for question, answer in chooser.answers.items() if question not in answers}
        reading = Reading(
            meaning,
            facts,
            cost,
            answers,
            strains,
            declarations=tuple(progress.declarations),
            definitions=tuple(progress.definitions),
            remarks=remarks,
            doubts=tuple(progress.doubts),
            rivals=tuple(progress.rivals),
            obligations=obligations,
            weakenings=tuple(weakenings),
        )
        return reading, suspects


@remembered
def _failures(scope: Scope, *all_that_they_depend_on: Hashable) -> list[Start]:
    return []


_SHAPING = frozenset(
    ("kind", "old declarations", "definition")
)  # changed to make shapes fit, never to make a step hold


def _is_varied(question: Question, chooser: Chooser) -> bool:
    """Whether other answers are tried too, of a question that only an assumption asks."""
    return question.topic in ("examples", *CONVENTIONS) or chooser.answers[question].startswith(A_COLUMN)


def _doubt_descriptions(reader: Reader, meaning: object) -> None:
    """Doubts for the symbols of which something was said that was not understood, and for old definitions."""
    scope, labels = reader.scope, t.unknown_names(meaning) if isinstance(meaning, t.Node) else frozenset()
    written = set(map(reader.progress.names.get, labels))
    for name in sorted(reader.progress.present & scope.traits.keys()):
        if (name.latex in labels or name in written) and (said := scope.trait(name, Quality.OBSCURE)):
            where = "the notes say" if said.place.line is None else f"line {said.place.line} says"
            message = f"what {where} of {name.latex} was not understood"
            reader.doubt(
                message, Gap.DESCRIPTION, Gravity.SLIGHT, symbol=name.latex, place=said.place, directive="assume ..."
            )
    for each in reader.progress.definitions:
        if scope.is_stale(each.place) and each.place.section != scope.place.section:
            message = f"the definition of {each.name.latex}{each.place} is from an earlier section, and may have lapsed"
            reader.doubt(
                message, Gap.DEFINITION, Gravity.SLIGHT, symbol=each.name.latex, place=each.place, directive="reset"
            )


def _blamed(fault: Misreading, chooser: Chooser) -> list[Question]:
    """The questions to answer otherwise. A definition is set aside only for a fault of its own, and not for a guess."""
    is_local = fault.suspects is not None and not (isinstance(fault, Mismatch) and fault.rigid)
    others = [] if is_local else [each for each in chooser.log if each.topic != "definition"]
    has_guessed = any(each.topic == "kind" for each in chooser.overrides)
    own = [each for each in fault.suspects or () if not (has_guessed and each.topic == "definition")]
    return [each for each in others + own if each.topic != "first entry"]  # which changes no shape


def _completed(reader: Reader, goal: Any, facts: tuple[Fact, ...]) -> tuple[Any, tuple[Fact, ...]]:
    """With what the formulas leave unsaid: which names depend on which, which are random, and what a law needs."""
    weaken_squares(reader, goal)
    goal, *others = with_dependence(reader, [goal, *(fact.proposition for fact in facts)])
    facts = tuple(replace(fact, proposition=other) for fact, other in zip(facts, others, strict=True))
    facts = with_shared_moments(reader, goal, facts) + reader.progress.probability.conditions()
    return goal, (*facts, *guessed_randomness(reader, Claim(goal, facts)))


def _assumed(reader: Reader, assumption: Assumption) -> propositions.Build:
    if isinstance(assumption.content, Statement):
        return propositions.quantified(reader, propositions.relation(reader, assumption.content))
    if assumption.content.quality in qualities.PROBABILISTIC:
        reader.average_under(())
    build = qualities.attribution(reader, assumption.content)
    reader.progress.free = {}
    return build


def _fact(reader: Reader, assumption: Assumption, build: propositions.Build) -> Fact | None:
    try:
        proposition = build()
    except (Unreadable, t.ShapeError):
        if assumption.place.by_directive:
            raise
        reader.progress.doubts |= _unusable(reader.scope, assumption)
        return None
    if is_trivial(proposition):
        return None
    is_loose = any(isinstance(part, t.Proportional | t.UpToConstant) for part in t.subterms(proposition))
    if (assumption.shapes_only or is_loose) and not assumption.place.by_directive:
        reader.progress.doubts |= _unusable(reader.scope, assumption)
        return None
    return Fact(proposition, assumption.text, assumption.place.line)


def _unusable(scope: Scope, assumption: Assumption) -> dict[Doubt, None]:
    """The doubt that it leaves. An old one that no longer fits is likely about other things with the same names."""
    message = f"the assumption {assumption.text}{assumption.place} could not be used"
    gravity = Gravity.SLIGHT if scope.is_stale(assumption.place) else Gravity.MODERATE
    return {Doubt(message, Gap.ASSUMPTION, gravity, line=assumption.place.line): None}


def is_trivial(proposition: t.Proposition) -> bool:
    """Whether it has the same term on both sides, as X = [x_1, ..., x_m] has once x_k is read as a column of X."""
    while isinstance(proposition, t.ForAll):
        proposition = proposition.body
    if not (isinstance(proposition, t.Relation) and proposition.sign == "="):
        return False
    return bool(_untwisted(proposition.lhs) == _untwisted(proposition.rhs))


def _untwisted(term: t.Term) -> t.Term:
    while isinstance(term, t.Transpose) and isinstance(term.operand, t.Transpose):
        term = term.operand.operand
    return term


@frozen
class Goal:
    """A relation to be judged, perhaps as a consequence of another or as equivalent to it."""

    conclusion: Statement
    premise: Statement | None = None
    both_ways: bool = False

    def names(self, scope: Scope) -> frozenset[Name]:
        statements = (self.conclusion, *((self.premise,) if self.premise else ()))
        nodes = [node for each in statements for node in (each.lhs, each.rhs, *each.constraints)]
        averages = [Name("E", "blackboard")] if self.conclusion.sign == "sim" else []  # a law is told by its moments
        return frozenset(averages).union(*map(scope.survey.names, nodes))

    def read(self, reader: Reader) -> propositions.Build:
        scope, sides = reader.scope, (self.conclusion.lhs, self.conclusion.rhs)
        premises = (self.premise.lhs, self.premise.rhs) if self.premise else ()
        require_usual_signs(self.conclusion, scope)
        reader.progress.uses = _uses(scope, *sides, *premises)
        reader.progress.on_both_sides = _letters(scope, sides[0]) & _letters(scope, sides[1])
        return self.draft(reader)

    def draft(self, reader: Reader) -> propositions.Build:
        """As `read`, where the progress already knows how the step uses its letters."""
        survey, sides = reader.scope.survey, (self.conclusion.lhs, self.conclusion.rhs)
        reader.progress.looks_ahead = frozenset().union(*map(survey.shifts, sides)) == {"+"}
        reader.progress.varies |= any(map(survey.varies, sides))
        reader.progress.goal = self.conclusion
        conclusion = propositions.relation(reader, self.conclusion)
        if self.premise is None:
            return propositions.quantified(reader, conclusion)
        if reader.progress.free and not reader.progress.strict:
            conclusion = propositions.quantified(reader, conclusion)
            premise = propositions.quantified(reader, propositions.relation(reader, self.premise))
        else:
            premise = propositions.relation(reader, self.premise)
            if not reader.progress.strict:
                premise = propositions.quantified(reader, premise)
        connective = t.Iff if self.both_ways else t.Implies
        return propositions.quantified(reader, lambda: connective(premise(), conclusion()))


@remembered
def _uses(scope: Scope, *sides: s.Node) -> Mapping[Name, frozenset[str]]:
    return scope.survey.uses_under(*sides)


@remembered
def _letters(scope: Scope, side: s.Node) -> frozenset[Name]:
    return frozenset([Name(node.letter, node.font) for node in scope.survey.leaves(side) if isinstance(node, s.Symbol)])


def readings_of(
    goal: Goal,
    scope: Scope,
    assumptions: tuple[Assumption, ...],
    *,
    strict: bool = False,
    attempts: int = MOST_ATTEMPTS,
) -> Readings[t.Proposition]:
    return Readings(scope, goal.read, goal.names(scope), assumptions, strict=strict, attempts=attempts, subject=goal)


def claim_of(reading: Reading[t.Proposition]) -> Claim:
    return Claim(reading.meaning, reading.facts)


def explanation(reading: Reading[T]) -> tuple[str, ...]:
    """How the step was read, in lines for its author."""
    shapes = [declared_as(each) for each in reading.declarations if each.rows or each.cols]
    definitions = [f"{each.text}{each.place}" for each in reading.definitions]
    return (*shapes, *definitions, *reading.remarks)


def declared_as(declaration: Declaration, *, cited: bool = True) -> str:
    name = declaration.name
    indices = f"_{{{','.join(map(unparse, declaration.indices))}}}" if declaration.indices and not name.sub else ""
    rows, cols = (
        "?" if size is None else f"({unparse(size)})" if isinstance(size, s.Sum) else unparse(size)
        for size in (declaration.rows, declaration.cols)
    )
    arguments = f"({', '.join(map(unparse, declaration.parameters))})" if declaration.parameters else ""
    shape = "a scalar" if rows == cols == "1" else f"{rows}×{cols}"
    return f"{name.latex}{indices}{arguments} is {shape}{declaration.place if cited else ''}"
