"""Writes an edited tree in its author's spelling.

What the edit left alone is copied from the source. Every text is parsed again, and one that does not give the tree
back yields to plain LaTeX, so the spelling can be lost but the meaning cannot.
"""

import re
from dataclasses import fields, replace
from typing import Any

from derivation.rules.hints.sites import Sides
from derivation.rules.hints.trees import TRANSPOSE
from derivation.syntax.latex import Macros, parse_expression, syntax, unparse
from derivation.syntax.latex.syntax import Node
from derivation.terms.typeset import TRANSPOSES

_LAYOUT = re.compile(r"\\\\|&|\\q?quad\b|\\no(?:number|tag)\b")
_COMMENT = re.compile(r"(?<![\d\\])%[^\n]*")
_SLOT = "\ue000"


class Speller:
    def __init__(self, sides: Sides, source: str, macros: Macros) -> None:
        self._source, self._macros = source, macros
        self._written: dict[Node, list[Node]] = {}
        for side in sides:
            for node in syntax.walk(side):
                self._written.setdefault(node, []).append(node)

    def quoted(self, node: Node) -> str:
        """Any tree, with those of its parts that the author wrote spelled as they wrote them."""
        texts: list[str] = []
        text = unparse(self._slotted(node, texts))
        text = re.sub(r"(\\operatorname\{\w+\}|\\det|\\log) \(", r"\1(", text)
        text = re.sub(rf"\\{_SLOT}(\d+){_SLOT}", lambda slot: texts[int(slot[1])], text)
        return text if parse_expression(text, self._macros) == parse_expression(unparse(node)) else unparse(node)

    def edited(self, old: Node, new: Node) -> str:
        olds, news = syntax.children(old), syntax.children(new)
        if isinstance(old, syntax.Word) and isinstance(new, syntax.Word) and new.text[-3:] in ("min", "max"):
            text = self._source[old.span.start : old.span.end].replace(old.text[-3:], new.text[-3:])
            if parse_expression(text, self._macros) == new:
                return text
        if type(old) is type(new) and len(olds) == len(news):
            changed = [(before, after) for before, after in zip(olds, news, strict=True) if before != after]
            position, pieces = old.span.start, list[str]()
            for before, after in sorted(changed, key=lambda pair: pair[0].span):
                pieces += self._source[position : before.span.start], self.edited(before, after)
                position = before.span.end
            text = one_line("".join(pieces) + self._source[position : old.span.end])
            if parse_expression(text, self._macros) == new:
                return text
        return self.quoted(new)

    def _original(self, node: Node) -> str | None:
        for twin in self._written.get(node, ())[:3]:
            text = one_line(self._source[twin.span.start : twin.span.end])
            if node == TRANSPOSE or parse_expression(text, self._macros) == node:
                return text
        return transpose_mark(self._source) if node == TRANSPOSE else None

    def _slotted(self, value: Any, texts: list[str], *, whole: bool = True) -> Any:
        if type(value) is tuple:
            return tuple(self._slotted(item, texts) for item in value)
        if not isinstance(value, Node):
            return value
        if whole and (text := self._original(value)) is not None:
            if text == unparse(value):
                return value
            texts.append(text)
            return syntax.Symbol(f"{_SLOT}{len(texts) - 1}{_SLOT}")
        parts = {field.name: getattr(value, field.name) for field in fields(value) if field.compare}
        stacked = isinstance(value, syntax.Script) and isinstance(value.base, syntax.Script)
        return replace(
            value,
            **{
                name: self._slotted(part, texts, whole=not (stacked and name == "base")) for name, part in parts.items()
            },
        )


def transpose_mark(source: str) -> str:
    """How the author writes a transpose: all that a repair takes from outside its own step."""
    return next((mark for mark in TRANSPOSES.values() if mark != "T" and mark in source), "T")


def parsed(text: str, macros: Macros) -> Node:
    """The tree of one side, which may run over several rows."""
    return parse_expression(one_line(text), macros)


def one_line(text: str) -> str:
    text = _COMMENT.sub("", text)
    return " ".join((text if "\\begin" in text else _LAYOUT.sub(" ", text)).split())
