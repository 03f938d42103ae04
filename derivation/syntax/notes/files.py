"""Files to text, with a message that names the cause where that cannot be done."""

import json
import shlex
from pathlib import Path

from derivation.errors import DerivationError, LimitExceeded
from derivation.syntax.notes import limits
from derivation.syntax.notes.confinement import require_allowed

KINDS = {
    **dict.fromkeys([".md", ".markdown", ".mdx", ".qmd", ".rmd", ".txt"], "markdown"),
    ".tex": "latex",
    ".ipynb": "notebook",
}
_ONLY_WHEN_NAMED = {**dict.fromkeys([".sty", ".cls", ".ltx"], "latex"), ".rst": "rst", ".rest": "rst"}
_PANDOC = "convert it with `pandoc {name} -t markdown -o {stem}.md`, and check that file"
_CONVERSIONS = {
    ".docx": f"a Word document is not read: {_PANDOC}",
    ".doc": "a Word document is not read: save it as .docx, and convert that with `pandoc {stem}.docx -o {stem}.md`",
    ".odt": f"an OpenDocument text is not read: {_PANDOC}",
    ".epub": f"an e-book is not read: {_PANDOC}",
    ".typ": f"Typst's mathematics is not LaTeX: {_PANDOC}",
    ".pdf": "a PDF holds no LaTeX: check its source, or convert it to Markdown with a tool that recognises formulas, "
    "such as Marker or Mathpix",
}
_TEXT_MAGICS = ("%%latex", "%%markdown", "%%derivation")


def kind_of(path: Path) -> str:
    suffix = path.suffix.lower()
    return _ONLY_WHEN_NAMED.get(suffix) or KINDS.get(suffix, "markdown")


def read(path: Path) -> str:
    require_allowed(path)
    limit = limits.NOTEBOOK_BYTES if kind_of(path) == "notebook" else limits.TEXT_BYTES
    if (advice := _CONVERSIONS.get(path.suffix.lower())) and path.is_file():
        raise DerivationError(advice.format(name=shlex.quote(str(path)), stem=shlex.quote(str(path.with_suffix("")))))
    try:
        if path.stat().st_size > limit:
            raise LimitExceeded(f"the file is larger than the limit of {limit // 1_000_000} MB")
        if not path.is_file():
            raise DerivationError("this is a folder, not a file" if path.is_dir() else "this is not a regular file")
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise DerivationError(
            f"the file is not UTF-8 text (line {line}): if it holds notes, save it as UTF-8"
        ) from None
    except OSError as error:
        raise DerivationError(f"the file cannot be read: {(error.strerror or str(error)).lower()}") from None
    return text


def cleaned(text: str) -> str:
    """Text without a byte-order mark, and with one kind of line end."""
    if "\0" in text:
        raise DerivationError("the file is binary, or not UTF-8 text: if it holds notes, save it as UTF-8")
    if len(text) > limits.TEXT_BYTES:
        raise LimitExceeded(f"the text is larger than the limit of {limits.TEXT_BYTES // 1_000_000} MB")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def markdown_cells(notebook: str) -> list[tuple[int, str]]:
    """The number and the text of each cell of a notebook that shows as prose and mathematics."""
    try:
        content = json.loads(notebook.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise DerivationError(f"the notebook is not valid JSON: {error}") from None
    cells = content.get("cells") if isinstance(content, dict) else None
    if not isinstance(cells, list):
        raise DerivationError("the notebook has no list of cells: only notebook format 4 is read")
    found = []
    for number, cell in enumerate(cells, 1):
        source = cell.get("source", "") if isinstance(cell, dict) else None
        lines = [source] if isinstance(source, str) else source
        if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
            raise DerivationError(f"cell {number} of the notebook is broken: its source is not text")
        text = "".join(lines)
        if cell.get("cell_type") == "markdown" or text.startswith(_TEXT_MAGICS):
            found.append((number, cleaned(text.encode(errors="replace").decode())))
    if sum(len(text) for _, text in found) > limits.TEXT_BYTES:
        raise LimitExceeded(f"the notebook's Markdown is larger than the limit of {limits.TEXT_BYTES // 1_000_000} MB")
    return found
