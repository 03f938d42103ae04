"""Work that could change no verdict is not done."""

import pytest

from derivation.meaning import readings
from derivation.meaning.faults import Mismatch
from derivation.rules import Options, check_text, hints, ruling

SLIP = r"""Let $P, Q \in \mathbb{R}^{n \times n}$. Then

$$(P + Q)^T (P + Q) = P^T P + P^T Q - Q^T P + Q^T Q$$
"""


@pytest.mark.parametrize(("least", "is_searched"), [(ruling.weights.WARNING, True), (1000.0, False)])
def test_a_repair_is_searched_for_only_where_it_could_make_a_remark(least, is_searched, monkeypatch):
    searches, repair = [], hints.repair
    monkeypatch.setattr(hints, "repair", lambda *given, **more: searches.append(given) or repair(*given, **more))
    for name in ("EARLY_WARNING", "WARNING", "FINDING"):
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
