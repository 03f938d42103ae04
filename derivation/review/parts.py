"""The parts in which long notes are reviewed. Each is remembered by its content, so only changed ones go again."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from derivation.review import limits
from derivation.review.anchors import Index, Line, digest
from derivation.review.companion import Entry

Part = tuple[Line, ...]  # lines of one file that follow one another, without the blank ones


def entry_for(part: Part) -> Entry:
    return Entry("reviewed", f"{digest(part[0].text)} {len(part)} {digest(''.join(line.text for line in part))}")


def unchanged(index: Index, path: str | None, entries: Iterable[Entry]) -> dict[Entry, set[int]]:
    """The `reviewed` entries whose parts still stand in the file, each with the numbers of its lines."""
    lines = _written(index, path)
    starts = defaultdict(list)
    for at, line in enumerate(lines):
        starts[digest(line.text)].append(at)
    found: dict[Entry, set[int]] = defaultdict(set)
    for entry in (each for each in entries if each.kind == "reviewed"):
        first, count, _ = entry.head.split()
        for part in (tuple(lines[at : at + int(count)]) for at in starts[first]):
            if entry_for(part) == entry:
                found[entry] |= {line.number for line in part}
    return found


def pending(index: Index, path: str | None, entries: Iterable[Entry], size: int) -> list[Part]:
    """The parts of a file that no review has seen as they now stand."""
    seen = set[int]().union(*unchanged(index, path, entries).values())
    return list(split(index, path, {line.number for line in index.lines} - seen, size))


def split(index: Index, path: str | None, numbers: set[int], size: int = limits.PART_CHARACTERS) -> Iterator[Part]:
    """These lines of a file as parts of about `size` characters, which end with a paragraph where they can."""
    part: list[Line] = []
    length = 0
    for line in _written(index, path):
        is_full = length > 2 * size or (
            length + len(line.text) > size and bool(part) and _is_start(line, part[-1], index)
        )
        if part and (is_full or line.number not in numbers):
            yield tuple(part)
            part, length = [], 0
        if line.number in numbers:
            part.append(line)
            length += len(line.text)
    if part:
        yield tuple(part)


def batches(parts: Sequence[Part], size: int) -> Iterator[list[Part]]:
    """The parts in groups of at most `size` characters, but for a part that is larger by itself."""
    batch: list[Part] = []
    length = 0
    for part in parts:
        own = sum(len(line.text) for line in part)
        if batch and length + own > size:
            yield batch
            batch, length = [], 0
        batch.append(part)
        length += own
    if batch:
        yield batch


def _written(index: Index, path: str | None) -> list[Line]:
    return [line for line in index.lines if line.source.path == path and line.text.strip()]


def _is_start(line: Line, previous: Line, index: Index) -> bool:
    is_apart = line.source is not previous.source or line.number > previous.number + 1
    return is_apart and index.formula_at(line.source, line.start, line.start) is None
