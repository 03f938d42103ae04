"""The laws that the notes give to random numbers: by name, by a formula, by a table, or as the largest of a sample."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

from derivation.meaning import customs
from derivation.meaning.analysis.approximations import exact_value
from derivation.meaning.densities import law_letter
from derivation.meaning.ellipsis import Run, contract, has_dots
from derivation.meaning.names import TRANSPOSE, UNIT, ZERO, Name, is_numeral, items_of, letter_of, subscripts
from derivation.meaning.probability import laws
from derivation.meaning.probability.arguments import parted
from derivation.meaning.probability.calls import ONE_LAW, densities_in
from derivation.meaning.probability.spellings import WrittenLaw
from derivation.meaning.probability.supports import counted_values
from derivation.meaning.records import Assumption, Definition, Place, Statement
from derivation.meaning.remembering import remembered
from derivation.meaning.scope import Scope
from derivation.meaning.sums import operator_of
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.prose.cues import Quality
from derivation.terms.distributions import LAWS

_MOST_VARIABLES = 2  # of a density's formula
_PAIR = s.Symbol("X"), s.Symbol("Y")  # of which p(0, 1) is the law
_PARAMETERS = customs.LAW_PARAMETER.set | customs.HYPERPARAMETER.set  # conditions that a moment need not write


class Form(Enum):
    NAMED = auto()
    DENSITY = auto()
    MASSES = auto()  # P(X = k), as a formula in k
    BELOW = auto()  # P(X <= x) or F_X(x)
    ABOVE = auto()  # P(X > x)
    TABLE = auto()
    EXTREME = auto()  # the largest or the least of a sample
    UNKNOWN = auto()  # any law with a density


class GivenLaw(NamedTuple):
    form: Form
    variables: tuple[s.Node, ...]
    said: tuple[Definition | Assumption, ...] = ()  # a table has a definition for each row
    letters: tuple[s.Node, ...] = ()  # which stand for the variables in its formula
    conditions: tuple[s.Node, ...] = ()
    named: WrittenLaw | None = None

    @property
    def is_discrete(self) -> bool:
        return laws.continuous_support(self.named) is None if self.named else self.form in (Form.MASSES, Form.TABLE)


def _capital(letter: s.Node) -> s.Node:
    is_latin = isinstance(letter, s.Symbol) and len(letter.letter) == 1
    return replace(letter, letter=letter.letter.upper()) if isinstance(letter, s.Symbol) and is_latin else letter


def spellings(variable: s.Node) -> list[s.Node]:
    """The capital first, and then the small letter that stands for its value."""
    is_latin = isinstance(variable, s.Symbol) and len(variable.letter) == 1
    small = (
        replace(variable, letter=variable.letter.lower()) if isinstance(variable, s.Symbol) and is_latin else variable
    )
    return list(dict.fromkeys((_capital(variable), small)))


def _by_formula(scope: Scope, said: Definition) -> GivenLaw | None:
    """Of p(x), f_X(x), F_X(x), P(X = k), P(X > x), and an f(x) that prose calls a density."""
    head, *rest = items_of(said.head or s.Empty())
    named = scope.survey.mention(head) if rest else None
    if named and isinstance(rest[0], s.Fence):
        named = named._replace(name=law_letter(scope, named.name, rest[0]))
    if not (named and isinstance(rest[0], s.Fence)) or named.name.letter not in (*customs.QUOTED_DENSITY.letters, "F"):
        return None
    subjects, conditions = map(tuple, parted(rest[0]))
    if len(subjects) == 1 and (law := laws.law_in(said.body)) and scope.survey.mention(subjects[0]):
        return GivenLaw(Form.NAMED, (_capital(subjects[0]),), (said,), subjects, conditions, law)
    if densities_in(scope, [said.body]):
        return None
    said = replace(said, general=False, indices=())
    match subjects:
        case (s.Relation((variable, s.Symbol() as letter), (sign,)),) if letter in s.walk(said.body):
            is_counted = letter.letter in scope.survey.indices | scope.survey.sizes | customs.EXPONENT.set
            form = Form.MASSES if sign == "=" else Form.BELOW if sign.startswith("<") else Form.ABOVE
            if scope.survey.mention(variable) and sign != "!=" and (sign == "=" or not is_counted):
                return GivenLaw(form, (variable,), (said,), (letter,), conditions)
    below = subscripts(head.sub) if isinstance(head, s.Script) and head.sub else ()
    capitals = tuple(each for each in below if isinstance(each, s.Symbol) and each.letter[0].isupper())
    is_of_a_family = named.name.letter == "f" and conditions and said.ranges  # f(k | p) = ..., k = 0, 1, ...
    is_said = capitals or named.name.letter == "p" or scope.trait(named.name, Quality.DENSITY) or is_of_a_family
    are_plain = all(isinstance(each, s.Symbol) and not each.font and each.letter.islower() for each in subjects)
    variables: tuple[s.Node, ...] = capitals[: len(subjects)] or tuple(map(_capital, subjects))
    if len(variables) == 1 and not capitals and letter_of(subjects[0]) in customs.USUAL_INDEX:
        is_written = any(scope.survey.uses.get(each) for each in scope.survey.names(variables[0]))
        variables = variables if is_written else _PAIR[:1]  # p(k) is of X, in notes with no K
    if not (is_said and are_plain and len(variables) == len(subjects) <= _MOST_VARIABLES) or named.name.sup:
        return None
    is_counted = bool(said.head and counted_values(said.head, said.ranges)) or any(
        letter_of(each) in scope.survey.indices for each in subjects
    )
    form = Form.BELOW if named.name.letter == "F" else Form.MASSES if is_counted else Form.DENSITY
    is_usable = form is not Form.BELOW or (len(subjects) == 1 and not is_counted)
    return GivenLaw(form, variables, (said,), subjects, conditions) if is_usable else None


def row_of(said: Definition) -> tuple[tuple[s.Node, ...], tuple[s.Node, ...]] | None:
    """The variables and the values of P(X = 0, Y = 1), or of p_X(2)."""
    head, *rest = items_of(said.head or s.Empty())
    if len(rest) != 1 or not isinstance(fence := rest[0], s.Fence) or set(fence.separators) - {","}:
        return None
    if isinstance(head, s.Script) and head.sub and letter_of(head.base) in ONE_LAW:
        variables: tuple[s.Node, ...] = subscripts(head.sub)
        values = fence.items
    elif head == s.Symbol("p") and len(fence.items) == len(_PAIR) and all(map(is_numeral, fence.items)):
        variables, values = _PAIR, fence.items
    else:
        equations = [each.sides for each in fence.items if isinstance(each, s.Relation) and each.signs == ("=",)]
        variables, values = tuple(each[0] for each in equations), tuple(each[1] for each in equations)
    return (variables, values) if len(variables) == len(fence.items) and all(map(is_numeral, values)) else None


def _tables(scope: Scope, definitions: Sequence[Definition]) -> Iterator[GivenLaw]:
    """Those whose listed probabilities are numbers that sum to 1, or are p and 1 - p."""
    rows: dict[tuple[s.Node, ...], list[Definition]] = {}
    for said in definitions:
        if row := row_of(said):
            rows.setdefault(row[0], []).append(said)
    for variables, own in rows.items():
        numbers, bodies = [exact_value(each.body) for each in own], [_written_out(scope, each.body) for each in own]
        is_coin = len(own) == 2 and any(b == s.Sum((UNIT, a), ("+", "-")) for a, b in (bodies, bodies[::-1]))
        if is_coin or (None not in numbers and sum(filter(None, numbers)) == 1):
            yield GivenLaw(Form.TABLE, variables, tuple(x for x, value in zip(own, numbers, strict=True) if value != 0))


def _written_out(scope: Scope, node: s.Node) -> s.Node:
    named = scope.survey.mention(node)
    return next((each.body for each in scope.definitions.get(named.name, ())), node) if named else node


def extreme_of(scope: Scope, body: s.Node) -> tuple[str, s.Node, s.Node] | None:
    """ "max" or "min", the typical member and the size of the sample, in max(X_1, ..., X_n) or max_i X_i."""
    head, *rest = items_of(body)
    word = getattr(head.base if isinstance(head, s.Script) else head, "text", None)
    if word not in ("max", "min") or len(rest) != 1:
        return None
    if isinstance(rest[0], s.Fence) and has_dots(rest[0].items):
        run = laws.typical_member(s.Sequence(rest[0].items, rest[0].separators))
        first = None if isinstance(run, s.Sequence) else contract(rest[0].items)[0]
        return (word, run, first.high) if isinstance(first, Run) and first.high else None
    named = scope.survey.mention(rest[0])
    if not (named and len(named.indices) == 1 and not named.powers and isinstance(head, s.Script)):
        return None
    usual = scope.survey.limits.get(letter_of(named.indices[0]) or "", (None, s.Symbol("n")))[1]
    size = head.sub.sides[-1] if isinstance(head.sub, s.Relation) and set(head.sub.signs) == {"<="} else usual
    return (word, rest[0], size) if letter_of(size) in scope.survey.sizes or is_numeral(size) else None


def _by_name(scope: Scope, said: Assumption) -> GivenLaw | None:
    content = said.content
    if not (isinstance(content, Statement) and content.sign == "sim" and scope.survey.mention(content.lhs)):
        return None
    law = laws.law_in(content.rhs, is_sure=True)
    is_usable = law and not laws.is_on_whole_numbers(law, content.rhs)
    return GivenLaw(Form.NAMED, (content.lhs,), (said,), named=law) if is_usable else None


def _age(law: GivenLaw) -> tuple[int, bool, int]:
    """A name for a law says more than a formula beside it."""
    place = law.said[0].place
    return place.paragraph, law.form is Form.NAMED, (place.line or 0) + isinstance(law.said[0], Assumption)


@remembered
def given_laws(scope: Scope) -> list[GivenLaw]:
    """The newest first."""
    newest = [found[0] for found in scope.definitions.values()]
    densities = [each for name, found in scope.definitions.items() if name.font == "density" for each in found]
    found = [
        *(law for each in scope.assumptions if (law := _by_name(scope, each))),
        *(law for each in dict.fromkeys((*newest, *densities)) if (law := _by_formula(scope, each))),
        *_tables(scope, densities),
        *(GivenLaw(Form.EXTREME, (each.head,), (each,)) for each in newest if each.head and _is_extreme(scope, each)),
    ]
    found += [each for law in found for each in _order_statistics(scope, law)]
    found = [each for each in found if not _is_superseded(scope, each)]
    of_numbers = (each for each in found if not each.named or _is_of_a_number(scope, each, each.named))
    return [*sorted(of_numbers, key=_age, reverse=True), *_by_custom(scope, found)]


def _order_statistics(scope: Scope, law: GivenLaw) -> Iterator[GivenLaw]:
    """X_(1) and X_(n) are the least and the largest of a sample X_i."""
    match law.variables[0]:
        case s.Script(s.Symbol() as letter, s.Symbol() as index, None) as member if "n" in scope.survey.sizes:
            for word, rank in (("min", UNIT), ("max", s.Symbol("n"))):
                head = s.Script(letter, s.Fence("(", ")", (rank,)))
                body = s.Juxtaposition((s.Script(s.Word(word), index), member))
                text, named = f"{unparse(head)} = {unparse(body)}", scope.survey.mention(head)
                if (
                    named
                    and named.name in scope.survey.uses
                    and _is_extreme(scope, said := Definition(named.name, (), None, body, text, law.said[0].place))
                ):
                    yield GivenLaw(Form.EXTREME, (head,), (said,))


def _is_superseded(scope: Scope, law: GivenLaw) -> bool:
    """Whether a later paragraph brings its variable in anew, as "for a random variable X" does."""
    later = (each for each in scope.assumptions if each.place.paragraph > law.said[0].place.paragraph)
    anew = (node for each in later if each.quality == Quality.RANDOM for node in each.nodes)
    return any(each in law.variables for node in anew for each in mentioned(scope, node))


def _by_custom(scope: Scope, stated: Sequence[GivenLaw]) -> Iterator[GivenLaw]:
    """Z is standard normal beside Phi or a Gaussian, and a variable with an f_X or an F_X has some density."""
    uses, lawful = scope.survey.uses, {each for law in stated for each in law.variables}
    has_gaussian = "bracketed" in uses.get(Name("Phi"), ()) or any(x.named and x.named.key == "normal" for x in stated)
    for letter in customs.RANDOM_VARIABLE.letters:
        if (variable := s.Symbol(letter)) in lawful or Name(letter) in scope.definitions:
            continue
        if any("bracketed" in uses.get(Name(each, sub=letter), ()) for each in "fF"):
            yield GivenLaw(Form.UNKNOWN, (variable,))
        elif letter in customs.STANDARD_NORMAL and has_gaussian and "compared with" in uses.get(Name(letter), ()):
            law = s.Juxtaposition((s.Symbol("N"), s.Fence("(", ")", (ZERO, UNIT), (",",))))
            said = Assumption(Statement(variable, "sim", law), f"{letter} is read as standard normal", Place())
            yield GivenLaw(Form.NAMED, (variable,), (said,), named=laws.law_in(law))


def _is_extreme(scope: Scope, said: Definition) -> bool:
    return said.parameters is None and extreme_of(scope, said.body) is not None


def _is_of_a_number(scope: Scope, law: GivenLaw, named: WrittenLaw) -> bool:
    names = frozenset().union(*map(scope.survey.names, (*law.variables, *law.letters)))
    is_array = any(each.is_bold or "array" in scope.survey.uses[each] for each in names)
    return LAWS[named.key].support is not None and laws.has_scalar_spread(named) and not is_array


def is_of(scope: Scope, law: GivenLaw, variable: s.Node) -> bool:
    """Whether it is a law of this variable, or of a family that has it for a member."""
    if variable in law.variables or (variable in law.letters and law.form in (Form.NAMED, Form.DENSITY)):
        return True
    own, named = scope.survey.mention(law.variables[0]), scope.survey.mention(variable)
    if not (own and named and own.name == named.name and own.indices and all(map(letter_of, own.indices))):
        return False
    return law.named is not None and not any(x.arity for each in law.named.parameters for x in scope.survey.names(each))


def variable_in(condition: s.Node) -> s.Node:
    return condition.sides[0] if isinstance(condition, s.Relation) else condition


def _stem(scope: Scope, condition: s.Node) -> object:
    named = scope.survey.mention(variable_in(condition))
    return (named.name.stem, named.indices) if named else condition


def mentioned(scope: Scope, node: s.Node) -> list[s.Node]:
    """The names in an expression as they are written, with a T that is no superscript, and without their powers."""
    named = scope.survey.mention(node)
    if named is None:
        parts = (node.base,) if isinstance(node, s.Script) and node.sup == TRANSPOSE else s.children(node)
        return [each for part in parts for each in mentioned(scope, part)]
    if not (named.powers and isinstance(node, s.Script)):
        return [node]
    powers = () if node.sup in (None, TRANSPOSE) else mentioned(scope, node.sup or node)
    return [*mentioned(scope, replace(node, sup=None) if node.sub else node.base), *powers]


def _has_law(scope: Scope, variable: s.Node) -> bool:
    return any(is_of(scope, law, variable) for law in given_laws(scope))


def random_in(scope: Scope, nodes: Sequence[s.Node], *, is_traced: bool = True) -> list[s.Node] | None:
    """The variables with laws, or with the letters of random ones, that these are made from. None for a whole sample.

    Beside a capital, a small letter is one of its values. Unless it `is_traced`, a defined variable keeps its own law.
    """
    found, waiting, seen = list[s.Node](), list(nodes), set[s.Node]()
    while waiting:
        node = waiting.pop(0)
        for variable in (each for each in mentioned(scope, node) if each not in seen):
            seen.add(variable)
            named = scope.survey.mention(variable)
            assert named
            bodies = [each.body for each in scope.definitions.get(named.name, ())[:1] if each.parameters is None]
            if bodies and not (_has_law(scope, variable) and (not is_traced or extreme_of(scope, bodies[0]))):
                waiting += bodies
            elif _may_be_random(scope, variable):
                if named.indices and any(operator_of(each) or isinstance(each, s.Dots) for each in s.walk(node)):
                    return None
                found.append(variable)
    capitals = [each for each in found if _capital(each) == each]
    return [each for each in found if each in capitals or not capitals or _is_drawn(scope, each)]


def _may_be_random(scope: Scope, node: s.Node) -> bool:
    named = scope.survey.mention(node)
    if named is None or named.name.font == "word":
        return False
    is_usual = named.name.letter in customs.RANDOM_VARIABLE and "average" not in scope.survey.uses[named.name]
    is_usual &= not scope.parameters_of(named.name)
    return is_usual or _has_law(scope, node) or "averaged" in scope.survey.uses[named.name]


def _is_drawn(scope: Scope, variable: s.Node) -> bool:
    return any(variable in law.variables for law in given_laws(scope))


def parents_of(scope: Scope, law: GivenLaw) -> list[s.Node]:
    """The variables that it is conditional on, or that stand in its parameters, and have laws of their own."""
    parameters = law.named.parameters if law.named else ()
    own = [*(_capital(variable_in(each)) for each in law.conditions), *map(variable_in, law.conditions)]
    own += [each for parameter in parameters for each in mentioned(scope, parameter)]
    return [each for each in dict.fromkeys(own) if _is_drawn(scope, each) and each not in law.variables]


def law_for(scope: Scope, variable: s.Node, beside: Sequence[s.Node], given: Sequence[s.Node]) -> GivenLaw | None:
    """The law that has most of the conditions, then most of the other variables, and then the least besides."""
    stems = {_stem(scope, each) for each in given}

    def unsaid(law: GivenLaw) -> list[s.Node]:
        return [variable_in(each) for each in law.conditions if _stem(scope, each) not in stems]

    def is_usable(law: GivenLaw) -> bool:
        parents = parents_of(scope, law)
        return all(letter_of(each) in _PARAMETERS or {each, _capital(each)} & {*parents} for each in unsaid(law))

    def rank(law: GivenLaw) -> tuple[int, ...]:
        shared = sum(is_of(scope, law, each) for each in {*beside, *map(variable_in, given)})
        return len(unsaid(law)) - len(law.conditions), -shared, len(law.variables), len(unsaid(law))

    usable = (law for law in given_laws(scope) if is_of(scope, law, variable) and is_usable(law))
    return min(usable, key=rank, default=None)


def is_conditional_on(scope: Scope, law: GivenLaw, condition: s.Node) -> bool:
    own = (*law.conditions, *parents_of(scope, law))
    return _stem(scope, condition) in {_stem(scope, each) for each in own}


def is_parameter(scope: Scope, condition: s.Node) -> bool:
    return letter_of(variable := variable_in(condition)) in _PARAMETERS and not _has_law(scope, variable)


def are_independent(scope: Scope, variables: Sequence[s.Node]) -> bool:
    """Whether one statement says so of them all, or of the family whose members they are."""
    names = [scope.survey.mention(each) for each in variables]
    families = {named.name for named in names if named and named.indices}
    indices = [named.indices for named in names if named]
    if len(families) == 1 and all(indices) and not all(map(_differ, combinations(indices, 2))):
        return False
    for said in scope.assumptions:
        if said.quality == Quality.INDEPENDENT or getattr(said.content, "is_iid", False):
            own = said.nodes if said.quality else said.nodes[:1]
            written = [each for node in own for each in mentioned(scope, node)]
            is_family = len(own) == 1 and families == {each for node in own for each in scope.survey.names(node)}
            if set(variables) <= set(written) or (is_family and all(indices)):
                return True
    return False


def _differ(pair: tuple[tuple[s.Node, ...], ...]) -> bool:
    return all(is_numeral(index) for indices in pair for index in indices)


@remembered
def names_behind(scope: Scope, names: frozenset[Name]) -> frozenset[Name]:
    """The names in the laws of these."""
    found: set[Name] = set()
    for law in given_laws(scope):
        if any(not names.isdisjoint(scope.survey.names(each)) for each in law.variables):
            nodes = (
                node for each in law.said for node in (each.nodes if isinstance(each, Assumption) else [each.body])
            )
            found.update(*map(scope.survey.names, nodes))
    return frozenset(found)
