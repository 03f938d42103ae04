"""What a problem sheet or a model answer hands on to the files that are marked against it."""

from dataclasses import replace

from derivation.frozen import frozen
from derivation.meaning.names import Name
from derivation.meaning.records import Definition
from derivation.meaning.scope import Scope
from derivation.syntax.latex import syntax as s


@frozen
class Expected:
    """A name that the context defines or solves for, or a derivative of one that it works out."""

    label: str  # in LaTeX
    subject: s.Node | None = None  # of a derivative
    definition: Definition | None = None  # of a name


@frozen
class Context:
    path: str
    scope: Scope  # its declarations, definitions and lasting assumptions, none of which lapses
    statements: tuple[s.Statement, ...]
    names: frozenset[Name]  # all that it writes
    results: tuple[Expected, ...]
    doubts: tuple[str, ...]  # what a marker should know before relying on it

    def opening(self, empty: Scope) -> Scope:
        """The scope in which a student's file starts."""
        return replace(self.scope, survey=empty.survey, conventions=self.scope.conventions | empty.conventions)
