r"""Complex numbers: the imaginary unit, `A^H`, `z^*`, `\bar z`, `\Re` and `\Im`, and which symbols are complex.

An identity with none of these, and with no norm or order, holds for complex entries if it does for real ones. Any
other is put as a claim about real and imaginary parts.
"""

from dataclasses import replace
from typing import Any

import sympy

from derivation import terms as t
from derivation.meaning import customs, operations
from derivation.meaning.choices import NATURAL, PLAUSIBLE, STRAINED
from derivation.meaning.context import Draft, Reader, constant
from derivation.meaning.faults import Unreadable
from derivation.meaning.names import TRANSPOSE, UNIT, Name, bare, without_superscript
from derivation.meaning.reasons import Gravity, Loss
from derivation.meaning.scope import Scope
from derivation.meaning.tokens import Readers, Taken, Tokens
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Quality, Topic
from derivation.terms.complex_numbers import NotReal, Splitting, is_imaginary, is_part

_PARTS: dict[s.Node, str] = {kind(part): part for part in ("Re", "Im") for kind in (s.Symbol, s.Word)}
_WITH_THE_UNIT = frozenset((Name("e"), *(Name(word, "word") for word in ("exp", "sin", "cos", "Re", "Im"))))
_NOT_ANALYTIC = (t.Norm, t.PseudoInverse, t.Rank, t.Inner, t.Spectrum)
_ROOT_OF_MINUS_ONE = s.Root(s.Sum((UNIT,), ("-",)), None)
_STARS = (s.Label("*"), s.Label("dagger"))


def _declared(scope: Scope) -> set[Name]:
    said = (each for each in scope.assumptions if each.quality == Quality.COMPLEX and not scope.is_stale(each.place))
    return {name.whole.plain for each in said for name in scope.names_in(each)}


def _is_among(name: Name, declared: set[Name]) -> bool:
    """An entry a_ij is as complex as its matrix A."""
    whole = name.whole.plain
    return whole in declared or (name.arity > 0 and whole.capital in declared)


def _is_complex(reader: Reader, node: s.Node) -> bool:
    scope = reader.scope
    names, declared = scope.closure(scope.survey.names(node)), _declared(scope)
    return Name("i") in names or any(
        _is_among(name, declared) or "conjugated" in scope.survey.uses[name] for name in names
    )


def _is_about_complex_numbers(reader: Reader) -> bool:
    return reader.speaks_of(Topic.COMPLEX_NUMBERS) or bool(_declared(reader.scope))


def _imaginary_unit(reader: Reader, letter: str, *, is_conjugated: bool = False) -> Draft | None:
    progress, name = reader.progress, Name(letter)
    definitions, declaration = reader.scope.definitions.get(name, ()), reader.scope.declarations.get(name)
    is_root = any(each.body == _ROOT_OF_MINUS_ONE for each in definitions)
    is_bound = not is_root and (definitions or (declaration and not declaration.in_prose))
    if letter in reader.indices or letter in progress.free or is_bound or name in reader.arguments:
        return None
    is_indexing = any(each.arity for each in progress.written) and letter in reader.scope.survey.indices
    if is_conjugated or is_root:
        options = {"imaginary": NATURAL}
    elif not is_indexing and (progress.present & _WITH_THE_UNIT or _is_about_complex_numbers(reader)):
        options = {"imaginary": NATURAL, "real": STRAINED}
    elif progress.strict and not is_indexing:
        options = {"imaginary": NATURAL, "real": NATURAL}
    else:
        options = {"real": NATURAL, "imaginary": STRAINED if is_indexing else NATURAL}
    if reader.ask("imaginary unit", letter, options) == "real":
        if is_conjugated:
            raise Unreadable(f"{letter} is conjugated here, and a real number elsewhere in the step")
        return None
    reader.remark(f"{letter} is read as the imaginary unit")
    return constant(sympy.I)


def complex_symbol(reader: Reader, node: s.Node) -> Draft | None:
    r"""The imaginary unit, or a conjugate such as `\bar z` or `\overline{z w}`."""
    match node:
        case s.Symbol("i" | "j" | "imath" | "jmath" as letter, "" | "roman", ()):
            return _imaginary_unit(reader, letter)
        case s.Symbol(_, _, ("bar",)):
            under: s.Node = replace(node, accents=())
        case s.Script(s.Symbol(_, _, ("bar",)) as base, sub, None) if sub:
            under = replace(node, base=replace(base, accents=()))
        case s.Accent("bar", body):
            under = body
        case _:
            return None
    named = reader.scope.survey.mention(node)
    if (named and reader.scope.is_bound(named.name)) or not _is_complex(reader, under):
        return None
    return _conjugate(reader, under)


def _conjugate(reader: Reader, under: s.Node) -> Draft:
    """An i in what is conjugated is the imaginary unit. As a real number, it would leave the mark nothing to do."""
    scope = reader.scope
    if Name("i") in scope.closure(scope.survey.names(under)):
        _imaginary_unit(reader, "i", is_conjugated=True)
    return operations.apply("conj", reader.read(under))


def conjugated(reader: Reader, node: s.Node) -> Draft | None:
    """`A^H`, `A^{-H}`, and a star or a dagger on what is complex."""
    if not (isinstance(node, s.Script) and node.sup):
        return None
    scope, sup = reader.scope, node.sup
    is_inverse = isinstance(sup, s.Sum) and sup.signs == ("-",)
    mark = sup.terms[0] if isinstance(sup, s.Sum) and is_inverse else sup
    is_h = isinstance(mark, s.Symbol) and mark.letter == "H"
    if not (is_h or sup in _STARS):
        return None
    under = without_superscript(node)
    if is_h:
        named = scope.survey.mention(under)
        if scope.is_bound(Name("H")) or "H" in scope.survey.sizes or (named and named.name.letter in customs.DISCOUNT):
            return None
        options = {"adjoint": NATURAL}
    elif _is_complex(reader, under):
        if (named := scope.survey.mention(node)) and scope.is_bound(named.name) and not named.powers:
            return None
        has_h = any("adjoint" in scope.survey.uses[name] for name in reader.progress.present)
        options = {"conjugate": NATURAL, "adjoint": STRAINED if has_h else NATURAL}
        options = options if sup == s.Label("*") else {"adjoint": NATURAL + has_h, "other": PLAUSIBLE - has_h}
    else:
        return None
    if (meant := reader.ask("complex mark", mark, options)) == "other":
        return None
    if sup == s.Label("*"):
        reader.weaken_under(Topic.ADJUGATE, "the star conjugates")
    value = _conjugate(reader, under)
    if meant == "conjugate" and reader.is_matrix(value) and not _has_another_transpose(reader):
        reader.weaken("the star conjugates a matrix, and does not transpose it", Loss.ADJOINT)
    if is_inverse:
        value = operations.mapped(t.Inverse, operations.square(reader, value, "inverse"))
    return operations.transposed(value) if meant == "adjoint" and not reader.is_scalar(value) else value


def _has_another_transpose(reader: Reader) -> bool:
    """Notes in which a star only conjugates write T, H or a dagger for the rest of an adjoint."""
    uses = reader.scope.survey.uses
    written = {node for side in reader.progress.sides for node in s.walk(side)}
    is_marked = not written.isdisjoint((TRANSPOSE, s.Label("dagger")))
    return is_marked or any("adjoint" in uses[name] for name in reader.progress.present)


def real_or_imaginary_part(reader: Reader, tokens: Tokens, readers: Readers) -> Taken | None:
    if isinstance(tokens[0], str) or tokens[0] not in _PARTS or len(tokens) < 2 or isinstance(tokens[1], str):
        return None
    part = _PARTS[tokens[0]]
    if isinstance(bare(tokens[1]), s.Fence) or tokens[1] != bare(tokens[1]):
        return operations.apply(part, reader.read(tokens[1])), tokens[2:]
    operand, rest = readers.factor(reader, tokens[1:])
    return operations.apply(part, operand), rest


def _needs_parts(node: t.Node) -> bool:
    is_order = isinstance(node, t.Relation) and node.sign not in ("=", "!=")
    return is_order or isinstance(node, _NOT_ANALYTIC) or (isinstance(node, t.Apply) and node.function == "abs")


def _complex_names(reader: Reader, marked: list[t.Node]) -> set[str]:
    """Those that are said to be, and those that stand under a conjugate and are not declared to be real."""
    scope, declared = reader.scope, _declared(reader.scope)
    labels = {name.latex: name for own in reader.progress.present for name in (own, own.whole, own.twin, own.capital)}

    def name_of(variable: t.Var) -> Name | None:
        return labels.get(variable.name) or labels.get(variable.name.rpartition("_")[0])

    names = {label for label, name in labels.items() if _is_among(name, declared)}
    for variable in (each for part in marked if is_part(part) for each in t.variables(part)):
        name = name_of(variable)
        if name and name.latex in names:
            names.add(variable.name)
        elif name and name not in scope.declarations and name.letter not in customs.REAL:
            is_alone = any(part.arguments == (variable,) for part in marked if is_part(part))
            if variable.shape != t.SCALAR or is_alone or "conjugated" in scope.survey.uses[name]:
                names.add(variable.name)
                if not is_alone:
                    reader.doubt(
                        f"{variable.name} is taken to be complex", gravity=Gravity.SLIGHT, symbol=variable.name
                    )
    return names


def _with_adjoints(node: Any) -> Any:
    """Of complex matrices, the words for symmetric and orthogonal mean Hermitian and unitary."""
    return t.rewriting(t.Transpose, lambda each: t.Apply("conj", each))(node)


def in_parts(reader: Reader, meaning: Any, facts: tuple[t.Fact, ...]) -> tuple[Any, tuple[t.Fact, ...]]:
    """The same meaning and facts, with no complex number in them."""
    if not isinstance(meaning, t.Proposition):
        if any(is_part(part) or is_imaginary(part) for term in meaning[:1] for part in t.subterms(term)):
            raise Unreadable("complex numbers are understood only in a claim")
        return meaning, facts
    nodes = [part for root in (meaning, *(fact.proposition for fact in facts)) for part in t.subterms(root)]
    marked = [part for part in nodes if is_part(part) or is_imaginary(part)]
    if not marked and not (_declared(reader.scope) and any(map(_needs_parts, nodes))):
        return meaning, facts
    names = _complex_names(reader, marked)
    members = {each.name for each in nodes if isinstance(each, t.Var) and each.name.rpartition("_")[0] in names}
    splitting = Splitting(names | members)
    if any(isinstance(part, t.Inner) and not splitting.is_untouched(part) for part in nodes):
        conjugated = reader.ask("conjugated argument", None, {"first": NATURAL, "second": NATURAL})
        reader.remark(f"a complex inner product is read as conjugating its {conjugated} argument")
        splitting = replace(splitting, conjugates_first=conjugated == "first")
    try:
        goal = splitting.proposition(meaning)
        in_words = {each.text for each in reader.scope.assumptions if each.quality}
        said = (_with_adjoints(fact.proposition) if fact.text in in_words else fact.proposition for fact in facts)
        split = map(splitting.proposition, said)
        return goal, tuple(replace(fact, proposition=own) for fact, own in zip(facts, split, strict=True))
    except NotReal as error:
        raise Unreadable(str(error)) from error
