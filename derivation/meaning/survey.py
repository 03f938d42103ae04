"""What a whole document shows about its letters: which count, which measure, and which are used as matrices."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from derivation.meaning import customs
from derivation.meaning.names import (
    TRANSPOSE,
    TWO,
    UNIT,
    ZERO,
    Mention,
    Name,
    angled,
    as_relation,
    letter_of,
    letters_in,
    mention,
    subscripts,
)
from derivation.meaning.probability.spellings import events_in
from derivation.meaning.transposes import SMALL_T, primes_transpose, small_t_transposes
from derivation.meaning.uses import Uses, links_in, uses_in
from derivation.meaning.whole_letters import (
    averaged_count,
    counted_bounds,
    counting_letters,
    period_letters,
    size_letters,
    trial_letters,
    unrolled_letters,
)
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

T = TypeVar("T")

_MOST_KEPT = 4  # entries for each node of the notes, beyond which the caches are not handed on after an edit
_MAY_BE_NAMES = frozenset((s.Symbol, s.Word, s.Script))
_DS = ([s.Symbol("d")], [s.Symbol("d", "roman")])
_VARYING = frozenset((*map(s.Operator, ("nabla", "partial")), *map(s.Word, ("min", "max", "argmin", "argmax"))))


class _Definition(Protocol):
    @property
    def body(self) -> s.Node: ...


class _Shown(NamedTuple):
    """What one node shows, apart from the nodes under it."""

    uses: tuple[tuple[Name, str], ...]
    links: tuple[tuple[Name, Name], ...]
    running: tuple[Name, ...]
    from_zero: tuple[Name, ...]


@dataclass
class Survey:
    """Evidence only: it sets the costs of readings, and never rules one in."""

    indices: set[str] = field(default_factory=set)
    sizes: set[str] = field(default_factory=set)
    families: set[Name] = field(default_factory=set)  # the stems that some number or sure index follows
    written_under: dict[Name, set[str]] = field(default_factory=lambda: defaultdict(set))  # each stem's subscripts
    dimensions: set[tuple[Name, str]] = field(default_factory=set)  # x with n, after x in R^n
    running: set[Name] = field(default_factory=set)  # the plain names that ever have a letter for an index
    from_zero: set[Name] = field(default_factory=set)  # the stems whose entries count from 0
    uses: Uses = field(default_factory=lambda: defaultdict(set))
    uses_by_section: list[Uses] = field(default_factory=list)
    links_by_section: list[set[tuple[Name, Name]]] = field(default_factory=list)  # x with t, after x(t) or dx/dt
    limits: dict[str, tuple[s.Node, s.Node]] = field(default_factory=dict)  # the first range of each index letter
    events: set[s.Relation] = field(default_factory=set)  # X > t, after P(X > t)
    numbered_above: set[str] = field(default_factory=set)
    with_minus: set[str] = field(default_factory=set)
    periods: set[str] = field(default_factory=set)  # the n of (-1)^n, or of sin(n x) with a coefficient a_n
    squared: set[str] = field(default_factory=set)
    primes_transpose: bool = False
    small_t_transposes: bool = False
    bars_are_doubled: bool = False  # as in p(x \| y), where Markdown's escape of a bar was left in
    _mentions: dict[tuple[s.Node, s.Span], Mention | None] = field(default_factory=dict)
    _names: dict[s.Node, frozenset[Name]] = field(default_factory=dict)
    _uses: dict[s.Node, frozenset[tuple[Name, str]]] = field(default_factory=dict)
    _behind: dict[_Definition, frozenset[Name]] = field(default_factory=dict)
    _leaves: dict[s.Node, frozenset[s.Node]] = field(default_factory=dict)
    _varies: dict[s.Node, bool] = field(default_factory=dict)
    _shifts: dict[s.Node, frozenset[str]] = field(default_factory=dict)
    _shown: dict[s.Node, _Shown] = field(default_factory=dict)
    _answers: dict[Hashable, Any] = field(default_factory=dict)
    _sets: dict[frozenset[Any], frozenset[Any]] = field(default_factory=dict)

    def is_index(self, letter: str, name: Name) -> bool:
        if letter in self.indices or letter in customs.INDEX:
            return True
        if (
            letter in customs.BLOCK_LABEL
            and len(self.written_under[name.stem] & customs.BLOCK_LABEL.set - self.indices) > 1
        ):
            return False  # two blocks, or between and within
        if name.stem in self.families or (name, letter) in self.dimensions:
            is_family = letter not in customs.USUAL_INDEX and bool(self.written_under[Name(letter)])  # the h of W_{hx}
            return (letter.rstrip("'") in customs.POSSIBLE_INDEX and not is_family) or letter in self.sizes
        is_label = name.letter in customs.DEVIATION and not self.written_under[name.stem].isdisjoint(customs.POINT.set)
        return letter in customs.USUAL_INDEX and letter not in self.sizes and not is_label  # sigma_n beside sigma_x

    def is_numbered_above(self, name: Name) -> bool:
        return name.letter in self.numbered_above

    def is_always_squared(self, name: Name) -> bool:
        return name.letter in self.squared and not name.font

    def has_minus(self, name: Name) -> bool:
        return name.letter in self.with_minus

    def mention(self, node: s.Node) -> Mention | None:
        if type(node) not in _MAY_BE_NAMES:
            return None
        key = node, node.span  # the indices and powers of a mention keep their own positions
        try:
            return self._mentions[key]
        except KeyError:
            pass
        found = mention(node, self)
        if found and isinstance(number := getattr(node, "sub", None), s.Number) and self._counts_past_ten(found):
            found = found._replace(name=found.name._replace(arity=1), indices=(number,))
        self._mentions[key] = found
        return found

    def _counts_past_ten(self, named: Mention) -> bool:
        """Whether x_{12} is the twelfth, because there is an x_{10} too."""
        return named.name.arity == 2 and not named.name.sup and "10" in self.written_under[named.name.stem]

    def names(self, node: s.Node) -> frozenset[Name]:
        """The names that an expression mentions, but for the indices and labels in its subscripts."""
        if (names := self._names.get(node)) is None:
            found = self.mention(node)
            parts = s.children(node) if found is None else found.powers
            if found is None and isinstance(node, s.Script) and isinstance(node.base, s.Operator):
                parts = (node.sub,) if node.sub and node.base.name == "nabla" else ()
            if (
                found
                and isinstance(label := getattr(node, "sub", None), s.Symbol)
                and label.letter in customs.INDEXING_PARAMETER
            ):
                parts = (*parts, label)
            own = () if found is None or node == TRANSPOSE else (found.name,)
            own = (Name("E", "blackboard"),) if angled(node) else own
            names = self._names[node] = self._union(own, *map(self.names, parts))
        return names

    def names_behind(self, definition: _Definition) -> frozenset[Name]:
        """As `names` of its body, but found by identity: a family may have hundreds of definitions."""
        if (names := self._behind.get(definition)) is None:
            names = self._behind[definition] = self.names(definition.body)
        return names

    def shifts(self, node: s.Node) -> frozenset[str]:
        """The signs in indices such as l + 1 and k - 1."""
        if (found := self._shifts.get(node)) is None:
            named = self.mention(node)
            own = frozenset(index.signs[-1] for index in (named.indices if named else ()) if isinstance(index, s.Sum))
            found = self._shifts[node] = self._union(own, *map(self.shifts, () if named else s.children(node)))
        return found

    def varies(self, node: s.Node) -> bool:
        """Whether it holds a derivative or an optimum."""
        if (found := self._varies.get(node)) is None:
            is_slope = isinstance(node, s.Fraction) and s.walk(node.denominator)[1:2] in _DS
            is_head = node in _VARYING
            found = self._varies[node] = is_slope or is_head or any(map(self.varies, s.children(node)))
        return found

    def uses_under(self, *roots: s.Node) -> Mapping[Name, frozenset[str]]:
        """The uses in these expressions alone."""
        found: Uses = defaultdict(set)
        for name, use in chain.from_iterable(map(self._uses_under, roots)):
            found[name].add(use)
        return {name: frozenset(uses) for name, uses in found.items()}

    def _uses_under(self, node: s.Node) -> frozenset[tuple[Name, str]]:
        if (found := self._uses.get(node)) is None:
            own = shown.uses if (shown := self._shown.get(node)) else uses_in(node, self.mention, self.sizes)
            found = self._uses[node] = self._union(own, *map(self._uses_under, s.children(node)))
        return found

    def _shown_by(self, node: s.Node) -> _Shown:
        if (shown := self._shown.get(node)) is None:
            named, running, from_zero = self.mention(node), [], []
            if named and any(map(letters_in, named.indices)):
                running.append(named.name.plain)
            elif named and named.indices == (ZERO,) and not (named.name.is_bold or named.name.sup):
                from_zero.append(named.name.stem)
            if isinstance(node, s.Juxtaposition):
                from_zero += _summed_from_zero(node, self)
            uses, links = uses_in(node, self.mention, self.sizes), links_in(node, self.mention)
            shown = self._shown[node] = _Shown(tuple(uses), tuple(links), tuple(running), tuple(from_zero))
        return shown

    def leaves(self, node: s.Node) -> frozenset[s.Node]:
        """The letters, words, numbers and operators that an expression is written with."""
        if (found := self._leaves.get(node)) is None:
            parts = s.children(node)
            found = self._leaves[node] = self._union(*map(self.leaves, parts)) if parts else frozenset((node,))
        return found

    def once(self, question: Hashable, answer: Callable[[], T]) -> T:
        """An answer that depends only on the question and on how scripts are read, and so outlasts most edits."""
        if (known := self._answers.get(question)) is None:
            known = self._answers[question] = answer()
        return cast(T, known)

    def _union(self, *parts: Iterable[Any]) -> frozenset[Any]:
        """One object for equal sets, of which a book would hold tens of thousands."""
        found = frozenset().union(*parts)
        return self._sets.setdefault(found, found)

    def links_in(self, section: int) -> set[tuple[Name, Name]]:
        return self.links_by_section[section]

    def of_section(self, number: int) -> "Survey":
        """With the uses in that section alone."""
        return replace(self, uses=self.uses_by_section[number])


def survey(*sections: Iterable[s.Statement], earlier: Survey | None = None) -> Survey:
    """The `earlier` one is of the same notes before an edit. It only saves work."""
    found = Survey()
    walks = [[*chain.from_iterable(map(_nodes_of, section))] for section in sections]
    nodes, by_section = list(chain.from_iterable(walks)), [s.distinct(each) for each in walks]
    distinct = s.distinct([*chain.from_iterable(by_section)])
    compound = [node for node in distinct if s.children(node)]
    scripts = [node for node in distinct if isinstance(node, s.Script) and isinstance(node.base, s.Symbol)]
    for script in scripts:
        _note_superscript(script, found)
    for node in compound:
        _note_letters(node, found)
    found.indices -= (
        customs.POINT.set
        - {letter for each in scripts if each.sub for letter in letters_in(each.sub)}
        - found.limits.keys()
    )
    found.sizes |= {letter for node in compound for letter in counting_letters(node)} - found.indices
    drawn = {letter_of(node.sides[0]) for node in distinct if isinstance(node, s.Relation) and node.signs == ("sim",)}
    found.sizes |= {letter for node in compound for letter in trial_letters(node) if letter not in drawn}
    found.events = events_in(compound)
    found.sizes |= counted_bounds(compound, found.events) - found.indices
    for index, count in (each for node in compound for each in averaged_count(node).items()):
        if count.letter not in found.indices and index not in found.limits:
            found.limits[index] = UNIT, count
            found.sizes.add(count.letter)
    found.indices |= (unrolled := unrolled_letters(compound))
    found.sizes -= customs.INDEX.set | unrolled
    found.periods = {letter for node in compound for letter in period_letters(node)} & (customs.EXPONENT.set - {"p"})
    found.squared = _always_squared(nodes) if any(map(_may_be_always_squared, scripts)) else set()
    has_primes = any(each.mark == "'" for each in distinct if isinstance(each, s.Label))
    found.primes_transpose = has_primes and primes_transpose(nodes)
    found.small_t_transposes = SMALL_T in distinct and small_t_transposes(nodes)
    found.bars_are_doubled = any(isinstance(node, s.Fence) and node.separators == ("||",) for node in distinct)
    for node in distinct:
        if isinstance(node, s.Script) and node.sub and (named := mention(node.base, found)):
            parts = subscripts(node.sub)
            found.written_under[named.name.stem].update(map(unparse, parts))
            if any(letter_of(part) in found.indices | customs.INDEX.set for part in parts):
                found.families.add(named.name.stem)
    if earlier and _habits(earlier) == _habits(found) and len(earlier._mentions) < _MOST_KEPT * len(nodes):
        vars(found).update({name: cache for name, cache in vars(earlier).items() if name.startswith("_")})
    for section in by_section:
        shown, uses = [*map(found._shown_by, section)], defaultdict[Name, set[str]](set)
        found.uses_by_section.append(uses)
        found.links_by_section.append({link for each in shown for link in each.links})
        found.running.update(name for each in shown for name in each.running)
        found.from_zero.update(name for each in shown for name in each.from_zero)
        for name, use in dict.fromkeys([use for each in shown for use in each.uses]):
            uses[name].add(use)
        for name, own in uses.items():
            found.uses[name] |= own
    _note_moments(compound, drawn, found)
    return found


def _nodes_of(statement: s.Statement) -> Iterator[s.Node]:
    return chain([as_relation(statement)], *map(s.walk, statement.sides))


def _habits(found: Survey) -> tuple[object, ...]:
    """All that its caches depend on."""
    under = {name: letters for name, letters in found.written_under.items() if letters}
    scripts = found.numbered_above, found.with_minus, found.squared, found.primes_transpose
    return found.indices, found.sizes, found.families, found.dimensions, under, scripts


def _note_moments(nodes: list[s.Node], drawn: set[str | None], found: Survey) -> None:
    """E(X) and E X are means and V(X) or D(X) is a variance, where X has a law, an event or another moment."""
    pairs = s.adjacent(nodes)

    def operands(is_head: Callable[[s.Node], bool], *, are_bare: bool = False) -> set[Name]:
        own = (after for head, after in pairs if is_head(head) and (are_bare or _is_lone(after)))
        named = (found.mention(each if are_bare else s.children(each)[0]) for each in own)
        return {each.name for each in named if each and each.name.is_capital and TRANSPOSE not in each.powers}

    def note(name: Name, use: str) -> None:
        for uses in (found.uses, *found.uses_by_section):
            uses[name].add(use)

    taken = {each: operands(s.Symbol(each).__eq__) for each in ("E", *customs.VARIANCE.letters)}
    in_both = taken["E"] & set().union(*(taken[each] for each in customs.VARIANCE.letters))
    random = {name for name, uses in found.uses.items() if name.letter in drawn or "compared with" in uses}
    for letter, own in taken.items():
        averaged = {name for name in own if letter != "E" and "averaged" in found.uses[name]}
        if (averaged or own & (random | in_both)) and "factor" not in found.uses[Name(letter)]:
            note(Name(letter), "average")
    random |= operands(_is_variance) | operands(_is_variance, are_bare=True)
    if found.uses[Name("E")].isdisjoint(("last", "array")):
        for name in random & operands(s.Symbol("E").__eq__, are_bare=True):
            note(Name("E"), "average")
            note(name, "after a bare E")


def _is_variance(head: s.Node) -> bool:
    return isinstance(head, s.Word) and head.text.lower() == "var"


def _is_lone(node: s.Node) -> bool:
    return isinstance(node, s.Fence) and node.open in ("(", "[") and len(node.items) == 1


def _summed_from_zero(product: s.Juxtaposition, found: Survey) -> Iterator[Name]:
    """The stems of the entries that a sum from 0 runs over."""
    for head in product.items:
        if isinstance(head, s.Script) and isinstance(head.sub, s.Relation) and head.sub.sides[1:] == (ZERO,):
            members = (named for node in s.walk(product) if (named := found.mention(node)))
            yield from (
                each.name.stem for each in members if each.indices[-1:] == head.sub.sides[:1] and not each.name.is_bold
            )


def _note_superscript(script: s.Script, found: Survey) -> None:
    base, sup = script.base, script.sup
    assert isinstance(base, s.Symbol)
    if sup == s.Label("-"):
        found.with_minus.add(base.letter)
    is_next = isinstance(sup, s.Sum) and sup.terms[1:] == (UNIT,) and letter_of(sup.terms[0]) in customs.TIME
    is_iterate = is_next and (base.font == "bold" or base.letter in customs.WEIGHT)
    is_numbered = base.letter.islower() or base.letter in customs.WEIGHT_MATRIX
    if (sup == UNIT or is_iterate) and is_numbered and base.letter != "e":
        found.numbered_above.add(base.letter)


def _note_letters(node: s.Node, found: Survey) -> None:
    match node:
        case s.Script(s.Operator("sum" | "prod"), sub, sup):
            for part in sub.items if isinstance(sub, s.Sequence) else (sub,) if sub else ():
                counted = part.sides[len(part.sides) == 3] if isinstance(part, s.Relation) else part
                if isinstance(part, s.Relation) and part.signs == ("in",):
                    is_member = isinstance(counted, s.Script)
                    found.indices.update(set(letters_in(counted)[-1 if is_member else 0 :][:2]) - customs.POINT.set)
                else:
                    found.indices.update(letters_in(counted)[:2])
                if sup and isinstance(part, s.Relation) and part.signs == ("=",) and (letter := letter_of(counted)):
                    found.limits.setdefault(letter, (part.sides[1], sup))
                    found.sizes.update(set(letters_in(part.sides[1])) - found.indices)
            found.sizes.update(set(size_letters(sup)) if sup else ())
        case s.Script(s.Symbol("R", font), None, sup) if sup and font in ("blackboard", "calligraphic"):
            found.sizes.update(size_letters(sup))
        case s.Relation((s.Infix(sizes, ("times",)),), ()) if set(map(letter_of, sizes)) <= customs.SIZE.set - {
            "p",
            "q",
        }:
            found.sizes.update(size_letters(node))  # as in "the N x N matrix"
        case s.Script(s.Symbol("I") | s.Number(), sub, _) if sub:
            found.sizes.update(set(size_letters(sub)) - customs.INDEX.set)
        case s.Relation((first, s.Sequence(items) | s.Fence(_, _, items)), _) if _has_dots(items):
            if (letter := letter_of(first)) and isinstance(items[0], s.Number):
                found.indices.add(letter)
                found.limits.setdefault(letter, (items[0], items[-1]))
                found.sizes.update(size_letters(items[-1]))
    if (
        isinstance(node, s.Relation)
        and node.signs == ("in",)
        and isinstance(space := node.sides[1], s.Script)
        and space.sup
    ):
        names = (mention(part, found) for part in s.walk(node.sides[0]) if isinstance(part, s.Symbol))
        found.dimensions.update((each.name, size) for each in names if each for size in size_letters(space.sup))
    lists = [cell for row in node.rows for cell in row] if isinstance(node, s.Matrix) else s.children(node)
    if _has_dots(lists):
        scripts = [script for script in s.walk(lists[-1]) if isinstance(script, s.Script) and script.sub]
        for script in scripts[:1]:
            found.sizes.update(size_letters(subscripts(script.sub or script)[-1]))
            if named := mention(script.base, found):
                found.families.add(named.name.stem)


def _may_be_always_squared(script: s.Script) -> bool:
    letter = letter_of(script.base)
    return letter in customs.SQUARED and letter not in customs.DEVIATION and script.sup == TWO


def _always_squared(nodes: list[s.Node]) -> set[str]:
    """The S of a sample variance S^2 = ..., or the R of R^2 = ..., if it never stands without its square."""
    squares = [x for x in nodes if type(x) is s.Script and _may_be_always_squared(x)]
    sides = (each.sides[0] for each in nodes if isinstance(each, s.Relation) and each.signs[:1] == ("=",))
    defined = {each.base for each in sides if isinstance(each, s.Script) and each in squares}
    return {letter_of(x) or "" for x in defined if nodes.count(x) == sum(each.base == x for each in squares)}


def _has_dots(nodes: Iterable[s.Node]) -> bool:
    return any(isinstance(node, s.Dots) for node in nodes)
