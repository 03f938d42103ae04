"""Documents of the shared corpus, laid out from clones of their repositories."""

from tests.accuracy.documents import Address, fetched, table

LONG_CHAPTERS = ("pk3", "pp2", "pp3", "pp4")  # those that have been the slowest
BOOK_BYTES = 800_000


def _fetched(row, path, clones, folder):
    name = row["id"] if path == row["path"] else f"{row['id']}-{path.replace('/', '-')}"
    return fetched(Address(name, f"https://github.com/{row['repo']}", row["before"], path), clones, folder)


def long_chapters(corpus, clones, folder):
    """For each, the arguments that check it with its macros."""
    for row in table(corpus):
        if row["id"] in LONG_CHAPTERS:
            macros = [_fetched(row, name, clones, folder) for name in row["beside"].split()]
            yield [
                _fetched(row, row["path"], clones, folder),
                *(word for each in macros for word in ("--macros", each)),
            ]


def book(corpus, clones, folder):
    """One file of the first Markdown documents that need no macros, each in one version only."""
    text, seen = b"", set()
    for row in table(corpus):
        name = row["repo"], row["path"].rpartition("/")[2]
        if len(text) < BOOK_BYTES and row["path"].endswith("md") and ".tex" not in row["beside"] and name not in seen:
            seen.add(name)
            text += _fetched(row, row["path"], clones, folder).read_bytes() + b"\n\n"
    (folder / "book.md").write_bytes(text)
    return folder / "book.md"
