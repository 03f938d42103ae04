"""A quick frozen record behaves as one of the standard library does."""

from dataclasses import dataclass, field, replace

import pytest

from derivation.frozen import frozen


@pytest.mark.parametrize("decorator", [frozen, dataclass(frozen=True)])
def test_a_record_is_compared_hashed_shown_and_matched_by_its_fields(decorator):
    @decorator
    class Box:
        width: int
        label: str = field(default="", compare=False, repr=False)

    @decorator
    class Crate(Box):
        pass

    assert {Box(2, "a"), Box(2, "b"), replace(Box(3), width=2), Box(4)} == {Box(2), Box(4)}
    assert Box(2) != Crate(2)
    assert repr(Crate(2, "a")).endswith("Crate(width=2)")
    assert Box.__match_args__ == ("width", "label")


def test_a_record_may_be_equal_only_to_itself_and_may_keep_its_own_methods():
    @frozen(eq=False)
    class Token:
        text: str

        def __repr__(self):
            return self.text

    assert len({Token("a"), Token("a")}) == 2
    assert repr(Token("a")) == "a"
