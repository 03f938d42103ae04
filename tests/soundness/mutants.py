"""The slips that authors make, as small edits of a claim. An edit need not make the claim false."""

import sympy

from derivation import terms as t
from tests.soundness.generator import number

SIBLINGS = (
    (t.Mul, t.Hadamard),
    (t.Hadamard, t.Mul),
    (t.Mul, t.Add),
    (t.Add, t.Mul),
    (t.Trace, t.Det),
    (t.Det, t.Trace),
    (t.Inverse, t.Transpose),
    (t.Transpose, t.Inverse),
    (t.PseudoInverse, t.Transpose),
    (t.Sum, t.Product),
    (t.Product, t.Sum),
    (t.Ones, t.Zeros),
    (t.Implies, t.Iff),
)
SIGNS = {
    "<=": ("<", ">=", "="),
    ">=": (">", "<=", "="),
    "<": (">",),
    ">": ("<",),
    "succeq": ("succ", ">="),
    "succ": (">",),
}


def _edits(node, others, rng):
    """Named ways to change this node. Each is a function, since the result may be ill shaped."""
    kind, parts = type(node), node.args
    for old, new in SIBLINGS:
        if kind is old and (len(parts) == 2 or new is not t.Hadamard):
            yield "operator", lambda new=new: new(*parts)
    if kind in (t.Mul, t.Kron, t.Div, t.Covariance, t.Implies):
        yield "order", lambda: kind(*parts[::-1])
    if kind in (t.Mul, t.Add) and len(parts) > 1:
        gone = rng.randrange(len(parts))
        kept = parts[:gone] + parts[gone + 1 :]
        yield "dropped operand", lambda: kind(*kept) if len(kept) > 1 else kept[0]
    if isinstance(node, t.Unary):
        yield "dropped operator", lambda: node.operand
    if kind in (t.Sum, t.Product):
        low, high = rng.choice(((1, 0), (0, -1), (-1, 0)))
        yield "limit", lambda: kind(node.body, node.index, node.low + low, node.high + high)
    if kind is t.Slice:
        yield "index", lambda: t.Slice(node.operand, *parts[3:], *parts[1:3])
    if kind is t.Apply:
        yield "dropped function", lambda: node.arguments[0]
        alike = [name for name, count in t.ENTRYWISE.items() if count == len(node.arguments)]
        yield "function", lambda: t.Apply(rng.choice(alike), *node.arguments)
    if kind is t.Norm:
        yield "norm", lambda: t.Norm(node.operand, rng.choice(t.NORMS))
    if kind is t.Constant:
        yield "number", lambda: t.Constant(rng.choice((node.value + 1, -node.value, sympy.S.One)))
    if kind is t.Relation and node.sign in SIGNS:
        yield from [("relation", lambda: t.Relation(rng.choice(SIGNS[node.sign]), node.lhs, node.rhs))] * 3
    if kind is t.Var:
        yield "symbol", lambda: rng.choice([v for v in others if v.shape == node.shape and not v.indices] or [node])
    if isinstance(node, t.Term):
        slips = {
            "transpose": lambda: t.Transpose(node),
            "sign": lambda: t.Neg(node),
            "factor": lambda: t.Mul(number(rng.choice((2, 0.5, sympy.Rational(10**12 + 1, 10**12)))), node),
        }
        yield rng.choice(list(slips.items()))


def _places(node, path=()):
    """Every node but those that must stay as they are: a name's body, and a variable of differentiation."""
    yield path, node
    if not isinstance(node, t.Named):
        for position, child in enumerate(t.children(node)):
            if not (position == 1 and isinstance(node, t.Derivative | t.Differential | t.At)):
                yield from _places(child, (*path, position))


def _put(node, path, new):
    if not path:
        return new
    positions = iter(range(len(list(t.children(node)))))
    return t.rebuild(node, lambda child: _put(child, path[1:], new) if next(positions) == path[0] else child)


def _is_settled(node, random):
    """Whether no random variable stands outside an expectation."""
    if isinstance(node, t.Expectation | t.Covariance):
        return True
    return node not in random and all(_is_settled(child, random) for child in t.children(node))


def mutate(claim, rng):
    """The claim after one edit, and the edit's name; or None if that edit does not fit."""
    assumed = [fact for fact in claim.facts if not isinstance(fact.proposition, t.Random)]
    if assumed and rng.random() < 0.35:
        gone = rng.choice(assumed)
        return t.Claim(claim.goal, tuple(fact for fact in claim.facts if fact != gone)), "dropped assumption"
    others = t.variables(claim.goal)
    edits = [(path, node, *edit) for path, node in _places(claim.goal) for edit in _edits(node, others, rng)]
    name = rng.choice(sorted({edit[2] for edit in edits}))
    path, node, _, edit = rng.choice([edit for edit in edits if edit[2] == name])
    try:
        new = edit()
        goal = _put(claim.goal, path, new)
    except t.ShapeError:
        return None
    random = [fact.proposition.variable for fact in claim.facts if isinstance(fact.proposition, t.Random)]
    if goal == claim.goal or getattr(new, "shape", None) != getattr(node, "shape", None):
        return None
    return (t.Claim(goal, claim.facts), name) if _is_settled(goal, random) else None
