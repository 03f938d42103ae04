"""What a scope says of a name, with its place and its standing."""

from dataclasses import replace

from derivation.meaning import directives
from derivation.meaning.names import Name
from derivation.meaning.scope import Scope
from derivation.meaning.survey import survey
from derivation.meaning.table import entries
from derivation.syntax.latex import parse
from derivation.syntax.notes import scan


def after(*texts, proposed=False):
    scope = Scope(survey([]))
    for directive in scan("\n".join(f"<!-- derivation: {text} -->" for text in texts)).blocks[: len(texts)]:
        scope = directives.follow(scope, replace(directive, proposed=proposed), parse(directive.argument))
    return scope


def test_each_entry_has_its_topic_line_and_standing():
    scope = after(r"let Z(t) \in \mathbb{R}^{n \times n}", r"depends Z on \theta", "random e", "fixed c")
    found = {name: [(each.topic, each.text, each.place.line) for each in entries(scope, Name(name))] for name in "Zec"}
    assert found["Z"][:3] == [
        ("kind", "function", 1),
        ("shape", "Z(t) is n×n", 1),
        ("depends", r"Z depends on t, \theta", 2),
    ]
    assert found["e"] == [("random", "e: random", 3)]
    assert found["c"] == [("fixed", "c is fixed", 4)]
    assert {each.standing for each in entries(scope, Name("Z"))} == {"declared"}


def test_what_a_reviewer_proposes_stands_as_proposed():
    (entry,) = entries(after("assume S^T = S", proposed=True), Name("S"))
    assert (entry.topic, entry.standing) == ("assumption", "proposed")


def test_the_newest_word_on_a_symbol_ends_its_opposite():
    assert [each.topic for each in entries(after("random e", "fixed e"), Name("e"))] == ["fixed"]
    assert [each.topic for each in entries(after("fixed e", "random e"), Name("e"))] == ["random"]
