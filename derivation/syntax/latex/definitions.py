"""The commands that define a macro or an environment, each read to the entries that it adds to the table."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from derivation.frozen import frozen
from derivation.syntax.latex import defaults, spellings
from derivation.syntax.latex.arguments import (
    STAR,
    UNUSED_OPTION,
    Parameter,
    Pending,
    latex_parameters,
    tex_parameters,
    xparse_parameters,
)
from derivation.syntax.latex.tokens import written


@frozen
class Macro:
    body: str
    parameters: tuple[Parameter, ...] = ()
    primitive: bool = False  # made by \let from a command of LaTeX's own, which a later definition does not reach
    is_global: bool = False  # it outlives the group that defines it
    fault: str = ""  # why it cannot be used


Macros = Mapping[
    str, Macro
]  # by name, with its backslash; the two ends of an environment are `\begin{x}` and `\end{x}`


def plain_macro(body: str) -> Macro:
    """A macro with as many arguments as its body refers to."""
    return Macro(body, latex_parameters(max(map(int, re.findall(r"#([1-9])", body)), default=0)))


DEFAULTS = {
    **{"\\" + name: plain_macro(body) for name, body in defaults.BODIES.items()},
    **{f"\\begin{{{name}}}": Macro(f"\\begin{{{same}}}", (UNUSED_OPTION,)) for name, same in defaults.MATRICES.items()},
    **{f"\\end{{{name}}}": Macro(f"\\end{{{same}}}") for name, same in defaults.MATRICES.items()},
    "\\begin{empheq}": Macro("\\begin{align}", (UNUSED_OPTION, Parameter())),
    "\\end{empheq}": Macro("\\end{align}"),
}

# A definition made of TeX's internals only adjusts how a command looks, so the command keeps its usual meaning.
_TYPESETTING = re.compile(r"^@|\\@|\\(?:[be]group|mathchoice|mathpalette|ooalign|ifmmode|csname)(?![A-Za-z])")
_INTERNAL_NAMES = ("\\@", "\\csname", "\\begin", "\\end")
_STANDARD_ENVIRONMENTS = spellings.DISPLAYS | spellings.CASES | set(spellings.MATRICES)
_NOT_UNDERSTOOD = Macro("", fault="the parameters in the definition of {} are not understood")


def definition(command: str, pending: Pending, macros: Macros) -> dict[str, Macro]:
    """Read the rest of the definition that `command` starts."""
    pending.skip("*")
    name = written(pending.argument())
    is_internal = name in _INTERNAL_NAMES or pending.next_is("@")
    macro = DEFINERS[command].read(pending, macros)
    entries = {name: replace(macro, is_global=command in ("\\gdef", "\\xdef"))}
    if command.lower().endswith("environment"):
        entries = {f"\\begin{{{name}}}": macro, f"\\end{{{name}}}": Macro(written(pending.argument()))}
        is_internal = name.rstrip("*") in _STANDARD_ENVIRONMENTS
    first = next(iter(entries))
    is_kept = command.lower().startswith("\\provide") and first in macros
    return {} if is_internal or is_kept or not first.startswith("\\") or _TYPESETTING.search(macro.body) else entries


def _count(pending: Pending) -> int:
    count = written(pending.option() or [])
    return int(count) if re.fullmatch("[0-9]", count) else 0


def _new_command(pending: Pending, _: Macros) -> Macro:
    count, default = _count(pending), pending.option()
    return Macro(written(pending.argument()), latex_parameters(count, None if default is None else written(default)))


def _document_command(pending: Pending, _: Macros) -> Macro:
    parameters, body = xparse_parameters(pending.argument()), written(pending.argument())
    return _NOT_UNDERSTOOD if parameters is None else Macro(body, parameters)


def _def(pending: Pending, _: Macros) -> Macro:
    texts = []
    while pending.tokens and not pending.next_is("{"):
        texts.append(pending.tokens.pop().text)
    parameters, body = tex_parameters([text for text in texts if text != " "]), written(pending.argument())
    return _NOT_UNDERSTOOD if parameters is None else Macro(body, parameters)


def _let(pending: Pending, macros: Macros) -> Macro:
    pending.skip("=")
    other = written(pending.argument())
    return macros.get(other) or DEFAULTS.get(other) or Macro(other, primitive=True)


def _operator(pending: Pending, _: Macros) -> Macro:
    return Macro(rf"\operatorname{{{written(pending.argument())}}}")


def _delimiters(template: str) -> Callable[[Pending, Macros], Macro]:
    """The reader of one of mathtools' paired delimiters, whose arguments fill the template in order."""

    def read(pending: Pending, _: Macros) -> Macro:
        count = 1 if "#1" in template else _count(pending)
        parts = [written(pending.argument()) for _ in re.findall(r"\{\d\}", template)]
        body = re.sub(r"\\(left|right) (?= |$)", r"\\\1.", template.format(*parts))
        return Macro(body, (STAR, UNUSED_OPTION, *[Parameter()] * count))

    return read


@frozen
class Definer:
    read: Callable[[Pending, Macros], Macro]
    groups: int  # how many arguments it has that are not optional, the name included


DEFINERS = {
    "\\" + name: Definer(read, groups)
    for names, read, groups in (
        ("newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd renewrobustcmd", _new_command, 2),
        ("newenvironment renewenvironment", _new_command, 3),
        ("NewDocumentCommand RenewDocumentCommand ProvideDocumentCommand DeclareDocumentCommand", _document_command, 3),
        ("NewExpandableDocumentCommand DeclareExpandableDocumentCommand", _document_command, 3),
        ("NewDocumentEnvironment RenewDocumentEnvironment DeclareDocumentEnvironment", _document_command, 4),
        ("def gdef edef xdef", _def, 2),
        ("let NewCommandCopy RenewCommandCopy DeclareCommandCopy LetLtxMacro", _let, 2),
        ("DeclareMathOperator", _operator, 2),
        ("DeclarePairedDelimiter", _delimiters(r"\left {0} #1 \right {1}"), 3),
        ("DeclarePairedDelimiterX", _delimiters(r"\left {0} {2} \right {1}"), 4),
        ("DeclarePairedDelimiterXPP", _delimiters(r"{0} \left {1} {4} \right {2} {3}"), 6),
    )
    for name in names.split()
}
