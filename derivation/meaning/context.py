"""The state of one reading in progress, and drafts: expressions whose terms are built once all sizes are known."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field

import sympy

from derivation.errors import LimitExceeded
from derivation.meaning import customs
from derivation.meaning.choices import Chooser, Question
from derivation.meaning.faults import SCALAR, Mismatch, Misreading, Unreadable
from derivation.meaning.limits import MOST_NODES
from derivation.meaning.names import MEASURING, Name
from derivation.meaning.probability.state import Gathered
from derivation.meaning.reasons import Doubt, Gap, Gravity, Loss, Weakening
from derivation.meaning.records import Declaration, Definition, Place, Statement
from derivation.meaning.scope import Scope
from derivation.meaning.sizes import Dimension, Sizes, Unknown
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Quality, Topic
from derivation.terms import ONE, Constant, Index, Proposition, Shape, Size, Term


@dataclass(eq=False, slots=True)
class Draft:
    rows: Dimension
    cols: Dimension
    build: Callable[[], Term]
    node: s.Node | None = None
    number: sympy.Expr | None = None  # its value, where it is made of numbers, sizes and indices alone
    built: Term | None = field(default=None, init=False)  # its term, once that has been asked for

    @property
    def term(self) -> Term:
        if self.built is None:
            self.built = self.build()
        return self.built


def scalar(build: Callable[[], Term]) -> Draft:
    return Draft(ONE, ONE, build)


def constant(value: sympy.Expr) -> Draft:
    return Draft(ONE, ONE, lambda: Constant(value), number=value)


@dataclass(eq=False)
class Range:
    """The values of an index. An open range has no written limits, and takes them from what the index runs over."""

    symbol: sympy.Symbol
    letter: str
    low: Index
    high: Dimension
    is_open: bool


@dataclass(slots=True)
class Progress:
    """All that a reading has gathered so far."""

    scope: Scope
    chooser: Chooser
    sizes: Sizes
    rules: Mapping[type, Callable[["Reader", s.Node], Draft]]
    meaning: Callable[["Reader", Name, tuple[Index, ...]], Draft]
    present: frozenset[Name]  # the names in the step, its definitions and its assumptions
    written: frozenset[Name]  # those in the step itself
    strict: bool  # only the product's own conventions apply
    goal: Statement | None = None  # the step, where a relation is being read
    uses: Mapping[Name, frozenset[str]] = field(default_factory=dict)  # as in the survey, of the step alone
    on_both_sides: frozenset[Name] = frozenset()
    names: dict[str, Name] = field(default_factory=dict)  # of the variables and defined names, by their labels
    shapes: dict[Hashable, tuple[Dimension, Dimension]] = field(default_factory=dict)
    first_arguments: dict[Hashable, Sequence[Draft]] = field(default_factory=dict)  # of each unknown function
    expansions: dict[Hashable, tuple[Draft, list[Question]]] = field(default_factory=dict)
    counted: dict[Size, None] = field(default_factory=dict)  # the sizes that stand as numbers, or under an I
    extents: dict[Hashable, Unknown] = field(default_factory=dict)
    free: dict[str, Range] = field(default_factory=dict)
    ranges: dict[sympy.Symbol, Range] = field(default_factory=dict)
    wishes: list[tuple[int, Dimension, Dimension]] = field(default_factory=list)  # sizes that a range may well fill
    picked: list[tuple[Dimension, int]] = field(default_factory=list)  # the entries that a number picks, by their size
    declarations: dict[Declaration, None] = field(default_factory=dict)
    definitions: dict[Definition, None] = field(default_factory=dict)
    remarks: dict[str, None] = field(default_factory=dict)  # how notation was understood
    doubts: dict[Doubt, None] = field(default_factory=dict)
    weakenings: dict[Weakening, None] = field(default_factory=dict)
    rivals: dict[str, None] = field(default_factory=dict)  # conventions that the document does not declare
    obligations: list[Callable[[], Proposition]] = field(default_factory=list)
    differentials: list[Draft] = field(default_factory=list)
    law: tuple[s.Node, ...] | None = None
    guesses: int = 0  # how many unknown functions were given a shape on no evidence
    set_aside: set[Definition] = field(default_factory=set)  # as too old, or as not fitting this step
    probability: Gathered = field(default_factory=Gathered)
    varies: bool = False  # the step, or what stands behind it, has a derivative or an optimum
    averages: bool = False  # it has an expectation
    looks_ahead: bool = False  # the step has an index such as l + 1
    transposes: bool = False
    nodes_read: int = 0

    @property
    def sides(self) -> tuple[s.Node, ...]:
        return (self.goal.lhs, self.goal.rhs) if self.goal else ()

    def release(self) -> None:
        """Lets go of the drafts. They refer back to the progress, and so would wait for the garbage collector."""
        self.expansions, self.first_arguments, self.obligations, self.differentials = {}, {}, [], []
        self.probability = Gathered()


@dataclass(eq=False, slots=True)
class Reader:
    """A reading in progress, at one point of a formula."""

    progress: Progress
    indices: Mapping[str, Index] = field(default_factory=dict)
    arguments: Mapping[Name, Draft] = field(default_factory=dict)
    expanding: frozenset[Definition] = frozenset()
    scope: Scope = field(init=False)
    sizes: Sizes = field(init=False)

    def __post_init__(self) -> None:
        self.scope, self.sizes = self.progress.scope, self.progress.sizes

    def read(self, node: s.Node) -> Draft:
        progress = self.progress
        progress.nodes_read += 1
        if progress.nodes_read > MOST_NODES:
            raise LimitExceeded(f"with its definitions written out, the step is past the limit of {MOST_NODES} symbols")
        start, guesses = len(progress.chooser.log), progress.guesses
        try:
            draft = progress.rules[type(node)](self, node)
        except Misreading as fault:
            if fault.suspects is None:
                fault.suspects = tuple(each for each in progress.chooser.log[start:] if each.topic != "definition")
                fault.is_doubtful |= progress.guesses > guesses
            raise
        return self.at(node, draft)

    def meaning(self, name: Name, indices: tuple[Index, ...] = ()) -> Draft:
        return self.progress.meaning(self, name, indices)

    def read_once(self, definition: Definition) -> Draft:
        """The body of a definition, which a step may well use many times."""
        log, drafts = self.progress.chooser.log, self.progress.expansions
        key = (definition, *self.indices.items(), *self.arguments.items(), *self.progress.free.values())
        if key not in drafts:
            start = len(log)
            drafts[key] = self.read(definition.body), log[start:]
        else:
            log += dict.fromkeys(drafts[key][1])
        return drafts[key][0]

    def at(self, node: s.Node, draft: Draft) -> Draft:
        """The draft, as the meaning of this piece of the formula."""
        if draft.node is None:
            draft.node = node
        return draft if draft.node is node else Draft(draft.rows, draft.cols, lambda: draft.term, node, draft.number)

    def ask(
        self, topic: str, subject: Hashable, options: Mapping[str, int], loose: Mapping[str, int] | None = None
    ) -> str:
        """Choose among the options. The loose ones are habits of real notes that a strict reading does not allow."""
        chooser, question = self.progress.chooser, Question(topic, subject)
        if (answer := chooser.again(question)) is not None:
            return answer
        return chooser.ask(question, options if self.progress.strict or not loose else {**options, **loose})

    def parameters_in(self, name: Name) -> list[Draft]:
        """The theta of f_theta, where the step has that theta too."""
        wholes = dict.fromkeys(each.whole for each in sorted(self.progress.present) if each.letter in customs.PARAMETER)
        labels = name.sub.split(", ")
        return [self.meaning(each) for each in wholes if each.is_bare and {each.latex, each.twin.latex} & {*labels}][:2]

    def binding(self, indices: Mapping[str, Index]) -> "Reader":
        return Reader(self.progress, {**self.indices, **indices}, self.arguments, self.expanding)

    def doubt(
        self,
        why: str,
        gap: Gap = Gap.NOTATION,
        gravity: Gravity = Gravity.MODERATE,
        *,
        symbol: str | None = None,
        place: Place | None = None,
        directive: str | None = None,
    ) -> None:
        """Note that the step may be right although it fails."""
        self.progress.doubts[Doubt(why, gap, gravity, symbol, place.line if place else None, directive)] = None

    def weaken(
        self,
        only_if: str,
        loss: Loss,
        *,
        symbol: str | None = None,
        place: Place | None = None,
        directive: str | None = None,
    ) -> None:
        """Note that the claim is read as weaker than it may be meant, so that it cannot pass.

        A sign that may mean something else makes it another claim, which cannot be refuted either.
        """
        self.progress.weakenings[Weakening(only_if, loss, symbol, place.line if place else None, directive)] = None
        if loss is Loss.NOTATION:
            self.doubt(f"it is read as if {only_if}", gravity=Gravity.GRAVE, symbol=symbol, directive=directive)

    def speaks_of(self, topic: Topic) -> bool:
        return topic in self.scope.place.topics

    def weaken_under(self, topic: Topic, only_if: str) -> None:
        """Note that this reading of some notation is not the one that words on this topic would mean."""
        if self.speaks_of(topic):
            self._weaken_by_notes(f"{only_if}, although the notes speak of {topic}")

    def _weaken_by_notes(self, only_if: str) -> None:
        self.progress.weakenings[Weakening(only_if, Loss.NOTATION)] = None
        self.doubt(f"it is read as if {only_if}", Gap.MEANING, Gravity.GRAVE)

    def weaken_if_redefined(self, bracket: str, topic: Topic) -> None:
        """Note that a norm or an inner product is read as the usual one, where words or a formula give another."""
        only_if, said = (
            f"the {MEASURING[bracket].letter} is the usual one",
            self.scope.trait(MEASURING[bracket], Quality.DEFINED),
        )
        if said and said.place.section == self.scope.place.section:
            self._weaken_by_notes(f"{only_if}, although the notes define it{said.place}")
        self.weaken_under(topic, only_if)

    def remark(self, what: str) -> None:
        self.progress.remarks[what] = None

    def average_under(self, law: tuple[s.Node, ...]) -> None:
        """`law` is the subscript and the conditions of an expectation. All in one reading must have the same."""
        if self.progress.law not in (None, law):
            raise Unreadable("expectations under different laws or conditions are not compared")
        self.progress.law = law
        if law:
            self.doubt("nothing is known of the law under which the expectation is taken", Gap.LAW)

    def is_scalar(self, draft: Draft) -> bool:
        return draft.rows is draft.cols is ONE or (self.sizes.is_one(draft.rows) and self.sizes.is_one(draft.cols))

    def is_column(self, draft: Draft) -> bool:
        return self.sizes.is_one(draft.cols) and not self.sizes.is_one(draft.rows)

    def is_row(self, draft: Draft) -> bool:
        return self.sizes.is_one(draft.rows) and not self.sizes.is_one(draft.cols)

    def is_matrix(self, draft: Draft) -> bool:
        return not (self.sizes.is_one(draft.rows) or self.sizes.is_one(draft.cols))

    def require(
        self, first: Dimension, second: Dimension, complaint: str, *culprits: Draft, doubtful: bool = False
    ) -> None:
        """Unify two sizes. The complaint has a `{}` for each culprit."""
        if not self.sizes.unify(first, second):
            rigid = not (self.sizes.is_one(first) or self.sizes.is_one(second))
            is_literal = [getattr(self.sizes.find(size), "is_Integer", False) for size in (first, second)]
            if rigid and is_literal[0] != is_literal[1] and not self.progress.strict:
                raise Unreadable("a size that has a name is given a value here, as in an example")
            are_letters = all(isinstance(self.sizes.find(size), sympy.Symbol) for size in (first, second))
            near = rigid and not (are_letters or is_literal[0])
            raise self.mismatch(complaint, *culprits, rigid=rigid, doubtful=doubtful, near=near)

    def mismatch(
        self, complaint: str, *culprits: Draft, rigid: bool = False, doubtful: bool = False, near: bool = False
    ) -> Mismatch:
        mark = self.sizes.mark()
        shapes = [self._describe(culprit) for culprit in culprits]
        self.sizes.undo(mark)
        nodes = [culprit.node for culprit in culprits]
        fault = Mismatch(complaint.format(*shapes), tuple(zip(nodes, shapes, strict=True)), rigid)
        fault.is_doubtful, fault.is_near = doubtful, near
        return fault

    def _describe(self, draft: Draft) -> str:
        if self.is_scalar(draft):
            return SCALAR
        return str(Shape(self.sizes.value(draft.rows), self.sizes.value(draft.cols)))
