"""One review of one document, the same for a server, a chat window and an assistant's tools."""

from collections.abc import Sequence
from dataclasses import replace

from derivation.errors import DerivationError
from derivation.frozen import frozen
from derivation.review import companion, limits, parts
from derivation.review.checking import Judged, Notes, entries_for, read
from derivation.review.companion import Entry
from derivation.review.parts import Part
from derivation.review.proposals import Mistake, Reading, resolve
from derivation.review.reply import Reply, read_reply
from derivation.review.request import first_request, second_request
from derivation.rules import Options


@frozen
class Answered:
    """What came of a reply."""

    judged: Judged
    follow_up: str | None  # the second request, if anything is still open


class Review:
    """The notes are checked once. Their companion files are read afresh for each request and reply."""

    def __init__(self, path: str, options: Options) -> None:
        try:
            self.document = read(path, options)
        except DerivationError as error:
            raise DerivationError(f"{path}: {error}") from None
        self.notes = Notes.checked(self.document, path, entries_for(self.document), replace(options, symbols=True))

    @property
    def files(self) -> list[str]:
        """The notes, the files that they input, and the companion of each."""
        return [name for path in self.notes.index.paths if path for name in (path, companion.companion_path(path))]

    def pending(self, size: int, *, again: bool = False) -> list[list[Part]]:
        """The parts that still need a review, in batches of about `size` characters, one for each request."""
        index, entries = self.notes.index, entries_for(self.document)
        each = min(size, limits.PART_CHARACTERS)
        found = [part for path in entries for part in parts.pending(index, path, () if again else entries[path], each)]
        return list(parts.batches(found, size))

    def request(self, batch: Sequence[Part]) -> str:
        return first_request(self.notes, batch)

    def judged(self) -> Judged:
        return self.notes.judged(entries_for(self.document))

    def answer(self, text: str, reviewer: str) -> Answered:
        """Saves the proposals in a reply, and judges them. A reply that is refused as a whole changes nothing."""
        reply = read_reply(text, self.notes, reviewer)
        for path, entries in entries_for(self.document).items():
            if path is not None and (merged := self._merged(path, entries, reply)) != list(entries):
                companion.save(path, merged)
        judged = self.judged()
        self._forget_failed_readings()
        return Answered(judged, second_request(self.notes, judged, reply.problems, set(reply.reviewed) or None))

    def _forget_failed_readings(self) -> None:
        """A reading that settles nothing shows in no report, and would cost every later check its time."""
        for path, entries in entries_for(self.document).items():
            failed = [each for each in entries if each.is_by_reviewer and self.notes.settles_nothing(each, path)]
            if path is not None and failed:
                companion.save(path, companion.without(entries, failed))

    def _merged(self, path: str, entries: Sequence[Entry], reply: Reply) -> list[Entry]:
        """A person's entries stay. The reviewer's go where they are stale, or where the reply speaks in their place."""
        index = self.notes.index
        new = [entry for own, entry in reply.entries if own == path]
        proposals = [each for entry in new if (each := resolve(entry, index, path))]
        standing = parts.unchanged(index, path, entries)

        def is_replaced(entry: Entry) -> bool:
            if entry.kind == "reviewed":
                return entry not in standing or standing[entry] <= reply.reviewed
            old = resolve(entry, index, path)
            return old is None or self._is_answered(old, reply) or any(_overlap(old, each) for each in proposals)

        kept = companion.without(entries, (each for each in entries if each.is_by_reviewer and is_replaced(each)))
        marks = map(parts.entry_for, parts.split(index, path, set(reply.reviewed)))
        merged = [*kept, *(each for each in (*new, *marks) if each not in kept)]
        return sorted(merged, key=lambda entry: entry.kind == "reviewed")

    def _is_answered(self, old: Mistake | Reading, reply: Reply) -> bool:
        index = self.notes.index
        if isinstance(old, Reading):
            return index.number(old.formula.source, old.formula.start) in reply.reviewed
        return index.number(old.source, old.quote.start) in reply.reviewed | reply.withdrawn


def _overlap(old: Mistake | Reading, new: Mistake | Reading) -> bool:
    """Only mistakes replace one another: a reading that is kept has settled a step, and a new one may not."""
    if not (isinstance(old, Mistake) and isinstance(new, Mistake)):
        return False
    return old.source is new.source and old.quote.start < new.quote.end and new.quote.start < old.quote.end
