"""Work that could change no verdict is not done."""

import pytest

from derivation.meaning import limits, readings
from derivation.meaning.faults import Mismatch
from derivation.meaning.readings import Goal
from derivation.meaning.relevance import standing
from derivation.rules import Options, check_text, hints, ruling
from derivation.rules.files import examine
from derivation.syntax.notes import scan

SLIP = r"""Let $P, Q \in \mathbb{R}^{n \times n}$. Then

$$(P + Q)^T (P + Q) = P^T P + P^T Q - Q^T P + Q^T Q$$
"""


@pytest.mark.parametrize(("least", "is_searched"), [(ruling.weights.WARNING, True), (1000.0, False)])
def test_a_repair_is_searched_for_only_where_it_could_make_a_remark(least, is_searched, monkeypatch):
    searches, repair = [], hints.repair
    monkeypatch.setattr(hints, "repair", lambda *given, **more: searches.append(given) or repair(*given, **more))
    for name in ("PLAIN_WARNING", "EARLY_WARNING", "WARNING", "FINDING"):
        monkeypatch.setattr(ruling.weights, name, least)
    step = check_text(SLIP, options=Options()).steps[-1]
    assert bool(searches) == step.verdict.is_finding == is_searched


def test_a_step_that_does_not_fit_is_read_once_under_each_set_of_answers(monkeypatch):
    failed, started = [], readings.started

    def noted(reader, read):
        start = started(reader, read)
        if isinstance(start.build, Mismatch):
            failed.append((reader.scope.identity, read.__self__, frozenset(start.chooser.overrides.items())))
        return start

    monkeypatch.setattr(readings, "started", noted)
    notes = r"Let $u \in \mathbb{R}^n$, and assume that $u^T u = c$. Then $$u^T B u v = u v + c B$$"
    check_text(notes, options=Options())
    assert len(failed) == len(set(failed)) > 1


def first_reading(notes):
    """The first reading of the last step of the notes, and how many others were tried before it."""
    record = examine(scan(notes), None, Options())[1][-1]
    found = readings.readings_of(Goal(record.link.statement), record.before, ())
    return found.first, len(found.faults)


def test_the_shapes_from_earlier_chapters_are_dropped_together():
    shapes = (rf"Let ${x} \in \mathbb{{R}}^{{{rows} \times 9}}$." for rows, x in enumerate("abcuvw", 2))
    declared = [f"# A part\n\n{each}" for each in shapes]
    step = r"$$(a + b + c)(u + v + w) = (u + v + w)(c + b + a)$$"
    found, failures = first_reading("\n\n".join([*declared, *["# More"] * 31, step]))
    assert not found.declarations
    assert failures == 1


SUM_OF_TWELVE = " + ".join(f"{letter} y" for letter in "ABCFGHJKMPQS")
NEVER_FITS = rf"Let $v \in \mathbb{{R}}^{{SIZE}}$ and $z \in \mathbb{{R}}^p$. Then $$({SUM_OF_TWELVE})^T v = z^T v$$"


def test_the_search_for_a_first_reading_ends_early_unless_it_could_show_a_clash():
    _, few = first_reading(NEVER_FITS.replace("SIZE", "p + 1"))
    _, many = first_reading(NEVER_FITS.replace("SIZE", "q"))
    assert few == limits.MOST_FAILURES < many


def test_an_old_property_of_a_function_is_not_read_with_each_step_in_its_arguments():
    said = "Let $H(a) = a^2 + 1$. Assume that $H(a)$ is positive.\n\n# Later\n\n"
    _, records = examine(scan(said + "$$a + a = 2 a$$\n\n$$H(b) = b^2 + 1$$"), None, Options())
    in_a, in_h = (standing(each.before, Goal(each.link.statement).names(each.before)) for each in records[-2:])
    assert not in_a
    assert [each.quality for each in in_h] == ["positive"]
