"""Files of notes to streams of blocks (see `document`).

load(path, *, macros=NO_MACROS) -> Document                  raises DerivationError if the file cannot be read
scan(text, *, kind="markdown", path=None, macros=NO_MACROS) -> Document   kind: "markdown", "latex" or "notebook"
load_macros(paths) -> Macros                                 the definitions in files of macros
find_notes(paths, *, exclude=()) -> tuple[str, ...]          folders expanded, without files that another inputs
"""
