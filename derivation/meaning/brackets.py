"""Whether a name before brackets is a call, as in g(a + b), or a product, as in K(y - C x).

Nobody brackets a lone symbol to multiply it. So a name that a step writes as in g(a), and never as a plain factor,
is a function throughout that step.
"""

from derivation.meaning import customs
from derivation.meaning.arguments import is_a_time, is_array_function, is_formula_function
from derivation.meaning.calls import unwritten_parameter
from derivation.meaning.choices import NATURAL, PLAUSIBLE, STRAINED, UNLIKELY
from derivation.meaning.context import Reader
from derivation.meaning.densities import is_density
from derivation.meaning.ellipsis import has_dots
from derivation.meaning.faults import Unreadable
from derivation.meaning.names import UNIT, ZERO, Mention, Name, items_of
from derivation.meaning.reasons import Gap, Gravity, Loss
from derivation.meaning.sources import dependence_on
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Quality


def is_call(reader: Reader, head: Mention, fence: s.Fence) -> bool:
    scope, name = reader.scope, head.name
    is_function = name.letter in customs.FUNCTION or scope.parameters_of(name._replace(sup=""))
    if name.sup in ("'", "''") and is_function and name not in scope.definitions:
        name = name._replace(sup="")
    elif name not in scope.definitions and (found := scope.differentiated(name)):
        name = found[0]
    known = _by_form(reader, name, fence)
    if known or (known is None and reader.ask("call", *_options(reader, head._replace(name=name), fence)) == "call"):
        return True
    is_no_factor = not head.powers and "factor" not in reader.progress.uses.get(name, ())
    if fence.open == "(" and is_no_factor and _may_take(reader, name, fence):
        reader.weaken(f"{name.latex} multiplies the brackets after it, and takes no argument", Loss.NOTATION)
    is_random = name in reader.arguments or (reader.progress.averages and not scope.has_a_value(name))
    is_outcome = name.letter in customs.TARGET and name.is_capital and bool(name.arity or name.sub)
    if (is_random or is_outcome) and fence.items in ((ZERO,), (UNIT,)) and not head.powers:
        raise Unreadable(f"{name.latex} before 0 or 1 in brackets may be a variable of its own", at=fence.span)
    if known is not None:
        return False
    is_number = isinstance(fence.items[0], s.Number) or (
        name.letter in customs.FUNCTION and not scope.survey.names(fence)
    )
    if is_number and not (head.powers or scope.is_bound(name)):
        reader.doubt(f"{name.latex} before a number in brackets may be a function", Gap.NOTATION, Gravity.GRAVE)
    is_declared_only = name in scope.declarations and not is_number and _is_only_called(reader, name)
    is_open = is_declared_only or not scope.is_bound(name)
    if name in reader.progress.written and is_open and name.letter not in scope.survey.sizes:
        _note_product(reader, name)
    return False


def _may_take(reader: Reader, name: Name, fence: s.Fence) -> bool:
    """Whether it has a formula, or is said to depend on something in the brackets."""
    said = dependence_on(reader.scope, name, sorted(reader.scope.survey.names(fence)))
    return bool(said and said.is_certain) or any(is_formula_function(reader, name, each) for each in fence.items[:1])


def _by_form(reader: Reader, name: Name, fence: s.Fence) -> bool | None:
    """The answer, where the brackets themselves or a declaration or definition settle it."""
    scope = reader.scope
    if (
        (name.letter == "I" and not scope.parameters_of(name))
        or name.letter in reader.indices
        or name in reader.arguments
        or (not scope.parameters_of(name) and scope.has_a_value(name))
    ):
        return len(fence.items) > 1
    definitions = scope.definitions.get(name) or scope.definitions.get(name.twin, ())
    is_function = name.font == "word" or (name.letter in customs.GENERIC_FUNCTION and name.is_bare)  # as in f[a, b]
    if len(fence.items) > 1 and (fence.open == "(" or is_function):
        return not has_dots(fence.items) or name.letter in customs.FUNCTION or name.font in ("calligraphic", "word")
    is_single = fence.open != "{" and len(fence.items) == 1
    if is_single and not definitions and is_array_function(reader, name, fence.items[0]):
        return is_a_time(scope, fence.items[0]) or fence.open == "[" or None
    if fence.open == "[" and len(fence.items) == 1 and _is_only_called(reader, name) and not scope.is_bound(name):
        return None
    if fence.open != "(" or len(fence.items) != 1:
        return (name.font == "word" and not definitions) or (fence.open == "[" and bool(scope.parameters_of(name)))
    if (definitions and definitions[0].parameters is not None) or is_density(scope, name, fence):
        return True
    if (said := scope.trait(name, Quality.FUNCTION)) and said.place.by_directive:
        return True
    if _may_be_spectral(reader, name, fence):
        return None
    if declaration := scope.declarations.get(name) or scope.declarations.get(name.twin):
        is_open = declaration.is_of_a_number and "called" in reader.progress.uses.get(name, ()) and not definitions
        return declaration.parameters is not None or (None if is_open else False)
    if definitions:
        is_called = is_formula_function(reader, name, fence.items[0])
        inside = {each.whole.unmarked for each in scope.survey.names(fence)}
        is_its_own = "called" in scope.survey.uses[name] and inside & scope.closure(frozenset((name,)))
        if (is_called or is_its_own) and unwritten_parameter(scope, definitions[0], fence):
            return name.letter in customs.SURE_FUNCTION or None
        argument = _lone(reader, fence)
        return (
            None if argument and argument.stem in {each.stem for each in scope.closure(frozenset((name,)))} else False
        )
    return None


def _options(reader: Reader, head: Mention, fence: s.Fence) -> tuple[object, dict[str, int], dict[str, int]]:
    """The subject of the question, with the costs of its answers in any reading and in a loose one."""
    scope, name, is_lone = reader.scope, head.name, _lone(reader, fence) is not None
    either, rather_not = {"call": NATURAL, "product": PLAUSIBLE}, {"call": PLAUSIBLE, "product": NATURAL}
    is_sum = isinstance(fence.items[0], s.Sum)
    if name in scope.definitions or name.twin in scope.definitions:
        return (name, is_lone), either, {}
    if not head.powers and _is_only_called(reader, name) and name not in scope.declarations:
        return name, {"call": NATURAL}, {"product": UNLIKELY}
    if _may_be_spectral(reader, name, fence):
        is_end = "max" in name.sub or "min" in name.sub
        return name, either if is_end or not (is_sum or name in scope.declarations) else rather_not, {}
    if name.letter == "sigma" and head.powers and (is_sum or len(items_of(fence.items[0])) > 1):
        return (name, "squared"), {"product": NATURAL}, {"call": PLAUSIBLE}
    if scope.trait(name, Quality.FUNCTION) or name.font in ("word", "calligraphic"):
        return name, {"call": NATURAL, "product": STRAINED}, {}
    if is_lone or (name.letter in customs.FUNCTION and "array" not in scope.survey.uses[name]):
        return (
            (name, is_lone),
            either if is_lone or not is_sum or name.letter in customs.SURE_FUNCTION else rather_not,
            {},
        )
    if isinstance(fence.items[0], s.Number) and not head.powers:  # a number is not bracketed after a letter
        return (name, "of a number"), either, {}
    is_open = _is_like_a_call(reader, name) and "factor" not in scope.survey.uses[name]
    if is_open:
        return (name, False), {"product": NATURAL, "call": NATURAL if reader.progress.strict else PLAUSIBLE}, {}
    return (name, False), {"product": NATURAL}, {} if name.is_bold else {"call": UNLIKELY}


def _lone(reader: Reader, fence: s.Fence) -> Name | None:
    argument = reader.scope.survey.mention(fence.items[0])
    return argument.name if argument and not argument.powers else None


def _may_be_spectral(reader: Reader, name: Name, fence: s.Fence) -> bool:
    is_marked = name.letter in customs.SPECTRUM and bool(name.sub or name.arity)
    return is_marked and any(each.is_capital for each in reader.scope.survey.names(fence))


def _is_only_called(reader: Reader, name: Name) -> bool:
    here, anywhere = reader.progress.uses.get(name, frozenset()), reader.scope.survey.uses[name]
    return "factor" not in here and ("called" in here or ("called" in anywhere and "factor" not in anywhere))


def _is_like_a_call(reader: Reader, name: Name) -> bool:
    """Whether its brackets are needless in a product, or it stands before brackets on both sides."""
    is_needless = "needless" in reader.progress.uses.get(name, ())
    return is_needless or name.letter in customs.SURE_FUNCTION or name in reader.progress.on_both_sides


def _note_product(reader: Reader, name: Name) -> None:
    """A product needs support: somewhere the name must stand as a plain factor."""
    here, anywhere = reader.progress.uses.get(name, frozenset()), reader.scope.survey.uses[name]
    if "factor" in here or "bracketed" not in here:
        return
    said, label = reader.scope.recent_trait(name, Quality.FUNCTION), name.latex
    is_a_matrix = reader.scope.recent_trait(name, Quality.MATRIX) and not reader.scope.trait(name, Quality.DEPENDENT)
    is_unseen = "factor" not in anywhere and not is_a_matrix
    if said or _is_only_called(reader, name) or (is_unseen and _is_like_a_call(reader, name)):
        only_if = f"{label} multiplies the brackets after it, and is no function"
        reader.weaken(
            only_if, Loss.CALL, symbol=label, place=said.place if said else None, directive=rf"let {label} \in ..."
        )
    if is_unseen:
        gravity = Gravity.GRAVE if reader.progress.strict else Gravity.MODERATE
        why = f"{label} stands only before brackets, so it may be a function"
        reader.doubt(why, Gap.FUNCTION, gravity, symbol=label, directive=rf"let {label} \in ...")
