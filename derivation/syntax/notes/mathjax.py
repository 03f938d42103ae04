"""The macros in a MathJax, KaTeX or MyST configuration, be it YAML, JavaScript or Python. Nothing in it is run."""

import re

from derivation.syntax.latex.definitions import Macro, plain_macro

_TABLE = re.compile(r"""\b(?:[Mm]acros|math)["']?\s*[:=]""")
_ENTRY = re.compile(
    r"""(?<![\w\\])["']?\\{0,2}(?P<name>[A-Za-z]{1,40})["']?\s*:\s*(?:\[\s*)?r?
        (?P<quote>["'])(?P<body>(?:(?!(?P=quote)).){1,500})(?P=quote)""",
    re.VERBOSE,
)
_BARE_ENTRY = re.compile(  # YAML needs no quotes
    r"""^[ \t]++["']?\\{0,2}(?P<name>[A-Za-z]{1,40})["']?:[ \t]++(?P<body>[\\^_].{0,500}?)(?:[ \t]\#.*)?$""",
    re.MULTILINE,
)


def configured_macros(text: str) -> dict[str, Macro]:
    table = _TABLE.search(text)
    bare = _BARE_ENTRY.finditer(text, table.end()) if table else ()
    macros = {"\\" + entry["name"]: plain_macro(entry["body"].strip()) for entry in bare}
    for entry in _ENTRY.finditer(text, table.end()) if table else ():
        body = re.sub(r"\\\\(?=\S)", r"\\", entry["body"])
        if re.search(r"\\[A-Za-z|{]|#1|\^", body):
            macros["\\" + entry["name"]] = plain_macro(body)
    return macros
