"""How much of a file is read. Past a limit, the file is refused with a message that names the limit."""

NOTEBOOK_BYTES = 200_000_000  # mostly images and outputs, which are not scanned
TEXT_BYTES = 5_000_000  # of any other file, and of a notebook's Markdown
MACROS = 5_000
INPUT_DEPTH = 20  # files that input one another
