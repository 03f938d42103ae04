"""The guesses that a reading rests on, in words for the report."""

from collections.abc import Iterator

from derivation.meaning.choices import Question
from derivation.meaning.context import Reader
from derivation.meaning.names import Name

_KINDS = {
    "scalar": ("a number", "numbers"),
    "column": ("a vector", "vectors"),
    "row": ("a row", "rows"),
    "matrix": ("a matrix", "matrices"),
}
_VALUES = {
    "scalar": "whose values are numbers",
    "column": "whose values are vectors",
    "matrix": "whose values are matrices",
    "entrywise": "of each entry",
}
_ANSWERS = {
    ("differentiated", "one"): "a derivative is read as acting on the first factor after it alone",
    ("reach", "all"): "an operator is read as reaching to the end of its side",
    ("argument", "one"): "a function without brackets is read as acting on one factor",
    ("power after a function", "inside"): "a power after a function's brackets is read as part of its argument",
    ("denominator", "short"): "a slash is read as dividing by the next factor alone",
    ("denominator", "long"): "a slash is read as dividing by all the factors after it",
    ("Jacobian", "columns"): "a Jacobian is read as having a column for each output",
    ("sigma", "sigmoid"): r"\sigma is read as the sigmoid",
    ("I", "ones"): "I is read as a vector of ones",
    ("two columns", "dot"): "two vectors side by side are read as a dot product",
    ("two columns", "entrywise"): "two vectors side by side are read as a product of entries",
    ("sign between vectors", "entrywise"): "a product of two vectors is read entry by entry",
    ("sign between matrices", "entrywise"): "a product of two matrices is read entry by entry",
    ("power of a vector", "length"): "the square of a vector is read as its squared length",
    ("power of a vector", "entrywise"): "a power of a vector is read entry by entry",
    ("power", "entrywise"): "a power of a matrix is read entry by entry",
    ("root", "entrywise"): "a root of a matrix is read entry by entry",
    ("scalar in each entry", "spread"): "a number beside a vector is read as standing in each entry",
    ("matrix norm", "F"): "the norm of a matrix is read as the Frobenius norm",
    ("bars", "abs"): "bars round an array are read as the size of each entry",
    ("spread", "deviation"): r"the \sigma of a Gaussian is read as its standard deviation",
    ("constant term", "constant"): "a letter that stands alone is read as a constant term",
    ("old declarations", "dropped"): "a shape that was declared further back is read as having lapsed",
    ("old definitions", "dropped"): "a definition from further back is read as having lapsed",
    ("e^A", "entrywise"): "e^A is read entry by entry, and not as the matrix exponential",
}


def guesses(reader: Reader) -> Iterator[str]:
    answers, written = reader.progress.chooser.answers, reader.progress.written
    kinds = {name: answers.get(Question("kind", name)) for name in sorted(written)}
    groups = {kind: [name.latex for name in kinds if kinds[name] == kind] for kind in _KINDS}
    if any(names for kind, names in groups.items() if kind != "scalar") or any(map(_is_capital_number, kinds.items())):
        parts = (f"{', '.join(names)} as {_KINDS[kind][len(names) > 1]}" for kind, names in groups.items() if names)
        yield f"with no declaration, it reads {'; '.join(parts)}"
    for question, answer in answers.items():
        if question.topic == "value of" and isinstance(question.subject, tuple):
            yield f"{question.subject[0].latex} is read as an unknown function {_VALUES[answer]}"
        elif phrase := _ANSWERS.get((question.topic, answer)):
            yield phrase


def _is_capital_number(guess: tuple[Name, str | None]) -> bool:
    return guess[0].is_capital and guess[1] == "scalar"
