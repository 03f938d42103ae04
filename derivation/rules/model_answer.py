"""From a problem sheet or a model answer to its context, and a student's file as it is marked against one."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace

from derivation.meaning import learning
from derivation.meaning.names import Name
from derivation.meaning.optima import split_optimum
from derivation.meaning.records import Assumption, Attribution, Definition, Place
from derivation.meaning.scope import Scope
from derivation.results import Caution, Mark, Verdict
from derivation.rules.catalogue import Rule
from derivation.rules.context import Context, Expected
from derivation.rules.marking import asserted, is_derivative
from derivation.rules.memory import Memory
from derivation.rules.options import Options
from derivation.rules.records import Record
from derivation.rules.walk import Walk
from derivation.syntax.latex import unparse
from derivation.syntax.notes.document import Directive, Document, Source

_LASTING = Place(by_directive=True)  # it never lapses, and cites no line, which would be one of another file


def context_of(document: Document, path: str, options: Options) -> Context:
    walk = Walk(document, options, Memory())
    walk.run()
    scope, statements = walk.scope, tuple(each for parsed in walk.parsed.values() for each in parsed)
    worked = list(_worked_out(walk.records, scope))
    results = [*(_of_name(each) for found in scope.definitions.values() for each in found if each.constraints is None)]
    results = list({each.label: each for each in (*results, *(expected for _, expected in worked))}.values())
    unknowns = {
        name for each in results if each.definition for name in (each.definition.name, each.definition.name.unmarked)
    }
    last = max((at for at, _ in worked), default=len(walk.records))
    supposed = (each for record in walk.records[: last + 1] for each in record.before.assumptions if each.passing)
    said = dict.fromkeys([*supposed, *(each for each in scope.assumptions if not (each.passing and worked))])
    solved = {each.definition.name: (each.definition,) for each in results if each.definition}
    lasting = Scope(
        scope.survey,
        declarations={name: replace(each, place=_LASTING) for name, each in scope.declarations.items()},
        definitions={
            name: tuple(replace(each, place=_LASTING, replaces=None) for each in found)
            if found[0].constraints is None
            else solved.get(name, (replace(found[0], place=_LASTING),))
            for name, found in scope.definitions.items()
        },
        assumptions=tuple(
            replace(each, place=_LASTING, passing=False) for each in said if _is_premise(each, unknowns, scope)
        ),
        settled=scope.settled,
        conventions=scope.conventions,
        traits={
            name: {quality: replace(each, place=_LASTING) for quality, each in traits.items()}
            for name, traits in scope.traits.items()
        },
    )
    names = frozenset(name for each in statements for side in each.sides for name in scope.survey.names(side))
    return Context(path, lasting, statements, names, tuple(results), tuple(_doubts(walk.records)))


def as_submitted(document: Document, context: Context) -> tuple[Document, list[tuple[Source, Caution]]]:
    """A student's file without its directives and any input of the context, and a warning for each directive."""
    theirs = os.path.realpath(context.path)
    own = {id(each): each for each in document.sources if not (each.path and os.path.realpath(each.path) == theirs)}
    blocks = [block for block in document.blocks if id(block.source) in own]
    warnings = []
    for block in blocks:
        if isinstance(block, Directive):
            line, column = block.source.position(block.start)
            message = f"the directive `{block.word}` is ignored in marking"
            warning = Caution(Rule.IGNORED_DIRECTIVE, message, block.source.cell, line, column, line, line)
            warnings.append((block.source, replace(warning, mark=Mark(block.start, block.end))))
    kept = tuple(block for block in blocks if not isinstance(block, Directive))
    return replace(document, sources=tuple(own.values()), blocks=kept), warnings


def _of_name(definition: Definition) -> Expected:
    name = definition.name.member(definition.indices)
    return Expected(name.latex, definition=replace(definition, place=_LASTING, replaces=None))


def _worked_out(records: Sequence[Record], scope: Scope) -> Iterator[tuple[int, Expected]]:
    """Each definition, solution and derivative that the answer gives, with the number of its record."""
    for at, record in enumerate(records):
        link, verdict = record.link, record.decision.step.verdict
        whole = asserted(link)
        if whole is None or link.cues.hedged or record.decision.is_remark or split_optimum(whole.rhs):
            continue
        head = learning.head_of(whole.lhs, scope)
        known = learning.definition_for(head, scope) if head else None
        if known and known.constraints is None:
            yield at, _of_name(known)
        elif head and (link.formula.display or verdict.is_pass) and not learning.is_circular(head, whole.rhs, scope):
            solved = learning.define(scope, head, whole, f"{unparse(whole.lhs)} = {link.right.latex}")
            if solution := learning.definition_for(head, solved):
                yield at, _of_name(solution)
        elif verdict.is_pass and link.is_first and is_derivative(whole, scope):
            yield at, Expected(link.left.latex, subject=whole.lhs)


def _is_premise(assumption: Assumption, unknowns: set[Name], scope: Scope) -> bool:
    """Whether it is part of the problem, as `A = A^T` is, and not of its solution, as `X^T X w = X^T y` is."""
    if assumption.place.by_directive or assumption.shapes_only or isinstance(assumption.content, Attribution):
        return True
    if assumption.is_derived or (assumption.passing and not assumption.is_stated):
        return False
    if any(map(scope.survey.varies, assumption.nodes)):
        return False
    names = {name for name in scope.names_in(assumption) if name.letter != "I"}
    return names.isdisjoint(unknowns) or (
        assumption.is_stated and len(names) == 1 and not names & scope.definitions.keys()
    )


def _doubts(records: Sequence[Record]) -> Iterator[str]:
    for record in records:
        before, after = record.before.definitions, record.decision.scope.definitions
        if record.is_finding or (record.decision.step.verdict is Verdict.UNREAD and record.link.formula.display):
            yield f"line {record.link.line} is {record.decision.step.verdict}: check this file first"
        elif record.decision.step.rule in (Rule.DEFINITION, Rule.NEW_DEFINITION):
            for name in (name for name in before if after.get(name, before[name]) != before[name] and not name.arity):
                if before[name][0].constraints is None:
                    yield f"line {record.link.line} defines {name.latex} anew, and only its last meaning is marked"
