"""The symbol table of a document as plain data: each symbol, over each stretch in which it has one meaning."""

from collections import defaultdict

from derivation.meaning import table
from derivation.meaning.names import TRANSPOSE, Name
from derivation.meaning.scope import Scope
from derivation.results import Mark, SymbolEntry, SymbolFact
from derivation.syntax.latex import syntax as s
from derivation.syntax.notes.document import Source

_Stretch = tuple[tuple[SymbolFact, ...], list[tuple[int | None, Mark]]]


class SymbolTable:
    """A stretch goes on while the notes only add to what they have said of a symbol, and ends where they take back."""

    def __init__(self) -> None:
        self._stretches: dict[tuple[str | None, Name], list[_Stretch]] = defaultdict(list)

    def note(self, statements: tuple[s.Statement, ...], source: Source, scope: Scope) -> None:
        """Record the symbols of one formula, with the scope after it."""
        marks: dict[Name, list[Mark]] = defaultdict(list)
        for side in (side for statement in statements for side in statement.sides):
            _collect(side, scope, marks)
        for name, own in marks.items():
            facts = tuple(_fact(entry, source) for entry in table.entries(scope, name))
            stretches = self._stretches[source.path, name]
            mentions = stretches.pop()[1] if stretches and _only_adds(stretches[-1][0], facts) else []
            mentions += ((source.cell, mark) for mark in own)
            stretches.append((facts, mentions))

    def entries(self, path: str | None) -> tuple[SymbolEntry, ...]:
        return tuple(
            SymbolEntry(name.latex + "_{\\cdot}" * (name.arity > 0 and not name.sub), facts, tuple(mentions))
            for (own, name), stretches in self._stretches.items()
            if own == path
            for facts, mentions in stretches
            if facts or name.font != "word"
        )


def _collect(node: s.Node, scope: Scope, marks: dict[Name, list[Mark]]) -> None:
    named = scope.survey.mention(node)
    if named and node != TRANSPOSE:
        marks[named.name].append(Mark(*node.span))
    for part in named.powers if named else s.children(node):
        _collect(part, scope, marks)


def _only_adds(earlier: tuple[SymbolFact, ...], later: tuple[SymbolFact, ...]) -> bool:
    return all(fact in later or fact.topic == "kind" for fact in earlier)


def _fact(entry: table.Entry, here: Source) -> SymbolFact:
    """What another file says has no place in this one."""
    place = entry.place
    if place is None or place.source is None or place.source.path != here.path:
        return SymbolFact(entry.topic, entry.text, entry.standing.value)
    return SymbolFact(entry.topic, entry.text, entry.standing.value, place.source.cell, place.line, Mark(*place.span))
