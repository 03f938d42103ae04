"""Named laws: their densities, and statements that a variable has one."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from derivation import terms as t
from derivation.meaning import customs, operations
from derivation.meaning.choices import NATURAL, PLAUSIBLE, STRAINED
from derivation.meaning.context import Draft, Reader, constant, scalar
from derivation.meaning.ellipsis import Run, contract, has_dots
from derivation.meaning.faults import Unreadable
from derivation.meaning.names import UNIT, ZERO, items_of, letter_of
from derivation.meaning.probability.spellings import WrittenLaw, written_law
from derivation.meaning.reasons import Gap, Gravity
from derivation.meaning.records import Assumption, Definition, Statement
from derivation.meaning.scope import Scope
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.prose.cues import Convention, Topic
from derivation.terms import ONE
from derivation.terms.distributions import LAWS, Parameter

CONVENTIONS = ("spread", "rate or scale", "geometric law")  # the topics on which books differ
_WITH_A_RATE = ("exponential", "gamma")


def law_in(node: s.Node, *, is_sure: bool = False) -> WrittenLaw | None:
    """The law that the whole of this expression is."""
    head, *rest = items_of(node)
    if not rest or (len(rest) == 1 and isinstance(rest[0], s.Fence)):
        return written_law(head, rest[0] if rest else None, is_sure=is_sure)  # type: ignore[arg-type]
    return None


def is_of_a_number(written: WrittenLaw) -> bool:
    law = LAWS[written.key]
    return law.support is not None and Parameter.CENTRE not in law.parameters


def has_scalar_spread(written: WrittenLaw) -> bool:
    """Whether it is a law of numbers, or its last parameter is written as a number is, as in N(m, s^2)."""
    letters = (each for each in s.walk(written.parameters[-1]) if isinstance(each, s.Symbol))
    is_plain = not any(each.font or each.letter[0].isupper() for each in letters)
    return is_of_a_number(written) or (written.key == "normal" and is_plain)


def continuous_support(written: WrittenLaw) -> tuple[s.Node | None, s.Node | None] | None:
    """The ends of a law of real numbers, of which None is infinite."""
    law = LAWS[written.key]
    stand_ins: dict[t.Term | None, s.Node] = {t.Var(str(at)): each for at, each in enumerate(written.parameters)}
    if law.support is None or (support := law.support(*stand_ins)).is_whole:
        return None
    spelt: dict[t.Term | None, s.Node] = {t.Constant(0): ZERO, t.Constant(1): UNIT, **stand_ins}
    return spelt.get(support.low), spelt.get(support.high)


def typical_member(subject: s.Node) -> s.Node:
    """The x_i of x_1, ..., x_n. Any other subject stays as it is."""
    if isinstance(subject, s.Sequence) and has_dots(subject.items):
        with suppress(Unreadable):
            first, *others = contract(subject.items)
            return first.template if isinstance(first, Run) and not others else subject
    return subject


def said_law(scope: Scope, subject: s.Node, key: str, values: Sequence[s.Node | None]) -> Scope:
    """The scope after words such as "X is binomial with parameters n and p", or "uniform on [a, b]".

    With no `key`, the one value is the law itself, as in "X is N(0, 1)". A Gaussian with none is standard.
    """
    items = [x for each in values if each for x in (each.items if isinstance(each, s.Sequence | s.Fence) else (each,))]
    items = items[: len(LAWS[key].parameters) if key and len(values) > 1 else None]  # "with rate a and M = ..."
    is_vector = any(
        x.is_bold or getattr(scope.declarations.get(x), "rows", UNIT) != UNIT for x in scope.survey.names(subject)
    )
    items = [ZERO, s.Symbol("I") if is_vector else UNIT] if key == "normal" and not values else items
    is_set = any(isinstance(each, s.Fence) and each.open == "{" for each in values)
    fence = s.Fence("{" if is_set else "(", "}" if is_set else ")", tuple(items), (",",) * (len(items) - 1))
    law = s.Juxtaposition((s.Word(key.capitalize()), fence)) if key or not items else items[0]
    written, subject = law_in(law, is_sure=items_of(law)[0] != s.Symbol("B")), typical_member(subject)
    for member in subject.items if isinstance(subject, s.Sequence) and {*subject.separators} == {","} else (subject,):
        named = scope.survey.mention(member)
        if named and written and not (written.point or named.name in scope.definitions):
            text = rf"{unparse(member)} \sim {unparse(law)}"
            scope = scope.assuming(Assumption(Statement(member, "sim", law), text, scope.place))
    return scope


def _variance(reader: Reader, spread: Draft) -> Draft:
    """The last argument of a Gaussian. A bare sigma is more often the standard deviation."""
    named = reader.scope.survey.mention(spread.node) if spread.node else None
    if reader.is_scalar(spread) and not isinstance(spread.node, s.Script | s.Fraction | s.Infix):
        if reader.speaks_of(Topic.PRECISION):
            reader.remark("the last argument of a Gaussian is read as its precision")
            return operations.divided(reader, constant(ONE), spread)
        if reader.speaks_of(Topic.DEVIATION):
            reader.remark("the last argument of a Gaussian is read as its standard deviation")
            return operations.multiplied(reader, (spread, spread))
    if isinstance(spread.node, s.Number) and spread.number != 1 and Convention.DEVIATIONS in reader.scope.conventions:
        is_root = reader.ask("spread", "a number", {"variance": NATURAL}, {"deviation": STRAINED}) == "deviation"
        return operations.multiplied(reader, (spread, spread)) if is_root else spread
    if not named or named.powers or named.name.plain != named.name or named.name.letter != "sigma":
        return spread
    if not reader.is_scalar(spread):
        return spread
    is_root = reader.ask("spread", None, {"variance": PLAUSIBLE}, {"deviation": NATURAL}) == "deviation"
    return operations.multiplied(reader, (spread, spread)) if is_root else spread


def _rate(reader: Reader, key: str, last: Draft) -> Draft:
    """The last parameter of an exponential or a gamma law, which some books take for the reciprocal of the rate."""
    letters = {each.letter for each in s.walk(last.node or s.Empty()) if isinstance(each, s.Symbol)}
    is_rate = letters & customs.RATE.set or (not letters and Convention.RATES in reader.scope.conventions)
    usual = PLAUSIBLE if letters & customs.SCALE.set and key == "gamma" else NATURAL
    rival = {"scale": PLAUSIBLE - usual if letters else STRAINED}
    is_said = key == "exponential" and reader.speaks_of(Topic.SCALE)
    if not is_said and (is_rate or reader.ask("rate or scale", key, {"rate": usual}, rival) == "rate"):
        return last
    reader.remark(f"the last parameter of the {key} law is read as its scale")
    return operations.divided(reader, constant(ONE), last)


def _fitted(reader: Reader, kind: Parameter, value: Draft, point: Draft) -> Draft:
    if kind is Parameter.SPREAD:
        for size in (value.rows, value.cols):
            reader.require(
                point.rows, size, "a variable of shape {} cannot have a covariance of shape {}", point, value
            )
        return value
    if kind not in (Parameter.CENTRE, Parameter.WEIGHTS, Parameter.PROBABILITIES):
        return operations.as_scalar(reader, value, "this parameter")
    complaint = "a variable of shape {} cannot have a " + ("mean" if kind is Parameter.CENTRE else "parameter")
    if reader.is_scalar(point) != reader.is_scalar(value) and value.number != 0:
        raise reader.mismatch(complaint + " of shape {}", point, value, doubtful=True)
    if kind is not Parameter.CENTRE and reader.is_scalar(value):
        raise reader.mismatch("the weights of this law are a vector, not {}", value, doubtful=True)
    return operations.alike(reader, (point, value), complaint + " of shape {}")[1]


def parameters(reader: Reader, written: WrittenLaw, point: Draft) -> list[Draft]:
    law = LAWS[written.key]
    for kind, node in zip(law.parameters, written.parameters, strict=True):
        named = reader.scope.survey.mention(node)
        if kind is Parameter.CENTRE and named and reader.is_column(point) and not reader.scope.is_bound(named.name):
            reader.ask("kind", named.name, {"column": NATURAL, "scalar": PLAUSIBLE})
    values = [reader.read(each) for each in written.parameters]
    if written.key == "normal":
        values[-1] = _variance(reader, values[-1])
    elif written.key in _WITH_A_RATE:
        values[-1] = _rate(reader, written.key, values[-1])
    if written.key == "wishart":
        operations.square(reader, point, "Wishart law")
    else:
        reader.require(point.cols, ONE, f"a variable with a {written.key} law is a vector or a number, not {{}}", point)
    if is_of_a_number(written):
        reader.require(
            point.rows, ONE, f"a variable with a {written.key} law is a number, not {{}}", point, doubtful=True
        )
    return [_fitted(reader, kind, value, point) for kind, value in zip(law.parameters, values, strict=True)]


def as_meant(reader: Reader, written: WrittenLaw) -> WrittenLaw:
    """Some books count the failures before the first success, and not the trials."""
    if written.key == "geometric" and reader.speaks_of(Topic.FAILURES):
        return written._replace(key="failures")
    if written.key != "geometric" or Convention.TRIALS in reader.scope.conventions:
        return written
    return written._replace(key=reader.ask("geometric law", None, {"geometric": NATURAL}, {"failures": STRAINED}))


def density(reader: Reader, written: WrittenLaw, point: Draft) -> Draft:
    written = as_meant(reader, written)
    values = parameters(reader, written, point)
    return scalar(lambda: LAWS[written.key].at(point.term, *(each.term for each in values)))


def rely_on(reader: Reader, said: Assumption | Definition, written: WrittenLaw) -> None:
    """Cites what gave a variable this law, and keeps the parameters in their ranges."""
    reader.remark(f"{said.text}{said.place}")
    if is_of_a_number(written):
        values = parameters(Reader(reader.progress, expanding=reader.expanding), written, constant(ONE))
        reader.progress.probability.laws.append((said, written.key, [partial(_term, each) for each in values]))


def _term(draft: Draft) -> t.Term:
    return draft.term


def moment(reader: Reader, written: WrittenLaw, point: Draft, *, is_mean: bool) -> Draft | None:
    """The mean or the covariance, from the table of laws."""
    written = as_meant(reader, written)
    rule, values = (
        LAWS[written.key].mean if is_mean else LAWS[written.key].covariance,
        parameters(reader, written, point),
    )
    if rule is None:
        return None
    return Draft(point.rows, point.cols if is_mean else point.rows, lambda: rule(*(each.term for each in values)))


def random_variable(draft: Draft) -> t.Var:
    if not isinstance(draft.term, t.Var):
        raise Unreadable("only a name without a definition can be given a distribution")
    return draft.term


def distributed(reader: Reader, subject: Draft, law: s.Node, *, is_claim: bool) -> Callable[[], t.Proposition]:
    """What `subject ~ law` says. A claim may be of any expression, and an assumption only of a name."""
    written = law_in(law, is_sure=True)
    is_number = written and written.key == "categorical" and reader.is_scalar(subject)  # of a class, and not one-hot
    if written is None or is_number or is_on_whole_numbers(written, law):
        reader.doubt(f"the distribution {unparse(law)} is not known", Gap.LAW, Gravity.GRAVE)
        return lambda: t.Random(random_variable(subject))
    written = as_meant(reader, written)
    values = parameters(reader, written, subject)

    def build() -> t.Proposition:
        terms = [each.term for each in values]
        if is_claim:
            return t.Distributed(subject.term, written.key, terms)
        x = random_variable(subject)
        return t.Normal(x, *terms) if written.key == "normal" else t.Distributed(x, written.key, terms)

    return build


def is_on_whole_numbers(written: WrittenLaw, law: s.Node) -> bool:
    """Whether it is the likes of Uniform{0, 1} or Uniform(1, N), which the table of laws lacks."""
    fence = items_of(law)[-1]
    is_set = isinstance(fence, s.Fence) and (fence.open == "{" or letter_of(fence.items[-1]) in customs.LAST_VALUE)
    return written.key == "uniform" and is_set
