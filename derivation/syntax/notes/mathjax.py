"""The macros in a MathJax, KaTeX or MyST configuration, be it YAML, JavaScript or Python. Nothing in it is run."""

import re

from derivation.syntax.latex.macros import Macro

_TABLE = re.compile(r"""\b(?:[Mm]acros|math)["']?\s*[:=]""")
_ENTRY = re.compile(
    r"""(?<![\w\\])["']?\\{0,2}(?P<name>[A-Za-z]{1,40})["']?\s*:\s*(?:\[\s*)?r?
        (?P<quote>["'])(?P<body>(?:(?!(?P=quote)).){1,500})(?P=quote)""",
    re.VERBOSE,
)


def configured_macros(text: str) -> dict[str, Macro]:
    table = _TABLE.search(text)
    macros = {}
    for entry in _ENTRY.finditer(text, table.end()) if table else ():
        body = re.sub(r"\\\\(?=\S)", r"\\", entry["body"])
        if re.search(r"\\[A-Za-z|{]|#1|\^", body):
            macros["\\" + entry["name"]] = Macro(body, max(map(int, re.findall(r"#([1-9])", body)), default=0))
    return macros
