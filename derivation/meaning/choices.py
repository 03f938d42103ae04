"""The one mechanism for ambiguity: notation asks questions, each answer has a cost, and cheap readings come first.

A question has one answer throughout a reading, and an answer that the document has settled on earlier is cheaper.
"""

import heapq
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

NATURAL = 0  # what a reader would assume
PLAUSIBLE = 1  # as good, if the step then holds
STRAINED = 2  # too far-fetched to pass a step that has a natural reading, but enough to spare it
UNLIKELY = 3  # only where nothing else has the right shapes


class Question(NamedTuple):
    topic: str
    subject: Hashable = None


Answers = Mapping[Question, str]


@dataclass
class Chooser:
    """Answers the questions of one reading: as `overrides` say, or else at the least cost."""

    overrides: Answers
    settled: Answers
    answers: dict[Question, str] = field(default_factory=dict)
    costs: dict[Question, dict[str, int]] = field(default_factory=dict)
    log: list[Question] = field(default_factory=list)

    def ask(self, question: Question, options: Mapping[str, int]) -> str:
        """The answer to a question. Of options that cost the same, the first is tried first."""
        self.log.append(question)
        if question not in self.answers:
            costs = dict(options)
            if (usual := self.settled.get(question)) in costs:
                costs = {
                    option: NATURAL
                    if option == usual
                    else max(cost, STRAINED if question.topic == "kind" else PLAUSIBLE)
                    for option, cost in costs.items()
                    if cost < UNLIKELY or option == usual or question.topic != "kind"
                }
            self.costs[question] = costs
            override = self.overrides.get(question)
            self.answers[question] = override if override in costs else min(costs, key=costs.__getitem__)
        return self.answers[question]

    def again(self, question: Question) -> str | None:
        """As `ask`, if the question has been answered, which spares working out its options."""
        if (answer := self.answers.get(question)) is not None:
            self.log.append(question)
        return answer

    def is_repeated_by(self, overrides: Answers) -> bool:
        """Whether these overrides give the same answer to all that was asked, so that nothing else would be."""
        for question in (*overrides, *self.overrides):
            if costs := self.costs.get(question):
                answer = overrides.get(question)
                if (answer if answer in costs else min(costs, key=costs.__getitem__)) != self.answers[question]:
                    return False
        return True

    @property
    def likely_answers(self) -> Answers:
        return {key: answer for key, answer in self.answers.items() if self.costs[key][answer] < UNLIKELY}

    @property
    def cost(self) -> int:
        return sum(self.costs[question][answer] for question, answer in self.answers.items())


class Agenda:
    """The sets of overrides that are still to be tried, cheapest first."""

    def __init__(self) -> None:
        self._order = count()
        self._heap: list[tuple[int, int, int, Answers]] = [(0, 0, 0, {})]
        self._seen: set[frozenset[tuple[Question, str]]] = set()

    def __bool__(self) -> bool:
        return bool(self._heap)

    @property
    def least(self) -> int:
        """The least that a reading with the next overrides can cost."""
        return self._heap[0][0]

    def pop(self) -> Answers:
        return heapq.heappop(self._heap)[-1]

    def branch(self, chooser: Chooser, questions: Iterable[Question]) -> None:
        """Add each reading that differs from the chooser's in one of these questions."""
        paid = [chooser.costs[q][chooser.answers[q]] for q in chooser.overrides if q in chooser.answers]
        spent, is_far = sum(paid), max(paid, default=NATURAL) >= UNLIKELY
        for question in dict.fromkeys(questions):
            if question in chooser.overrides:
                continue
            for option, cost in chooser.costs[question].items():
                if option == chooser.answers[question]:
                    continue
                if (is_far or cost >= UNLIKELY) and spent + cost > UNLIKELY:
                    continue  # one unlikely answer may be right, but not in company with other strained ones
                overrides = {**chooser.overrides, question: option}
                if (key := frozenset(overrides.items())) not in self._seen:
                    self._seen.add(key)
                    heapq.heappush(self._heap, (spent + cost, len(overrides), next(self._order), overrides))
