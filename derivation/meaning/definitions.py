"""Which definition of a name is in force, and its body written out."""

from collections.abc import Mapping, Sequence, Set

import sympy

from derivation import terms as t
from derivation.errors import LimitExceeded
from derivation.meaning import customs
from derivation.meaning.choices import NATURAL, PLAUSIBLE, STRAINED, Question
from derivation.meaning.context import Draft, Reader
from derivation.meaning.entries import Indices
from derivation.meaning.faults import Misreading
from derivation.meaning.indices import integer, is_past_example, symbol_for
from derivation.meaning.limits import MOST_DEPTH, MOST_MEMBERS
from derivation.meaning.names import Name, letter_of, letters_in
from derivation.meaning.reasons import Gap, Gravity, Loss
from derivation.meaning.records import Definition, Statement
from derivation.meaning.sources import held_fixed
from derivation.meaning.sums import free_letters
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Quality


def definition_of(reader: Reader, name: Name, indices: Indices) -> Definition | None:
    """The definition in force for these indices. A recurrence is written out once, at the indices that it names."""
    for definition in _candidates(reader, name, indices):
        if definition.constraints is not None:
            reader.doubt(
                f"{name.latex} is the solution of an optimisation problem",
                Gap.DEFINITION,
                symbol=name.latex,
                place=definition.place,
            )
            return None
        if _is_a_draw(reader, definition) or _is_held_fixed(reader, name) or is_past_example(reader, definition):
            return None
        if _is_a_formal_parameter(reader, definition):
            return None
        if (reader.progress.varies or _is_conditioned_on(reader, name)) and _is_observed(reader, definition):
            reader.remark(f"{name.latex} is read as data, which is held fixed")
            return None
        if definition in reader.expanding and not definition.general:
            continue
        if definition.general or _written_as(reader, definition, indices):
            if definition in reader.expanding or _recurs(reader, definition, indices):
                reader.doubt(
                    f"{name.latex} is defined by a recurrence",
                    Gap.DEFINITION,
                    symbol=name.latex,
                    place=definition.place,
                )
                return None
            return definition if is_in_force(reader, definition) and not _is_set_aside(reader, definition) else None
    return None


def _candidates(reader: Reader, name: Name, indices: Indices) -> Sequence[Definition]:
    """The definitions that may be of this member, with the rules for all members last."""
    definitions = reader.scope.definitions.get(name, ())
    if len(definitions) < 2:
        return definitions
    numbers = tuple([int(index) for index in indices if index.is_Integer])
    found = [each for each in definitions if each.numbers is None or each.numbers == numbers]
    if len(definitions) >= MOST_MEMBERS and not any(each.numbers for each in found):
        why = f"only the last {MOST_MEMBERS} members of {name.latex} that were defined are kept"
        reader.doubt(why, Gap.DEFINITION, Gravity.GRAVE, symbol=name.latex)
    return sorted(found, key=lambda each: each.general)


def _is_a_draw(reader: Reader, definition: Definition) -> bool:
    """Whether it gives numbers to a variable with a law, in a step that averages over that law."""
    scope = reader.scope
    if not reader.progress.averages or scope.survey.names(definition.body) or definition.place.by_directive:
        return False
    laws = (each for each in scope.assumptions if getattr(each.content, "sign", "") == "sim")
    return any(definition.name in scope.survey.names(each.nodes[0]) for each in laws)


def _is_a_formal_parameter(reader: Reader, definition: Definition) -> bool:
    """Whether it is the x of a function that this very formula has defined, and so no longer what x was."""
    scope, name = reader.scope, definition.name
    if definition.place.span == scope.place.span or definition.place.by_directive or not name.is_bare:
        return False
    functions = (own[0] for each in reader.progress.written if (own := scope.definitions.get(each)))
    here = (each for each in functions if each.place.span == scope.place.span and each.place.line == scope.place.line)
    return any(s.Symbol(name.letter, name.font) in (each.parameters or ()) for each in here) and not name.arity


def _is_held_fixed(reader: Reader, name: Name) -> bool:
    held = held_fixed(reader.scope, name) if reader.progress.varies or reader.progress.averages else None
    if held is None:
        return False
    moves = {} if held.place.by_directive else {"moves": STRAINED}
    if reader.ask("held fixed", name, {"fixed": NATURAL}, moves) == "moves":
        return False
    reader.remark(f"{name.latex} is held fixed{held.place}")
    return True


def _is_conditioned_on(reader: Reader, name: Name) -> bool:
    """Whether it is the y of a chain that starts with p(w | y), or with its logarithm."""
    goal = reader.progress.goal
    if not (goal and goal.subject and name.letter in customs.TARGET):
        return False
    fences = (each for each in s.walk(goal.subject) if isinstance(each, s.Fence) and "|" in each.separators)
    is_density = any(each.letter in customs.DENSITY for each in reader.scope.survey.names(goal.subject))
    return is_density and any(name in reader.scope.survey.names(each) for each in fences)


def _is_observed(reader: Reader, definition: Definition) -> bool:
    """Whether it is a model such as y = X w + e, of data that the notes compare with a prediction, as in y - X w."""
    name, uses = definition.name, reader.scope.survey.uses
    if name.letter not in customs.TARGET or name.accents or definition.place.by_directive or reader.progress.strict:
        return False
    terms = definition.body.terms if isinstance(definition.body, s.Sum) else ()
    has_noise = any(named and named.name.letter in customs.NOISE for named in map(reader.scope.survey.mention, terms))
    return has_noise or "compared" in uses[name]


def _is_set_aside(reader: Reader, definition: Definition) -> bool:
    """A definition whose own body does not fit this step may have been misread, and the step may not need it."""
    if definition.place == reader.scope.place or definition.place.by_directive:
        return False
    if reader.ask("definition", definition.name, {"used": NATURAL}, {"set aside": STRAINED}) == "used":
        return False
    reader.progress.set_aside.add(definition)
    reader.doubt(
        f"the definition of {definition.name.latex}{definition.place} could not be used",
        Gap.DEFINITION,
        symbol=definition.name.latex,
        place=definition.place,
    )
    return True


def is_in_force(reader: Reader, definition: Definition) -> bool:
    if not reader.scope.is_stale(definition.place):
        return True
    kept = PLAUSIBLE if reader.scope.is_nearby else NATURAL
    era = reader.scope.era(definition.place)
    if reader.ask("old definitions", era, {"kept": kept, "dropped": PLAUSIBLE - kept}) == "kept":
        return True
    reader.progress.set_aside.add(definition)
    return False


def _written_as(reader: Reader, definition: Definition, indices: Indices) -> bool:
    if definition.numbers is not None:
        return definition.numbers == indices
    letters = {letter: symbol_for(letter) for node in definition.indices for letter in letters_in(node)}
    written = tuple(integer(reader.binding(letters), node) for node in definition.indices)
    return written == indices


def _recurs(reader: Reader, definition: Definition, indices: Indices) -> bool:
    """Whether this member of a recurrence stays as it is. A step that looks one ahead writes out the next member."""
    scope = reader.scope
    shifts_in = scope.survey.shifts(definition.body)
    if not definition.general or not (shifts_in or any(index.is_Add or index.is_Number for index in indices)):
        return False
    if not scope.leads_to(definition.body, definition.name):
        return False
    ahead = int(reader.progress.looks_ahead and "-" in shifts_in)
    shifts, letters = zip(*(index.as_coeff_Add() for index in indices), strict=True)
    return not all(letter.is_Symbol for letter in letters) or sum(shifts) != ahead


def _weaken_if_outgrown(reader: Reader, definition: Definition, arguments: Mapping[Name, Draft]) -> None:
    """A definition says nothing after "for any A", nor of f(-1) where it was given for x > 0."""
    scope, label, place = reader.scope, definition.name.latex, definition.place
    anew = scope.recent_trait(definition.name, Quality.GENERAL)
    if anew and anew.place.passage > place.passage and not (place.by_directive or definition.indices):
        only_if = f"{label} is still as it was defined{place}, although any is spoken of{anew.place}"
        reader.weaken(only_if, Loss.DOMAIN, symbol=label, place=anew.place)
    for each in scope.assumptions if arguments else ():
        if (
            isinstance(said := each.content, Statement)
            and each.place.line == place.line
            and _rules_out(said, arguments)
        ):
            only_if = f"the definition of {label} reaches beyond {each.text}"
            reader.weaken(only_if, Loss.DOMAIN, symbol=label, place=each.place)


def _rules_out(bound: Statement, arguments: Mapping[Name, Draft]) -> bool:
    argument = arguments.get(Name(letter_of(bound.lhs) or ""))
    if argument is None or argument.number is None or not argument.number.is_Rational:
        return False
    if bound.sign not in ("<", "<=", ">", ">=") or not isinstance(bound.rhs, s.Number):
        return False
    return not sympy.Rel(argument.number, sympy.Rational(bound.rhs.value), bound.sign)


def expand(
    reader: Reader, definition: Definition, indices: Indices, arguments: Mapping[Name, Draft] | None = None
) -> Draft:
    if len(reader.expanding) >= MOST_DEPTH:
        raise LimitExceeded(f"it is past the limit of {MOST_DEPTH} definitions that rest on one another")
    reader.progress.definitions[definition] = None
    _weaken_if_outgrown(reader, definition, arguments or {})
    reader.progress.names[definition.name.latex] = definition.name
    bound = dict(zip(map(letter_of, definition.indices), indices, strict=True)) if definition.general else {}
    if not definition.general:  # its letters are those that it was written with, whatever they stand for here
        own = (letter for node in definition.indices for letter in letters_in(node))
        bound = {letter: symbol_for(letter) for letter in own if letter in reader.indices}
    outer = {
        letter: index
        for letter, index in reader.indices.items()
        if Name(letter) not in (arguments or {}) and not _is_global(reader, definition, letter)
    }
    if outer and not (definition.indices or definition.name.sub or arguments):
        _doubt_if_captured(reader, definition, outer.keys())
    inner = Reader(
        reader.progress,
        {**outer, **{letter: index for letter, index in bound.items() if letter}},
        {} if _is_observed(reader, definition) else {**reader.arguments, **(arguments or {})},
        reader.expanding | {definition},
    )
    try:
        body = inner.read_once(definition)
    except Misreading as fault:
        blame(reader, fault, definition, and_all_else=bool(arguments))  # the reading of an argument may be to blame
        raise
    shown = tuple((arguments or {}).values())

    label = definition.name.latex
    return Draft(body.rows, body.cols, lambda: t.Named(label, body.term, indices, [each.term for each in shown]))


def _doubt_if_captured(reader: Reader, definition: Definition, summed: Set[str]) -> None:
    """After u = c e_j, a sum over j may or may not move u."""
    for letter in sorted(summed & free_letters(definition.body)):
        why = f"the {letter} in the definition of {definition.name.latex} may not be the one that is summed over"
        reader.doubt(why, Gap.DEFINITION, Gravity.GRAVE, symbol=definition.name.latex, place=definition.place)


def blame(reader: Reader, fault: Misreading, definition: Definition, *, and_all_else: bool = False) -> None:
    """Makes the definition a suspect for the fault."""
    log, own_question = reader.progress.chooser.log, Question("definition", definition.name)
    others = [each for each in log if each.topic != "definition"] if and_all_else or fault.suspects is None else []
    fault.suspects = (*(fault.suspects or ()), *others, *[own_question] * (own_question in log))


def _is_global(reader: Reader, definition: Definition, letter: str) -> bool:
    """Whether the letter is a declared number in the definition, which a sum around its use does not capture."""
    is_parameter = letter in map(letter_of, definition.parameters or ())
    return (
        Name(letter) in reader.scope.declarations and not is_parameter and letter not in free_letters(definition.body)
    )
