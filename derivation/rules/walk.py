"""The walk through a document, in reading order, that carries the scope from each step to the next."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

from derivation.copying import replace
from derivation.errors import DerivationError, explain, is_internal
from derivation.judges import recorded_errors
from derivation.meaning import customs, decompositions, directives, learning, prose_facts, retractions
from derivation.meaning.chains import chains, is_about_indices
from derivation.meaning.names import Name, as_relation, letter_of
from derivation.meaning.scope import Scope
from derivation.meaning.sums import free_letters
from derivation.results import Caution, Mark, Step, Verdict
from derivation.rules import orders, sentences
from derivation.rules.catalogue import Rule
from derivation.rules.chapters import chapters_of
from derivation.rules.history import stems_of
from derivation.rules.linking import Linker, Setting, declares
from derivation.rules.memory import Memory
from derivation.rules.options import Cancelled, Options
from derivation.rules.orders import Orders
from derivation.rules.parsing import statements_of
from derivation.rules.proofreading import Notes, Written, proofread, without_repeats
from derivation.rules.records import Record, remarked_spans
from derivation.rules.second_looks import with_conventions, without_habits
from derivation.rules.symbols import SymbolTable
from derivation.rules.tables import probability_tables
from derivation.rules.worked.known_numbers import with_data
from derivation.rules.worked.limits import is_tending
from derivation.syntax.latex import parse_expression
from derivation.syntax.latex import syntax as s
from derivation.syntax.notes.document import (
    Begin,
    Block,
    Break,
    Directive,
    Document,
    Formula,
    Heading,
    Omission,
    Prose,
    Source,
)
from derivation.syntax.prose import annotate, is_in_another_language
from derivation.syntax.prose.cues import ZERO, Convention, Cues, Quality, Role, Topic

_LAYOUTS = {"rows": Convention.ROW_GRADIENTS, "columns": Convention.COLUMN_GRADIENTS}
_NAMING_REACH = 8  # blocks between the words "singular value decomposition" and the equation
_SECTIONS = ("theorem", "definition", "example", "exercise")
_EIGEN = (Quality.EIGENVECTOR, Quality.EIGENVALUE)


class Walk:
    """`run` fills `records`, `notes` (steps that are no relation), `warnings` (those of no link) and `symbols`."""

    def __init__(self, document: Document, options: Options, memory: Memory) -> None:
        self.blocks, self.options, self.memory = document.blocks, options, memory
        self.cues = annotate(document.blocks)
        self.parsed = statements_of(document.blocks, memory)
        self.tables = probability_tables(document, self.parsed)
        self.are_words_read = not is_in_another_language(self.blocks)
        self.records: list[Record] = []
        self.notes: list[tuple[Source, Step]] = []
        self.warnings: list[tuple[Source, Caution]] = []
        self.symbols = SymbolTable()

    def run(self) -> None:
        index, count = self.options.share
        for chapter in chapters_of(self.blocks)[index::count]:
            self._open(chapter)
            for position in chapter:
                if self.options.is_cancelled and self.options.is_cancelled():
                    raise Cancelled
                self._guarded(self.blocks[position], partial(self._visit, position, self.blocks[position]))
            self._close()

    def _open(self, chapter: range) -> None:
        """Of the chapters before, only the directives count."""
        self.chapter = chapter
        self.linker = Linker(self.options, self.memory, len(self.parsed), are_words_read=self.are_words_read)
        self.written: dict[int, Written] = {}
        self.done: set[int] = set()
        self.orders = Orders()  # for the next formula
        standing, told = orders.standing(self.blocks[: chapter.start]), len(self.notes)
        self.scope = self._empty_scope(chapter.start, standing)
        for position in standing:
            self._guarded(self.blocks[position], partial(self._visit, position, self.blocks[position]))
        del self.notes[told:]  # a faulty directive is told of in its own chapter

    def _close(self) -> None:
        for position in self.chapter[-1:]:
            self._guarded(self.blocks[position], partial(self.linker.review, self.scope))
        records = with_conventions(without_habits(self.linker.records))
        notes, remarked = Notes(self.blocks, self.written), remarked_spans(records)
        suspected: list[tuple[Source, Caution]] = []

        def suspect(written: Written, source: Source) -> None:
            suspected.extend([(source, each) for each in proofread(written, notes, remarked.get(source, ()))])

        for each in self.written.values():
            self._guarded(each.formula, partial(suspect, each, each.formula.source))
        self.records += records
        self.warnings += without_repeats(suspected)

    def _guarded(self, block: Block, work: Callable[[], None]) -> None:
        """One formula never stops a file, even by a fault of the product's own, and no such fault goes untold."""
        earlier = len(self.linker.records)
        with recorded_errors() as errors:
            try:
                work()
            except Exception as error:
                self._note(block, explain(error), Rule.INTERNAL_ERROR if is_internal(error) else Rule.UNDECIDED)
        if errors and not any(each.decision.step.internal_error for each in self.linker.records[earlier:]):
            self._note(block, errors[0], Rule.INTERNAL_ERROR)

    def _empty_scope(self, start: int, standing: Sequence[int] = ()) -> Scope:
        """The survey takes in the `standing` directives, and reaches as far as the next `reset` or chapter."""
        resets = (at for at in range(start + 1, self.chapter.stop) if _word(self.blocks[at]) == "reset")
        end = next(resets, self.chapter.stop)
        conventions = {each for cues in self.cues for each in cues.conventions}
        if self.options.matrix_norm == "frobenius":
            conventions.add(Convention.FROBENIUS)
        sections: list[list[s.Statement]] = [list(context.statements) if (context := self.options.context) else []]
        for at in (*standing, *range(start, end)):
            sections += [[]] * self._starts_section(at)
            sections[-1] += (*self.parsed.get(at, ()), *prose_facts.spaces(self.cues[at]))
        scope = Scope(self.memory.survey(start, sections), conventions=frozenset(conventions))
        scope = context.opening(scope) if context else scope
        return _laid_out(scope, self.options.layout) if self.options.layout else scope

    def _visit(self, position: int, block: Block) -> None:
        if self._starts_section(position):
            self.linker.review(self.scope)
            self.scope = self.scope.in_next_section()
        if table := self.tables.get(position):
            self.scope = table.defined_in(self.scope.at(block))
            self.done.update(table.blocks)
        match block:
            case Break() if position in self.done:
                pass  # between the cells of a table of probabilities
            case Formula() if position not in self.done:
                self._sentence(position, block)
            case Directive():
                self._directive(position, block)
            case Prose():
                self.scope = prose_facts.after_prose(self.scope, block, self.cues[position], self._subject)
                if listed := self.cues[position].data:
                    self.scope = with_data(self.scope.at(block), parse_expression(", ".join(listed)))
            case Break():
                self.scope = self.scope.in_next_paragraph()
            case Omission(reason=reason):
                self._note(block, reason)

    def _starts_section(self, position: int) -> bool:
        block = self.blocks[position]
        is_marked = isinstance(block, Heading) or (isinstance(block, Begin) and block.kind in _SECTIONS)
        return is_marked or self.cues[position].starts_task

    def _note(self, block: Block, reason: str, rule: Rule = Rule.OMITTED) -> None:
        line, column = block.source.position(block.start)
        where = (block.source.cell, line, column, line, line)
        step = Step("", "", "", Verdict.UNREAD, reason, *where, sign=Mark(block.start, block.end), rule=rule)
        self.notes.append((block.source, replace(step, internal_error=rule is Rule.INTERNAL_ERROR)))

    def _directive(self, position: int, directive: Directive) -> None:
        if directive.problem:
            self._note(directive, directive.problem)
        elif directive.word == "ignore" and (unknown := set(orders.rule_names(directive)) - set(Rule)):
            self._note(directive, f"there is no rule named {min(unknown)}: a remark gives the name of its rule")
        elif directive.word in orders.WORDS:
            self.orders = self.orders.adding(directive)
        elif directive.word == "layout":
            self.scope = _laid_out(self.scope, directive.argument.strip())
        elif directive.word == "reset":
            self.linker.review(self.scope)
            self.scope = replace(self._empty_scope(position), conventions=self.scope.conventions)
            self.linker.reset()
        else:
            try:
                self.scope = directives.follow(self.scope, directive, self.parsed.get(position, ()))
            except DerivationError as error:
                self._note(directive, str(error))

    def _subject(self, position: int) -> s.Node | None:
        if position == ZERO:
            return s.Number(Fraction(0))
        return prose_facts.subject_of(self.parsed.get(position, ()))

    def _sentence(self, position: int, formula: Formula) -> None:
        """Reads what the rest of the sentence declares, and after a display what it defines, before the formula."""
        said, self.orders = self.orders, Orders()
        if said.word() == "skip":
            return
        following = [at for at in sentences.trailing(self.blocks, position) if at not in self.done]
        for at in following:
            signs = {sign.name for each in self.parsed[at] if each.join != s.Join.FOR for sign in each.signs}
            if signs <= {"in"} or (
                formula.display and Role.DEFINITION in self.cues[at].roles[:1] and self._defines(at)
            ):
                with self.linker.aside():
                    self._formula(at, Orders())
        earlier = len(self.linker.records)
        self._formula(position, said)
        if any(each.quality in _EIGEN for at in (position, *following) for each in self.cues[at].attributes):
            near = [*sentences.in_paragraph(self.blocks, position), position, *following]
            self.scope = decompositions.eigenpair(self.scope, [(at, self.cues[at]) for at in near], self._subject)
        if formula.display:
            self.linker.review(self.scope, earlier)

    def _cases(self, position: int) -> tuple[s.Relation, ...]:
        """An `i = j` or `i != j` in the words just before or after a formula says which case it is about.

        So does an `n \\to \\infty` there or beside it, of a formula with an arrow.
        """
        has_arrow = any(sign.name == "->" for each in self.parsed[position] for sign in each.signs)
        near = (*sentences.leading(self.blocks, position), *sentences.trailing(self.blocks, position))
        for at in (*near, *[position] * has_arrow):
            for statement in self.parsed[at]:
                relation = as_relation(statement)
                if has_arrow and is_tending(relation):
                    return (relation,)
                is_case = relation.signs in (("=",), ("!=",)) and all(map(letter_of, relation.sides))
                is_case |= sentences.is_range_of(self.blocks, position, at, relation)
                if is_case and at != position and is_about_indices(relation, self.scope.survey):
                    return (relation,)
        if Topic.DISTINCT in self.cues[position].topics:
            free = {letter for each in self.parsed[position] for side in each.sides for letter in free_letters(side)}
            if len(pair := sorted(free & customs.CASE_INDEX.set)) == 2:
                return (s.Relation(tuple(map(s.Symbol, pair)), ("!=",)),)
        return ()

    def _is_value_in_a_case(self, position: int) -> bool:
        """Whether it is the second equation of "if K = 0, then x = y", which holds no further than the first."""
        supposed = (self.parsed[at] for at in sentences.leading(self.blocks, position) if self.cues[at].hedged)
        is_case = any(sign.name == "=" for statements in supposed for each in statements for sign in each.signs)
        heads = (learning.head_of(each.sides[0], self.scope) for each in self.parsed[position][:1] if is_case)
        return any(head and (self.scope.is_bound(head.name) or self.scope.has_met(head.name)) for head in heads)

    def _defines(self, position: int) -> bool:
        head = learning.head_of(self.parsed[position][0].sides[0], self.scope)
        return head is not None and learning.definition_for(head, self.scope) is None

    def _formula(self, position: int, said: Orders) -> None:
        formula, cues, order = self.blocks[position], self.cues[position], said.word()
        assert isinstance(formula, Formula)
        self.done.add(position)
        if not formula.display and self._is_value_in_a_case(position):
            cues = replace(cues, hedged=True)
        self.scope = self.scope.at(formula, cues)
        if cues.is_size:
            return
        if any(each.continues for each in self.parsed[position][:1]) and sentences.follows_words(self.blocks, position):
            self.linker.resume(formula)
        self._note_symbols(position, formula, said)
        cases = self._cases(position)
        found = [
            replace(each, qualifiers=cases) if cases and not each.qualifiers else each
            for each in chains(self.parsed[position], self.scope.survey)
        ]
        is_declaration = any(map(declares, found))
        if subject := self._subject(position):
            self.scope = retractions.introduced(self.scope, subject, cues, is_declaration=is_declaration)
            self.scope = (
                with_data(self.scope, self.parsed[position][0].sides[-1] if found[0].statement.signs else subject)
                if found
                else self.scope
            )
        setting = Setting(formula, cues, said, sorted(x.span for each in self.parsed[position] for x in each.signs))
        self.scope = self.linker.follow(found, setting, self.scope).on_line(self.scope.place.line)
        self.scope = prose_facts.listen(self.scope, position, cues, self._subject, is_declaration=is_declaration)
        if found and order != "claim" and decompositions.is_factorised(found[0].statement, self.scope):
            nearby = self.cues[max(position - _NAMING_REACH, 0) : position + _NAMING_REACH]
            named = {attribute.quality for each in nearby for attribute in each.attributes}
            described = [
                self._subject(at) for at in sentences.trailing(self.blocks, position) if _says_more(self.cues[at])
            ]
            self.scope = decompositions.factorisation(self.scope, found[0].statement, named, described)
        if self.options.symbols:
            self.symbols.note(self.parsed[position], formula.source, self.scope)

    def _note_symbols(self, position: int, formula: Formula, said: Orders) -> None:
        statements, survey = self.parsed[position], self.scope.survey
        names = frozenset[Name]().union(*[survey.names(side) for statement in statements for side in statement.sides])
        self.linker.history.note_written(stems_of(names, self.scope), self.scope, is_inline=not formula.display)
        self.written[position] = Written(position, formula, statements, survey, said.ignored())


def _says_more(cues: Cues) -> bool:
    """Whether prose denies something of a formula, or says what was not understood."""
    return cues.is_qualified or any(each.negated or each.quality is Quality.INVERTIBLE for each in cues.attributes)


def _word(block: Block) -> str | None:
    return block.word if isinstance(block, Directive) else None


def _laid_out(scope: Scope, layout: str) -> Scope:
    return replace(scope, conventions=scope.conventions - set(_LAYOUTS.values()) | {_LAYOUTS[layout]})
