"""The letters that a document uses as whole numbers, although no sum or shape shows it."""

from derivation.meaning import customs
from derivation.meaning.names import MINUS_ONE, UNIT, letter_of, letters_in
from derivation.meaning.probability.spellings import counts, trials
from derivation.meaning.uses import WAVES
from derivation.syntax.latex import syntax as s


def counting_letters(node: s.Node) -> set[str]:
    """The letter in A^k counts, and so does the one in the (2 pi)^(n/2) or (n/2) log of a Gaussian density."""
    match node:
        case s.Script(whole, None, s.Label("!")) | (s.Fence("binom") as whole):
            return set(size_letters(whole)) & {*customs.EXPONENT.letters, "N"} - {"p"}
        case s.Script(base, _, sup) if sup and not isinstance(base, s.Operator | s.Number):
            letters = {part.letter for part in s.walk(base) if isinstance(part, s.Symbol)}
            if isinstance(base, s.Fence) and "pi" in letters:
                return set(size_letters(sup)) & customs.SIZE.set
            if any(letter[0].isupper() for letter in letters) and not isinstance(sup, s.Fence):
                return set(size_letters(sup)) & customs.EXPONENT.set
        case s.Juxtaposition((s.Fraction(numerator, s.Number()), s.Word("log" | "ln"), *_)):
            return set(size_letters(numerator)) & customs.SIZE.set
    return set()


def averaged_count(node: s.Node) -> dict[str, s.Symbol]:
    """The m of (1/m) sum_i, by the index that it counts. In (1/n) sum_k n_k, it is a total and no count."""
    match node:
        case s.Juxtaposition((s.Fraction(one, s.Symbol() as count), s.Script(s.Operator("sum"), sub, None), *rest)) if (
            one == UNIT and letter_of(count) in customs.LAST_OF_A_LIST and sub and (index := letter_of(sub))
        ):
            is_total = any(isinstance(x, s.Script) and x.base == count for each in rest for x in s.walk(each))
            return {} if is_total or index == count.letter else {index: count}
    return {}


def counted_bounds(nodes: list[s.Node], events: set[s.Relation]) -> set[str]:
    """The n of P(X > n) or of P(X + Y = n) is whole, in notes that have a law of whole numbers."""
    masses = {each for each in events if each.signs == ("=",) and letter_of(each.sides[0])}
    if not (masses or any(counts(head) for head, fence in s.adjacent(nodes) if isinstance(fence, s.Fence))):
        return set()
    bounds = (size_letters(each.sides[-1]) for each in events if each not in masses)
    return {letter for letters in bounds if {*letters} <= {"k", "m", "n"} for letter in letters}


def unrolled_letters(nodes: list[s.Node]) -> set[str]:
    """The k of x_{k+1} = A x_k and x_k = A^k x_0 is an index, although it stands as an exponent or a limit too."""
    recurring, closed = set(), set()
    for node in nodes:
        match node:
            case s.Relation((s.Script(base, s.Node() as sub, None), *others), ("=", *_)) if (
                len(letters := letters_in(sub)) == 1
            ):
                scripts = [each for side in others for each in s.walk(side) if isinstance(each, s.Script)]
                if any(
                    each.base == base and each.sub not in (None, sub) and letters_in(each.sub or sub) == letters
                    for each in scripts
                ):
                    recurring.add((base, letters[0]))
                elif any(each.sup and letters[0] in letters_in(each.sup) for each in scripts):
                    closed.add((base, letters[0]))
    return {letter for _, letter in recurring & closed}


def period_letters(node: s.Node) -> list[str]:
    """The letters that must be whole for a power of -1 to exist, or that number the coefficients of a wave."""
    match node:
        case s.Script(s.Fence("(", ")", (base,)), None, s.Node() as power) if base == MINUS_ONE:
            return size_letters(power)
        case s.Relation((s.Script(_, s.Symbol(letter), None), body, *_)) if not WAVES.isdisjoint(s.walk(body)):
            return [letter]
    return []


def trial_letters(node: s.Node) -> list[str]:
    """The n of Binomial(n, p)."""
    counts = (trials(head, fence) for head, fence in s.adjacent([node]) if isinstance(fence, s.Fence))
    return [letter for count in counts if count for letter in size_letters(count)]


def size_letters(node: s.Node) -> list[str]:
    if letter := letter_of(node):
        return [letter]
    return [] if isinstance(node, s.Script) else [each for child in s.children(node) for each in size_letters(child)]
