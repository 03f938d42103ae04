"""Bounds on what is differentiated and solved, well above what fits on a page."""

from functools import lru_cache

from derivation.errors import LimitExceeded
from derivation.terms import Node, children

MAX_NODES = 1000  # symbols and operations in a term that is differentiated, with its names written out
MAX_CASES = 64  # of active constraints and sides of kinks, in a problem in a few scalars
MAX_OPERATIONS = 120  # in the equations of one case
MAX_BEZOUT = 16  # the product of their degrees, which bounds the number of their solutions


@lru_cache(maxsize=8192)
def _nodes(node: Node) -> int:
    return 1 + sum(map(_nodes, children(node)))


def require_small(term: Node) -> None:
    if _nodes(term) > MAX_NODES:
        raise LimitExceeded(f"a term with more than {MAX_NODES} symbols and operations is not differentiated")
