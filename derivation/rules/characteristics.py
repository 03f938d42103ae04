r"""Short names for what the law of a variable determines: `SD(X)`, `\mu_X`, `\rho_{XY}`, or the `F(w)` of W.

Each has the form of a new name. Where the law is known, the link that gives it a value is also a claim.
"""

from collections.abc import Sequence
from dataclasses import replace

from derivation.meaning.names import TWO, Name, is_numeral, items_of, rebuilt, subscripts
from derivation.meaning.probability.known_laws import has_laws
from derivation.meaning.scope import Scope
from derivation.rules import probability, stipulations
from derivation.rules.decisions import Decision
from derivation.rules.links import Link
from derivation.rules.options import Options
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Quality

_MEAN = s.Symbol("E", "blackboard")


def _call(head: s.Node, *operands: s.Node) -> s.Node:
    return s.Juxtaposition((head, s.Fence("(", ")", operands, (",",) * (len(operands) - 1))))


def _variance(x: s.Node) -> s.Node:
    return _call(s.Word("Var"), x)


def _moment(word: str, operands: Sequence[s.Node]) -> s.Node | None:
    match word, operands:
        case "mu", [x]:
            return _call(_MEAN, x)
        case "D" | "sigma^2", [x]:
            return _variance(x)
        case "sd" | "std" | "sigma", [x]:
            return s.Root(_variance(x))
        case "sigma" | "C", [x, y]:
            return _call(s.Word("Cov"), x, y)
        case "corr" | "cor" | "rho", [x, y]:
            return s.Fraction(_call(s.Word("Cov"), x, y), s.Root(s.Juxtaposition((_variance(x), _variance(y)))))
    return None


def _written_out(side: s.Node, scope: Scope) -> tuple[s.Node | None, Sequence[s.Node]]:
    """What the side stands for, and of which variables."""
    match items_of(side):
        case (s.Symbol("f" | "F", "") as letter, s.Fence("(", ")", (s.Symbol(point, ""),)) as fence):
            is_derived = Name(point.upper()) in scope.definitions and Name(letter.letter) not in scope.definitions
            variable = s.Symbol(point.upper())
            return s.Juxtaposition((s.Script(letter, variable), fence)) if is_derived else None, [variable]
        case (s.Word(word) | s.Symbol(word, _, ()), s.Fence("(" | "[", _, operands, separators)) if (
            "|" not in separators
        ):
            is_free = Name(word) not in scope.definitions and word not in ("mu", "sigma")
            return _moment(word.lower() if word != "D" else word, operands) if is_free else None, operands
        case (s.Script(s.Symbol(letter, "", ()), s.Node() as sub, power),) if power in (None, TWO):
            operands = subscripts(sub)
            are_capitals = all(
                x.letter.isupper() for x in s.walk(sub) if isinstance(x, s.Symbol) and x.letter not in "abc"
            )
            are_capitals &= not any(map(is_numeral, operands))
            return _moment(letter + "^2" * bool(power), operands) if are_capitals and letter != "D" else None, operands
    return None, ()


def _spelt_out(node: s.Node, scope: Scope) -> s.Node:
    """With each short name that has no definition replaced by what it stands for."""
    written, variables = _written_out(node, scope) if isinstance(node, s.Script) else (None, ())
    is_free = scope.survey.names(node).isdisjoint(scope.definitions)
    if written and is_free and all(has_laws(scope, [each]) for each in variables):
        return s.Fence("(", ")", (written,), span=node.span)
    return rebuilt(node, lambda child: _spelt_out(child, scope))


def as_characteristic(link: Link, scope: Scope, options: Options) -> Decision | None:
    """A bare f or F may be of another variable, so it is accused only where words call it a density."""
    written, variables = _written_out(link.statement.lhs, scope) if link.is_first else (None, ())
    if written is None or link.statement.sign != "=" or not all(has_laws(scope, [each]) for each in variables):
        return None
    side = replace(written, span=link.statement.lhs.span)
    own = link.with_left(side).with_right(_spelt_out(link.statement.rhs, scope))
    decision = probability.judged_as_law(own, scope, options)
    if decision and decision.step.verdict.is_pass:
        return replace(decision, scope=stipulations.stipulate(link, scope).scope)
    is_bare = items_of(link.statement.lhs)[0] in (s.Symbol("f"), s.Symbol("F"))
    return decision if not is_bare or any(each.quality is Quality.DENSITY for each in link.cues.attributes) else None
