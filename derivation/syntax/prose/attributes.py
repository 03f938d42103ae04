"""What a sentence says of its formulas: "let A and B be symmetric", "a unit vector u", "the rows of X are centred".

A phrase that fits no pattern of `grammar` gives nothing: "the inverse of A is symmetric" says nothing of A.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from derivation.frozen import frozen
from derivation.syntax.notes.document import Block, Formula
from derivation.syntax.prose import grammar, phrases, vocabulary
from derivation.syntax.prose.cues import Attribute, Quality
from derivation.syntax.prose.sentences import FORMULA, Sentence, any_of

_NUMERALS = {"二": "2", "三": "3", "四": "4", "五": "5"}
_NUMBER = r"(?:◆|\d+|[二三四五](?=阶|维)|(?<![a-z])[b-z](?![a-z]))"
_SIZE = (
    rf"{_NUMBER} ?-? ?(?:by|×|x(?![a-z])) ?-? ?{_NUMBER}(?: ?-? ?(?:dimensional|维))?"
    rf"|(?<!第){_NUMBER} ?(?:-? ?(?:dim(?:ensional)?|length(?= (?:column|row|vector)))|维|阶|-(?=vector))"
)
_ORDINAL = rf"{_NUMBER} ?-? ?th|第(?:◆|\d+|[a-z])个?"
_LEXICON: list[tuple[str, str, tuple[Quality, ...]]] = [
    (_SIZE, "S", ()),
    (_ORDINAL, "", ()),
    (FORMULA, "F", ()),
    *((pattern, "p", qualities) for pattern, qualities in vocabulary.PARTS.items()),
    *((pattern, "a", qualities) for pattern, qualities in vocabulary.ADJECTIVES.items()),
    *((pattern, letters, qualities) for pattern, (letters, qualities) in vocabulary.VERBS.items()),
    *((pattern, "xa", qualities) for pattern, qualities in vocabulary.DENYING_ADJECTIVES.items()),
    *((pattern, "m", qualities) for pattern, qualities in vocabulary.MODIFYING_NOUNS.items()),
    *((pattern, "n", qualities) for pattern, qualities in vocabulary.NOUNS.items()),
    *((pattern, letter, ()) for letter, pattern in vocabulary.FUNCTION_WORDS.items()),
    (r"[a-z]+|[^\s-]", "w", ()),
]
_WORD = any_of(pattern for pattern, _, _ in _LEXICON)
_TIMES = re.compile(r"\\times(?![A-Za-z])|×")
_NOT_A_SIZE = re.compile(r"[=<>^∈]|\\(?:in|to|mathbb|mathbf|approx|[lg]eq?|simeq)(?![A-Za-z])")

_RELATION = re.compile(r"[=<>∈]|\\(?:in|neq?|[lg]eq?)(?![A-Za-z])")
_BOUND = re.compile(r"[<>]|\\(?:[lg]eq?|ll|gg)(?![A-Za-z])")
_COMPARISON = re.compile(rf"=|{_BOUND.pattern}")
_PLAIN, _GIVEN = re.compile(vocabulary.PLAIN_WORDS), re.compile(phrases.GIVEN_THINGS)
_PLURAL, _LIST = ("they", "both", "它们", "两者", "二者"), re.compile(phrases.LIST)
_SIZES = re.compile(r"[^FS]*S(?:[,&]+S)+")
_SINGULAR = re.compile(vocabulary.SINGULAR_VERBS)
_LAYOUTS: dict[tuple[Quality, ...], Quality] = {(Quality.COLUMN,): Quality.BY_COLUMNS, (Quality.ROW,): Quality.BY_ROWS}
_MEMBER = re.compile(r"(?:\\[a-z]+\s*\{?)?(?:[a-z]|\\[a-z]+)\}?(?:_|\^\{\()")  # it starts with the likes of x_i
_OWNED = (Quality.COVARIANCE, Quality.MEAN)  # `of` belongs to a phrase's last word, and to these
_OF_EACH_PAIR = (Quality.INDEPENDENT, Quality.UNCORRELATED, Quality.ORTHOGONAL)
_SHAPES = (Quality.MATRIX, Quality.VECTOR, Quality.ROW_VECTOR, Quality.SQUARE, Quality.IDENTITY, Quality.COVARIANCE)


@frozen
class Saying:
    """An attribute, the block that it is said of, and the place in the sentence where it is said."""

    subject: int | None
    attribute: Attribute
    at: int


@frozen
class _Word:
    at: int
    text: str
    qualities: tuple[Quality, ...] = ()
    formulas: tuple[int, ...] = ()
    size: tuple[str, ...] = ()


class Phrases:
    """One sentence as letters."""

    def __init__(self, sentence: Sentence, blocks: Sequence[Block]) -> None:
        self.blocks = blocks
        self.letters = ""
        self.words: list[_Word] = []
        for start, end, row in self._words_of(sentence):
            text, (_, letters, qualities) = sentence.text[start:end], _LEXICON[row]
            formulas = tuple([sentence.formulas[at] for at in range(start, end) if at in sentence.formulas])
            size = self._size(text, formulas) if letters in ("S", "F") else ()
            if letters == "F" and size:
                letters = "S"
            aside = grammar.ASIDE.search(self.letters, max(0, len(self.letters) - 4)) if letters in ("c", "h") else None
            if aside and _BOUND.search(self._text(self.words[aside.start("bound")].formulas[0])):
                self.letters, self.words = self.letters[: aside.start()], self.words[: aside.start()]
            if letters == "F" and self.letters.endswith("Fh") and _BOUND.search(self._text(formulas[0])):
                self.letters, self.words = self.letters[:-1], self.words[:-1]  # "let U with k < n have ..."
                continue
            self.letters += letters
            self.words.extend([_Word(start, text, qualities, formulas, size)] * len(letters))

    def _words_of(self, sentence: Sentence) -> Iterator[tuple[int, int, int]]:
        """As `_words_in`, except that "define ◆ by ◆" is no size like "◆ by ◆" where one of them is an equation."""
        for start, end, row in _words_in(sentence.text):
            places = [at for at in range(start, end) if at in sentence.formulas] if _LEXICON[row][1] == "S" else []
            if all(self._may_be_a_size(sentence.formulas[at]) for at in places):
                yield start, end, row
                continue
            for piece in re.finditer(f"{FORMULA}|[^{FORMULA}]+", sentence.text[start:end]):
                at = start + piece.start()
                yield from ((at + first, at + last, own) for first, last, own in _words_in(piece.group()))

    def _may_be_a_size(self, index: int) -> bool:
        written = self._text(index)
        return len(written) < 40 and not (_RELATION.search(written) or getattr(self.blocks[index], "display", False))

    def sizes(self) -> list[int]:
        """The formulas that only give a size."""
        return [index for word in self.words if word.size for index in word.formulas]

    def sayings(self, previous: Sentence) -> list[Saying]:
        """A pronoun may refer to the formulas of the sentence before."""
        found: list[Saying] = []
        taken: set[int] = set()  # the words of predicates, which describe no formula after them
        for subjects, end, part in self._subjects(previous):
            stop, said = self._said_after(end, part)
            taken.update(range(max(end, self.letters.rfind("Fd", end, stop)), stop))
            found.extend(self._of_each(subjects, said))
        found.extend(self._said_before(taken))
        found.extend(self._listed_parts())
        found.extend(self._laid_out())
        return found + list(self._said_of_nothing({saying.at for saying in found}))

    def _said_before(self, taken: set[int]) -> Iterator[Saying]:
        letters = self.letters
        for match in grammar.ATTRIBUTIVE.finditer(letters):
            start, stop = match.span("phrase")
            listed = grammar.SUBJECTS.match(letters, match.end())
            owner = match.start("owner") if match["owner"] else start - 2 if letters.endswith("Fd", 0, start) else None
            is_object = owner is None and (letters.endswith("&", 0, start) or grammar.OBJECT.search(letters, 0, start))
            if (
                not listed
                or stop - 1 in taken
                or (match["verb"] and (is_object or letters.startswith("d", listed.end())))
            ):
                continue
            noun = self.words[stop - 1].text
            plural = noun.endswith("s") and noun != "basis" if noun.isascii() else "," not in listed.group()
            plural |= letters[stop - 1] == "a" and "&" in listed.group()  # "for symmetric A and B"
            last = letters.find("&F,", *listed.span())  # a comma after "and B" ends the list
            first, *others = self._formulas(listed.start(), last + 2 if last >= 0 else listed.end())
            inline = [each for each in others if not getattr(self.blocks[each], "display", False)]
            subjects = (first, *inline)[: None if plural else 1]
            if len(subjects) > 1 and listed.end() < len(letters) and _SINGULAR.match(self.words[listed.end()].text):
                subjects = subjects[:-1]  # "for matrices A and x is fixed"
            yield from self._of_each(subjects, self._described(start, stop, owner))

    def _listed_parts(self) -> Iterator[Saying]:
        for match in grammar.WITH_PARTS.finditer(self.letters):
            matrix, parts = self.words[match.start()], self.words[match.start("parts")]
            word = self.words[max(match.start("before"), match.start("after"))]
            yield Saying(parts.formulas[0], Attribute(word.qualities[0], of=matrix.formulas[0]), word.at)
            listed = grammar.SUBJECTS.match(self.letters, match.start("parts"))
            if listed and word.qualities[0] is Quality.COLUMN:
                columns = self._formulas(*listed.span())[: listed.group().partition("&")[0].count("F") + 1]
                yield Saying(columns[-1], Attribute(Quality.STACKED, of=matrix.formulas[0], among=columns), word.at)

    def _laid_out(self) -> Iterator[Saying]:
        """A sentence that names the columns of X and no rows, beside some x_i, makes those its columns."""
        kinds = {word.qualities for word, letter in zip(self.words, self.letters, strict=True) if letter == "p"}
        if len(kinds := kinds & _LAYOUTS.keys()) != 1:
            return
        members = any(_MEMBER.match(self._text(index)) for word in self.words for index in word.formulas)
        for match in grammar.PARTS_OF.finditer(self.letters) if members else ():
            word, matrix = self.words[match.start()], self.words[match.end() - 1].formulas[0]
            if word.qualities in kinds:
                yield Saying(matrix, Attribute(_LAYOUTS[word.qualities]), word.at)

    def _said_of_nothing(self, used: set[int]) -> Iterator[Saying]:
        for at, word in enumerate(self.words):
            if word.at not in used and self.letters[at] == "a":
                negated = self.letters.endswith(("x", "y", "xt", "yt"), 0, at)
                general = [quality for quality in word.qualities if quality in vocabulary.SAID_OF_DATA]
                yield from (Saying(None, Attribute(quality, negated=negated), word.at) for quality in general)

    def _subjects(self, previous: Sentence) -> Iterator[tuple[tuple[int, ...], int, Quality | None]]:
        """Each list of formulas that may be a subject, where it ends, and the part of it that is meant."""
        letters = self.letters
        for match in grammar.NAMED_SUBJECTS.finditer(letters):
            start, end = match.span()
            if part := grammar.PART_OF.search(letters, max(0, start - 8), start):
                if letters[part.start() - 1 : part.start()] != "a":  # not "the diagonal entries of"
                    yield self._formulas(start, end), end, self.words[part.start()].qualities[0]
            elif part := grammar.PART_AFTER.match(letters, end):
                yield self._formulas(start, end), part.end(), self.words[part.end() - 1].qualities[0]
            elif not grammar.OBJECT.search(letters, max(0, start - 7), start):
                yield self._formulas(self._first_subject(start, end), end), end, None
            elif "," in match.group():  # "for the rank of A, B is symmetric"
                yield self._formulas(start + match.group().index(",") + 1, end), end, None
        for match in grammar.PRONOUN.finditer(letters):
            before = self._formulas(0, match.start())
            named, antecedent = len(match.group()) > 1, max(previous.formulas.values(), default=None)
            if self.words[match.start()].text in _PLURAL and (listed := self._only_list(match.start(), previous)):
                yield listed, match.end(), None
            elif len(before) == 1 and not re.search("[or]t?[wamn]*F|Fd", letters[: match.start()]):
                yield before, match.end(), None
            elif not before and antecedent is not None and named:
                yield (antecedent,), match.end(), None

    def _only_list(self, end: int, previous: Sentence) -> tuple[int, ...]:
        """The one list of formulas before a word or, if no formula is there, in the sentence before."""
        if "F" in self.letters[:end]:
            found = [self._formulas(*each.span()) for each in grammar.SUBJECTS.finditer(self.letters, 0, end)]
        else:
            places = (range(*each.span()) for each in _LIST.finditer(previous.text))
            found = [tuple(previous.formulas[at] for at in own if at in previous.formulas) for own in places]
        inline = (tuple(x for x in each if not getattr(self.blocks[x], "display", False)) for each in found)
        lists = [each for each in inline if len(each) > 1]
        if len(lists) != 1:
            return ()
        between = (self._text(index) for index in self._formulas(0, end) if index > lists[0][-1])
        return () if any(map(_COMPARISON.search, between)) else lists[0]  # a step there must not rest on these words

    def _said_after(self, at: int, part: Quality | None) -> tuple[int, list[tuple[int, Attribute]]]:
        """What is said of the subject that ends at a word, and the word where that stops."""
        said: list[tuple[int, Attribute]] = []
        while (match := grammar.PREDICATE.match(self.letters, at)) and bool(said) == match.group().startswith(
            ("&", ",&")
        ):
            start, at = match.span("bare" if match["bare"] else "phrase")
            owner = self.letters.rfind("F", *match.span("modifier")) if "F" in (match["modifier"] or "") else None
            if complement := grammar.COMPLEMENT.match(self.letters, at):
                owner, at = complement.end() - 1, complement.end()
            new = self._described(start, at if not complement else complement.start(), owner)
            if complement and (others := grammar.MORE_COMPLEMENTS.match(self.letters, at)):
                pairwise = [(place, item) for place, item in new if item.quality in _OF_EACH_PAIR]
                new += [(place, replace(x, of=of)) for of in self._formulas(*others.span()) for place, x in pairwise]
            if "y" in (match["verb"] or "") or match["no"]:
                new = [(place, replace(item, negated=True)) for place, item in new if item.quality not in _SHAPES[:3]]
            said += _of_parts(part, new) if part else new
        if not (said or part) and (unknown := grammar.UNKNOWN_PREDICATE.match(self.letters, at)):
            article, noun = (self.words[each].text for each in (at + 1, unknown.end() - 1))
            if article == noun or (article in ("a", "an") and not _GIVEN.search(noun)):
                said += self._unknown(unknown.end() - 1, unknown.end())
        if sized := grammar.SIZED.match(self.letters, at):
            word = self.words[sized.end() - 1]
            if word.size or sized.group()[0] == "z":
                size = word.size or (self._text(word.formulas[0]),)
                shape = next((item for _, item in said if item.quality in _SHAPES), None)
                is_matrix = len(size) > 1 or self.words[sized.start()].text == "of order"
                shape = shape or Attribute(Quality.MATRIX if is_matrix else Quality.VECTOR)
                said = [entry for entry in said if entry[1] is not shape] + [(word.at, replace(shape, size=size))]
                at = sized.end()
        if said and not part and (denial := grammar.DENIAL.match(self.letters, at)):
            said += self._described(*denial.span("phrase"), None)
            at = denial.end()
        while not part and (match := grammar.POSSESSION.match(self.letters, at)):
            has = self._described(*match.span("before" if match["before"] else "after"), None)
            if match["no"] or match["verb"] == "y":
                has = [(place, replace(item, negated=True)) for place, item in has]
            named = max(match.start("part"), match.start("whose"))
            said += _of_parts(self.words[named].qualities[0], has) if named >= 0 else has
            at = match.end()
            if self.letters.startswith("&c", at):  # "has mean zero and is independent of ..."
                at, more = self._said_after(at + 1, None)
                said += more
        return at, said

    def _described(self, start: int, stop: int, owner: int | None) -> list[tuple[int, Attribute]]:
        """The attributes in a phrase, each with its place in the sentence."""
        letters = self.letters[start:stop]
        size = next((word.size for word in self.words[start:stop] if word.size), ())
        of = self.words[owner].formulas[0] if owner is not None else None
        said = []
        for at, (letter, word) in enumerate(zip(letters, self.words[start:stop], strict=True)):
            is_head = at == len(letters) - 1
            if letter == "a" and letters[-1] == "p" and word.qualities[0] in (Quality.DIAGONAL, Quality.SQUARE):
                continue
            if letter in "am" or (letter in "np" and is_head):
                negated = letters[at - 1 : at] == "x"
                for quality in word.qualities:
                    sized, owned = quality in _SHAPES, is_head or quality in _OWNED
                    attribute = Attribute(quality, size if sized else (), of if owned else None, negated=negated)
                    said.append((word.at, attribute))
        if size and not any(item.size for _, item in said) and (letters[-1] in "Sa" or len(size) > 1):
            said.append((self.words[start].at, Attribute(Quality.MATRIX if len(size) > 1 else Quality.VECTOR, size)))
        if any(item.quality is Quality.MATRIX for _, item in said):
            said += self._unknown(start, stop)
        return [(at, _squared(item)) for at, item in said]

    def _unknown(self, start: int, stop: int) -> list[tuple[int, Attribute]]:
        """A word such as "nilpotent", which may give a property that is not understood."""
        words = (self.words[at] for at in range(start, stop) if self.letters[at] == "w")
        unknown = [word for word in words if len(word.text) > 3 and not _PLAIN.fullmatch(word.text)]
        return [(word.at, Attribute(Quality.OBSCURE)) for word in unknown[:1]]

    def _of_each(self, subjects: tuple[int, ...], said: list[tuple[int, Attribute]]) -> Iterator[Saying]:
        among = subjects if len(subjects) > 1 else ()
        sizes = self._respective_sizes(subjects) if among else {}
        for subject in subjects:
            for at, item in said:
                size = item.size and sizes.get(subject, item.size)
                yield Saying(subject, _squared(replace(item, among=among, size=size)), at)

    def _respective_sizes(self, subjects: tuple[int, ...]) -> dict[int, tuple[str, ...]]:
        """As in "U and V are m×m and n×n": a size for each subject, with only "and" or commas between them."""
        last = next((at for at, word in enumerate(self.words) if subjects[-1] in word.formulas), len(self.words))
        listed = _SIZES.match(self.letters, last + 1)
        sizes = [word.size for word in self.words[last : listed.end()] if word.size] if listed else []
        return dict(zip(subjects, sizes, strict=True)) if len(sizes) == len(subjects) else {}

    def _formulas(self, start: int, stop: int) -> tuple[int, ...]:
        return tuple(self.words[at].formulas[0] for at in range(start, stop) if self.letters[at] == "F")

    def _first_subject(self, start: int, end: int) -> int:
        """Where the subjects in a list start. "For any x, A is symmetric" has one; "let A, B be symmetric" has two."""
        verb = self.words[end].text if end < len(self.words) else ""
        if _SINGULAR.match(verb):
            return end - 1
        comma = self.letters.rfind(",F", start, end)
        if comma < 0 or "&" in self.letters[comma:end] or verb.startswith(("be", "are", "have")):
            return start
        apart = self.letters[start - 1 : start] == "d" or _RELATION.search(
            self._text(self.words[comma - 1].formulas[0])
        )
        return comma + 1 if apart else start

    def _size(self, text: str, formulas: tuple[int, ...]) -> tuple[str, ...]:
        if text == FORMULA:
            written = self._text(formulas[0])
            is_size = _TIMES.search(written) and self._may_be_a_size(formulas[0]) and not _NOT_A_SIZE.search(written)
            return _dimensions(written) if is_size else ()
        remaining = iter(formulas)
        numbers = re.findall(_NUMBER, re.sub(r"(?<=.) x (?=.)|(?<=\d)x", " ", text))
        return tuple(
            size
            for number in numbers
            for size in (
                _dimensions(self._text(next(remaining))) if number == FORMULA else [_NUMERALS.get(number, number)]
            )
        )

    def _text(self, index: int) -> str:
        block = self.blocks[index]
        return block.text.strip() if isinstance(block, Formula) else ""


@lru_cache(maxsize=4096)
def _words_in(text: str) -> list[tuple[int, int, int]]:
    """Where each starts and ends, and its row of the lexicon."""
    return [(*match.span(), (match.lastindex or 1) - 1) for match in _WORD.finditer(text)]


def _dimensions(written: str) -> tuple[str, ...]:
    if written.startswith("(") and written.endswith(")") and written.count("(") == 1:
        written = written[1:-1]
    return tuple(size.strip(" ,.-") for size in _TIMES.split(written))


def _squared(attribute: Attribute) -> Attribute:
    """A matrix of one size is square: "an n-dimensional identity matrix", "n 阶方阵"."""
    is_matrix = attribute.quality not in (Quality.VECTOR, Quality.ROW_VECTOR)
    return replace(attribute, size=attribute.size * 2) if is_matrix and len(attribute.size) == 1 else attribute


def _of_parts(part: Quality, said: list[tuple[int, Attribute]]) -> list[tuple[int, Attribute]]:
    return [
        (at, replace(item, quality=vocabulary.OF_PARTS[part, item.quality], of=None))
        for at, item in said
        if (part, item.quality) in vocabulary.OF_PARTS and (item.of is None or item.quality is Quality.ORTHONORMAL)
    ]
