r"""A side with `\pm` is the pair of its two values, beside another such side or an interval."""

from dataclasses import replace
from functools import lru_cache

from derivation.meaning.names import rebuilt
from derivation.meaning.records import Statement
from derivation.syntax.latex import syntax as s

_WAYS = ({"pm": "-", "mp": "+"}, {"pm": "+", "mp": "-"})


def _signed(node: s.Node, way: dict[str, str]) -> s.Node:
    node = rebuilt(node, lambda child: _signed(child, way))
    return replace(node, signs=tuple(way.get(each, each) for each in node.signs)) if isinstance(node, s.Sum) else node


@lru_cache(maxsize=1024)
def _has_either_sign(side: s.Node) -> bool:
    return any(isinstance(each, s.Sum) and not _WAYS[0].keys().isdisjoint(each.signs) for each in s.walk(side))


def _pair(side: s.Node) -> s.Node | None:
    if _has_either_sign(side):
        return s.Fence("(", ")", tuple(_signed(side, way) for way in _WAYS), (",",), span=side.span)
    is_interval = isinstance(side, s.Fence) and side.open in "([" and side.separators == (",",)
    return replace(side, open="(", close=")") if isinstance(side, s.Fence) and is_interval else None


def with_both_signs(statement: Statement) -> Statement:
    if statement.sign not in ("=", "approx") or not any(map(_has_either_sign, (statement.lhs, statement.rhs))):
        return statement
    left, right = _pair(statement.lhs), _pair(statement.rhs)
    return replace(statement, lhs=left, rhs=right) if left and right else statement
