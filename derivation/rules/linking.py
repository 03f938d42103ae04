"""Cuts the chains of a formula into links, and has each decided in the scope that the one before has left."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager

from derivation.copying import replace
from derivation.errors import DerivationError
from derivation.frozen import frozen
from derivation.judges import recorded_errors
from derivation.meaning import directives, learning, prose_laws
from derivation.meaning.chains import Chain
from derivation.meaning.readings import Goal
from derivation.meaning.scope import Scope
from derivation.results import Verdict
from derivation.rules.catalogue import Rule
from derivation.rules.decisions import Decision, crashed, given
from derivation.rules.hindsight import reconsider
from derivation.rules.history import History, stems_of
from derivation.rules.links import Lead, Length, Link, Side
from derivation.rules.memory import Memory
from derivation.rules.options import Options
from derivation.rules.orders import Orders
from derivation.rules.records import ARROWS, Record
from derivation.rules.roles import decide
from derivation.rules.second_looks import both_ways, once
from derivation.rules.stipulations import restated
from derivation.syntax.latex import syntax as s
from derivation.syntax.notes.document import Formula
from derivation.syntax.prose.cues import Cues

_SHORTEST_TABLE = 5  # rows


@frozen
class _Tail:
    """The last chain, which the next may continue or follow from."""

    side: Side
    subject: s.Node
    link: Link | None


@frozen
class Setting:
    """A formula, with all that the words and directives round it say."""

    formula: Formula
    cues: Cues
    orders: Orders
    signs: list[s.Span]  # in reading order, by which a directive counts its links


class Linker:
    """Keeps the record of every link so far, and the chain that the next formula may continue."""

    def __init__(self, options: Options, memory: Memory, formulas: int, *, are_words_read: bool) -> None:
        self._options, self._memory, self._are_words_read = options, memory, are_words_read
        self._length = Length.of(formulas, are_words_read=are_words_read)
        self.records: list[Record] = []
        self.history = History()
        self._tail: _Tail | None = None
        self._displayed: _Tail | None = None  # the tail of the last display
        self._reviewed = 0

    def follow(self, chains: list[Chain], setting: Setting, scope: Scope) -> Scope:
        """The scope after the chains of one formula. Those that explain its symbols are taken first."""
        explaining = [chain for chain in chains[1:] if chain.statement.join == s.Join.WHERE or declares(chain)]
        for chain in explaining:
            with self.aside():
                scope = self._chain(chain, setting, scope)
        others = [chain for chain in chains if not any(chain is each for each in explaining)]
        is_listed = _is_table(others, scope)
        for count, chain in enumerate(others):
            leads = any(each.statement.join in ARROWS for each in others[count + 1 : count + 2])
            follows = count > 0 and chain.statement.join in (s.Join.ROW, *ARROWS)
            scope = self._chain(chain, setting, scope, follows=follows, leads=leads, is_listed=is_listed)
        return scope

    @contextmanager
    def aside(self) -> Iterator[None]:
        """No later chain goes on from those that are followed inside the block."""
        tail = self._tail
        yield
        self._tail = tail

    def resume(self, formula: Formula) -> None:
        """After words, a formula that opens with a sign goes on from the last display, and not from a remark."""
        if self._tail and not self._tail.side.formula.display:
            self._tail = self._displayed if formula.display else None

    def reset(self) -> None:
        """No later chain goes on from an earlier one."""
        self._tail = self._displayed = None

    def review(self, scope: Scope, end: int | None = None) -> None:
        """Gives the steps so far, or those before `end`, the benefit of what the notes have explained since."""
        for at in range(self._reviewed, end := len(self.records) if end is None else end):
            self.records[at] = reconsider(self.records[at], scope, self._options)
        self._reviewed = max(self._reviewed, end)

    def _chain(
        self,
        chain: Chain,
        setting: Setting,
        scope: Scope,
        *,
        follows: bool = False,
        leads: bool = False,
        is_listed: bool = False,
    ) -> Scope:
        statement, tail, formula = chain.statement, self._tail, setting.formula
        sides = [Side(node, latex, formula) for node, latex in zip(statement.sides, statement.latex, strict=True)]
        continues = statement.continues and tail is not None
        if continues and tail:
            sides[0] = tail.side
            chain = replace(chain, statement=replace(statement, sides=(tail.side.node, *statement.sides[1:])))
        subject = tail.subject if continues and tail else statement.sides[0]
        scope = learning.with_labels(learning.with_reminders(scope, chain), chain)
        scope = directives.with_words(scope, statement)
        if setting.orders.word() != "claim":
            scope = prose_laws.named_density(prose_laws.gaussian_spreads(scope, statement), statement)
        counted = [at for at, sign in enumerate(statement.signs) if sign.name != "in"] or [0]
        link, is_premise = None, leads and setting.orders.word() == "claim" and statement.join not in ARROWS
        for at, sign in sorted(enumerate(statement.signs), key=lambda each: each[1].name != "in"):
            is_first, is_last = at <= counted[0] and not continues, at >= counted[-1]
            relation = chain.link(at)
            relation = relation if relation.subject is subject else replace(relation, subject=subject)
            is_sound = any(
                each.link.right.node is relation.lhs and each.decision.step.verdict.is_pass
                for each in self.records[-1:]
            )
            number = bisect_right(setting.signs, sign.span)
            stems = stems_of(Goal(relation).names(scope), scope)
            goes_on = [each.name for each in statement.signs[at + 1 : at + 2]] == ["="]
            link = Link(
                sides[chain.left_of(at)],
                sign,
                sides[at + 1],
                relation,
                chain,
                setting.cues,
                is_first,
                is_last,
                follows,
                is_sound,
                order=setting.orders.word(number),
                leads=leads,
                is_listed=is_listed,
                next_side=statement.sides[at + 2] if goes_on else None,
                has_new_symbols=self.history.are_new(stems, scope),
                has_discussed_symbols=self.history.any_discussed(stems),
                has_undecided_symbols=self.history.any_undecided(stems, scope),
                follows_many_undecided=self.history.has_many_undecided,
                length=self._length,
                are_words_read=self._are_words_read,
                lead=Lead(sides[chain.left_of(at)].formula.source, relation.lhs.span.start),
            )
            premise = tail.link if tail and is_first and statement.join in ARROWS and sign.name != "in" else None
            if link.order != "skip":
                scope = self._link(link, scope, premise, is_premise and is_last, setting.orders.ignored(number))
        if not chain.is_aside:
            self._tail = _Tail(sides[chain.left_of(len(statement.signs))], subject, link)
            self._displayed = self._tail if formula.display else self._displayed
        return scope

    def _link(self, link: Link, scope: Scope, premise: Link | None, is_premise: bool, ignored: frozenset[str]) -> Scope:
        before = scope.on_line(link.line)
        with recorded_errors() as errors:
            decision = self._decision(link, before, premise, is_premise)
            record = Record(link, before, decision, premise, ignored)
            record = once(both_ways(record, self.records, self._options), self.records, self._options)
        if errors:
            record = replace(record, decision=crashed(link, record.decision, errors[0]))
        self.records.append(record)
        step, scope = record.decision.step, record.decision.scope
        if step.verdict is not Verdict.UNREAD:
            return scope
        self.history.note_undecided(stems_of(Goal(link.statement).names(before), before), before)
        return restated(link, scope) if record.decision.outcome else scope

    def _decision(self, link: Link, scope: Scope, premise: Link | None, is_premise: bool) -> Decision:
        if is_premise:
            return given(link, scope, Rule.ASSUMPTION, "the premise of an implication")
        try:
            return self._memory.decision(decide, link, scope, self._options, premise.statement if premise else None)
        except (DerivationError, RecursionError) as error:
            cause = str(error) if isinstance(error, DerivationError) else "the step is nested too deeply to read"
            return Decision(replace(link.step(Verdict.UNREAD, cause), cause=cause, rule=Rule.UNDECIDED), scope)


def _is_table(rows: list[Chain], scope: Scope) -> bool:
    """Whether it has several rows, none of which defines a name or goes on from another."""
    return len(rows) >= _SHORTEST_TABLE and all(
        each.statement.join not in ARROWS
        and not each.statement.continues
        and not learning.head_of(each.statement.sides[0], scope)
        for each in rows
    )


def declares(chain: Chain) -> bool:
    return [sign.name for sign in chain.statement.signs] == ["in"]
