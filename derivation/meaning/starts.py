"""The first half of a reading: the step by itself, before its assumptions are read."""

from collections.abc import Callable
from typing import Any, NamedTuple

from derivation.meaning.choices import STRAINED, Chooser, Question
from derivation.meaning.context import Reader
from derivation.meaning.faults import Mismatch, Misreading
from derivation.meaning.reasons import Gravity
from derivation.meaning.squareness import require_rectangles


class Start(NamedTuple):
    chooser: Chooser
    build: Callable[[], Any] | Misreading
    nodes_read: int
    has_guesses: bool  # a capital letter was taken for a matrix on no other ground
    has_unknowns: bool  # it did not fit, and had an unknown function or operator


def started(reader: Reader, read: Callable[[Reader], Callable[[], Any]]) -> Start:
    progress, chooser, has_unknowns = reader.progress, reader.progress.chooser, False
    build: Callable[[], Any] | Misreading
    try:
        build = read(reader)
        require_rectangles(reader)
    except Misreading as fault:
        if isinstance(fault, Mismatch):
            has_unknowns = any(each.gravity is Gravity.GRAVE for each in progress.doubts)
            fault.is_doubtful |= fault.suspects is None and progress.guesses > 0
        build = detached(fault)
        progress.release()
    has_guesses = any(each.topic == "kind" and is_guess(chooser, each) for each in chooser.answers)
    return Start(chooser, build, progress.nodes_read, has_guesses, has_unknowns)


def is_guess(chooser: Chooser, question: Question) -> bool:
    """Whether a capital letter is taken for a matrix on no other ground. As a number, it could spare a step."""
    return chooser.answers[question] == "matrix" and chooser.costs[question].get("scalar") == STRAINED


def detached(fault: Misreading) -> Misreading:
    """Without its frames, which hold the whole of the attempt."""
    fault.__traceback__ = fault.__context__ = fault.__cause__ = None
    return fault
