"""The one table of weights. Each is a rough log of odds; docs/rules.md says how they are set from counts.

An explanation scores its rule's BASE, plus the weight of each sign that holds. The margin is the best accusing score,
with the signs of ASSERTION, less the best excusing score.
"""

from collections.abc import Mapping

from derivation.rules.catalogue import Rule

FINDING = 2.0  # the least margin of a finding
LATE_FINDING = 3.5  # of a repair that leans on the notes before it, where many of their steps are unread
LONG_NOTES_SLIP = 4.0  # of a slip in long notes: among its many edits, one mends many a misread step
WARNING = 1.5
SHORT_SLIP_WARNING = 3.0  # in a chapter
EARLY_WARNING = 0.5  # where the symbols are all new, so that little can have been said of them and not read
PLAIN_WARNING = -1.5  # where, besides, the notes are a short passage and nothing in the step is in doubt
MENDED_ON_A_PAGE = 4.5  # for a warning alone, in place of the scores of a small edit and of a weak excuse

BASE = "always"

ASSERTION = {
    "it is inline": -2.0,
    "it is a link of a chain": 0.0,
    "the link before it passed": 0.0,
    "the chain holds without its right side": 2.5,
    "an arrow leads to it": 0.5,
    "a word calls it a fact": 0.5,
    "a word calls it a consequence": 0.5,
    "it is put as a solution": 1.0,
    "words say that it makes a known derivative zero": 6.0,
    "it solves a recent definition for one of its symbols": 4.0,
    "it solves the equation just before it, in all the same symbols": 3.5,
    "it is an inequality": -1.0,
    "it stands alone, and its sides differ in one sign only": -12.0,
    "it has no unknown": 1.0,
    "its numbers are all given in this passage": 2.0,
    "its sides have the same unknowns": 1.5,
    "neither side is a name or a number": 1.0,
    "it works out a derivative": 2.5,
    "it holds fixed what the notes have just made vary": 2.5,
    "it takes for additive a function that the notes call nonlinear": 2.5,
    "it works out a moment": 2.0,
    "it is a law of probability": 3.5,
    "it works out a sum, an integral or a matrix function": 1.0,
    "it opens brackets": 1.0,
    "it rewrites a formula of numbers that nothing constrains": 3.5,
    "it works out the optimum of a formula": 3.0,
    "it compares two optima": 4.0,
    "one is a minimum and one a maximum, over the same variable": 3.5,
    "it evaluates definitions that were just given": 1.0,
    "its unknowns were all declared nearby": 1.5,
    "a symbol of it is called arbitrary": 1.0,
    "its symbols are all new": 2.5,
    "a symbol of it stands in an undecided step": -1.0,
}

WEIGHTS: Mapping[Rule, Mapping[str, float]] = {
    Rule.TYPO: {
        BASE: 2.0,
        "it has 6 symbols or more": 2.5,
        "it has 12 symbols or more": 1.0,
        "an unknown stands on one side only": -1.0,
        "it needs a definition from far back": -1.0,
        "something that it rests on was left out": -1.0,
        "the edit is of an index": -3.0,
        "the edit makes it an identity": 1.5,
        "it rearranges an earlier equation": 1.5,
        "the edit makes or removes a zero among unknowns": -3.0,
        "it gives an unknown a number": -1.5,
        "the edit is a rare one": -3.0,
        "the edit is of the left side": 0.0,
    },
    Rule.SLIP: {
        BASE: 1.0,
        "it has 6 symbols or more": 1.0,
        "it has 12 symbols or more": 0.5,
        "an unknown stands on one side only": 0.0,
        "it needs a definition from far back": -3.0,
        "something that it rests on was left out": -1.5,
        "the edit is of the left side": -0.5,
        "the edit only widens an inequality": -3.5,
        "the edit is a rare one": -1.0,
        "the edit drops or adds a symbol or a term": -4.5,
        "the edit drops or adds a function": -2.0,
        "the edit reorders what may be numbers": -4.0,
        "the edit repeats a symbol": -1.0,
        "the edit replaces a stray letter": 0.0,
        "the edit scales a number, as some factor always can": 0.0,
        "the edit cancels the only unknown": -5.0,
    },
    Rule.MISSING_ASSUMPTION: {BASE: -2.5, "its symbols are all new": 2.0, "the prose says much of a symbol": -3.0},
    Rule.FALSE_IDENTITY: {
        BASE: -4.5,
        "it is plain arithmetic": 0.5,
        "it is about a density or a law": -3.5,
        "the laws that the notes give determine it": 2.0,
        "it is about numbers alone": 1.5,
        "a factor may be a function": -2.0,
        "it uses no definition": 0.5,
        "something that it rests on was left out": -2.0,
        "the prose says much of a symbol": -1.0,
    },
    Rule.SHAPE_CLASH: {
        BASE: 0.0,
        "a small edit makes it pass": 2.0,
        "the edit drops or adds a factor": 0.0,
        "it is inline": -0.5,
        "it is a definition or an assumption": -1.0,
        "the link before it passed": 1.0,
        "the clash is inside one side": 2.5,
        "nothing in it is written or declared as an array": -3.0,
        "it adds a number to an array": 0.0,
        "it would fit if two sizes were equal": 0.0,
        "each side fits together, and no edit makes them agree": 0.0,
        "a part that clashes may be no array": 0.0,
        "it is given or has two bold letters, with no declared shape": 0.0,
        "a part that clashes has a prime, or is added to its transpose": 0.0,
        "it fits by itself": 0.0,
        "the clashing symbols were declared nearby": 1.5,
        "one was declared in the same formula": 2.5,
        "a clashing symbol was declared far back": -0.5,
        "its symbols are all new": 1.5,
    },
    Rule.NOT_ASSERTED: {BASE: 20.0},
    Rule.APPROXIMATION: {BASE: 4.0, "it only drops the higher powers of a small number": 16.0},
    Rule.LAPSED_ASSUMPTION: {BASE: 20.0},
    Rule.NEW_DEFINITION: {
        BASE: 1.5,
        "nothing defines or constrains the name": 2.0,
        "a word calls it a definition": 2.0,
        "it stands in an if clause": 2.0,
        "it gives a function a formula, from which an arrow leads": 8.0,
        "the name was defined in another section": 1.0,
        "the name was defined some paragraphs back": 0.5,
        "the name is that of an estimate or an optimum": 1.5,
        "one line of words lists it beside the old definition": 2.0,
        "since the old definition, words have supposed something that was not read": 5.0,
        "it stands alone": 0.5,
        "words lead on from the old definition, and none calls this a consequence": 1.5,
        "the right side is a number": 3.0,
        "the right side has no unknown": 1.0,
        "an unknown stands on one side only": 1.5,
    },
    Rule.CONDITION: {
        BASE: -0.5,
        "a word calls it a condition": 4.0,
        "a word calls it an assumption": 3.0,
        "it rearranges its symbols, and is what the notes suppose": 5.0,
        "it stands in an if clause": 3.0,
        "it states an independence": 8.0,
        "it is an inequality": 0.0,
        "a side has no unknown": 1.5,
        "it is as short as a usual property": 1.0,
        "its sides are names or numbers": 3.0,
        "it is a recurrence of a sequence that has no definition": 4.0,
        "it is one more row of a system": 4.0,
        "it opens a chain of short products": 4.0,
        "each unknown is constrained already": -1.0,
        "an unknown stands on one side only": 1.0,
    },
    Rule.NOT_UNDERSTOOD: {
        BASE: 0.5,
        "something in it is unknown": 0.5,
        "its notation is in doubt": 0.5,
        "the notes suggest another meaning for a part": 4.0,
        "a recent assumption could not be used": 2.0,
        "it gives a formula where a dependence is only named": 3.5,
        "it has a moment, and a word such as independent was not read": 1.5,
        "a description of a symbol was not read": 0.0,
        "that is all that was said of it": 2.5,
        "an unknown stands on one side only": 1.0,
        "several do": 0.5,
        "it holds a sum or a moment": 1.0,
        "under a moment, a letter may stand for any member of its family": 6.0,
        "it may put in a number for a size": 6.0,
        "it leaves off the limit that its chain began with": 15.0,
        "it gives numbers for a sum of unknown probabilities": 15.0,
        "beside bold vectors, a plain letter is guessed to be one": 5.0,
        "it lays out a matrix": 0.0,
        "its shapes fit only under an unlikely reading": 1.5,
        "it is inline, and words follow the definition that it uses": 3.0,
        "it uses a definition from far back": 1.0,
        "it works out a derivative that is zero as read": 4.0,
    },
    Rule.REUSED_LETTER: {
        BASE: 0.0,
        "the clash lies in a definition that it uses": 8.0,
        "it gives a matrix by a typical entry": 8.0,
        "it gives a rectangular matrix by its diagonal": 8.0,
        "it gives a name a matrix of numbers": 8.0,
        "it may list several matrices, with nothing between them": 8.0,
        "its left side stands for two things": 8.0,
        "it introduces a notation": 8.0,
        "a word or a function in it may be an operator": 8.0,
        "an O may stand for zeros of several shapes": 8.0,
        "the notes make all vectors rows": 8.0,
        "it fits once guesses are forgotten": 8.0,
    },
    Rule.ROUNDING: {BASE: 20.0},
    Rule.CUSTOM: {BASE: 20.0},
    Rule.UNSAID_INDEPENDENCE: {BASE: 20.0},
    Rule.LOOSE_REASON: {BASE: 20.0},
    Rule.RIVAL_READING: {
        BASE: 9.0,
        "its unknowns were all declared nearby": -4.0,
        "the rival is another convention for a sign or a named law": 20.0,
        "the rival takes a matrix for a number": -3.0,
        "the rival holds fixed what was just defined": -5.0,
        "its symbols are all new": -2.0,
    },
}

# In a chapter, an accusation with one of these signs is more often a misreading than a mistake, whatever its margin.
INCONCLUSIVE: Mapping[Rule, tuple[str, ...]] = {
    Rule.TYPO: ("the edit is a rare one", "the edit is of an index"),
    Rule.SLIP: (
        "the edit is a rare one",
        "the edit drops or adds a symbol or a term",
        "the edit repeats a symbol",
        "the edit scales a number, as some factor always can",
    ),
    Rule.SHAPE_CLASH: (
        "the edit drops or adds a factor",
        "it adds a number to an array",
        "it would fit if two sizes were equal",
        "each side fits together, and no edit makes them agree",
        "a part that clashes may be no array",
        "it is given or has two bold letters, with no declared shape",
        "a part that clashes has a prime, or is added to its transpose",
        "it fits by itself",
    ),
}


def score(rule: Rule, evidence: Mapping[str, object]) -> float:
    return WEIGHTS[rule][BASE] + _total(WEIGHTS[rule], evidence)


def of_assertion(evidence: Mapping[str, object]) -> float:
    return _total(ASSERTION, evidence)


def ceiling(rule: Rule, known: Mapping[str, object]) -> float:
    """The most that the rule can score, given the signs that are `known` before it searches."""
    return sum(weight for sign, weight in WEIGHTS[rule].items() if sign == BASE or known.get(sign, weight > 0))


def _total(table: Mapping[str, float], evidence: Mapping[str, object]) -> float:
    return sum(table[sign] * bool(holds) for sign, holds in evidence.items())
