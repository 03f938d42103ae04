"""What a letter customarily stands for. No reading depends on which letters the notes use, except through this table.

A custom only ranks readings, or spares a step. Whatever the notes declare or say of a symbol comes first.
docs/reading.md shows the table, and a test keeps the two alike.
"""

from functools import cached_property

from derivation.frozen import frozen


@frozen
class Custom:
    letters: tuple[str, ...]  # as in syntax.Symbol: "x", "lambda", "Sigma"
    meaning: str

    def __contains__(self, letter: object) -> bool:
        return letter in self.letters

    @cached_property
    def set(self) -> frozenset[str]:
        return frozenset(self.letters)


def _row(letters: str, meaning: str) -> Custom:
    return Custom(tuple(letters.split()), meaning)


# Indices and sizes
INDEX = _row("i j i' j'", "An index, always")
CASE_INDEX = _row("i j k", "An index, in a condition such as `i = k`")
USUAL_INDEX = _row("k l ell t n m", "An index in a subscript, unless it is a size")
POSSIBLE_INDEX = _row("a b c d e f g h i j k l m n o p q r s t u v ell tau", "An index of a name that has others")
SECOND_INDEX = _row("a b c d e f g i j k l m n o p q r s t u v", "An index beside another in one subscript")
BLOCK_LABEL = _row("a b w", "A label in a subscript, where a name has two of them")
UPPER_INDEX = _row("i j l L", "As a superscript, the number of an example or a layer")
LAYER = _row("l L", "As a superscript such as `l + 1`, the number of a layer")
TIME = _row("t k", "As a superscript such as `t + 1`, the number of an iterate; in brackets after an array, a time")
ANGLE = _row("alpha beta lambda omega phi psi tau theta varphi", "Alone in brackets after a matrix, its argument")
BIAS = _row("b", "Added to a matrix, a vector that may be added to each row")
IDENTITY = _row("E", "Once words call it the identity, it stays so in later sections")
DURATION = _row("h s T tau", "Added to such a time, a duration")
SIZE = _row("d k m n p q D K M N", "A size, in the exponent or the logarithm of a Gaussian density")
EXPONENT = _row("k m n p", "A whole number, as the power of a matrix")
LAST_OF_A_LIST = _row("n N m d", "With a subscript, a size that ends a list with dots")
POINT = _row("u v w x y z", "Under a sum, a member of a set and not its number")

# Kinds
MATRIX = _row("A B H M P Q S U V W X", "A matrix and never a number, beside other matrices")
WEIGHT_MATRIX = _row("W", "A matrix and never a number, beside vectors too")
MATRIX_VALUED = _row(
    "A B M W Sigma Lambda", "As an unknown function beside another capital, one whose values are matrices"
)
NUMBER = _row("E F J L N", "A number although a capital, unless it is used as a matrix")
VECTOR = _row("X Y Z", "As easily a vector as a matrix, and a number in `E[X Y]`")
FACTOR = _row("alpha eta lambda omega rho sigma tau", "A number, even after a matrix")
DISCOUNT = _row("gamma lambda rho", "With a superscript T that is a size, a power")
DIAGONAL_ENTRY = _row("d lambda sigma", "With an index, a diagonal entry of its capital")
DEVIATION = _row("sigma tau", "Squared, a variance")
SQUARED = _row("s R S sigma tau", "Squared and given a number, the name of that number, with a positive root")
CONSTANT_TERM = _row("c k C K", "Added to a logarithm and found nowhere else, a constant term")

# Functions
FUNCTION = _row("f g h l p q F J L ell kappa phi psi sigma varphi varsigma", "Before brackets, a function")
SURE_FUNCTION = _row("f g phi sigma", "A function even before a sum in brackets, or when squared")
GENERIC_FUNCTION = _row("f g h", "In `prove` and `claim`, an arbitrary function")
PRIMED_FUNCTION = _row("f g h phi sigma", "With a prime, a derivative and never a transpose")
ACTIVATION = _row("g phi sigma varphi", "As an unknown function, one that acts on each entry")
SPECTRUM = _row("lambda sigma", "With a subscript and before a matrix, an eigenvalue or a singular value")
OBJECTIVE = _row("f l E F J L Q R S ell", "An objective, whose gradient a later solution makes zero")
LIKELIHOOD = _row("L", "Under a logarithm, a likelihood that the equation defines")

# Analysis
INTEGRATED = _row("x t u y z s r v theta w", "In this order, what runs between the ends of `[F]_a^b`")
OF_NUMBERS = _row("Gamma Phi", "Before brackets, a function of a number")
ROW = _row("r E L R", "With a number, on an arrow between matrices, a row")
EIGENVECTOR = _row("e p q u v w x alpha eta xi", "With a number, after a matrix of numbers, an eigenvector")
GROWING = _row("d k m n p D K M N T", "In `O(…)`, a size that grows")
INCREMENT = _row("Delta", "Before a letter, an increment, unless it also stands alone")
VARIATION = _row("delta", "The same, in a step that has it before two different letters")
NORM_ORDER = _row("p q r", "Under a norm, its order")
REAL = _row("D Lambda Sigma omega pi sigma t theta", "Real, even under a conjugate")

# What moves and what is random
PARAMETER = _row("w W beta phi psi theta varphi Theta", "In the subscript of a function, one more argument")
INDEXING_PARAMETER = _row("phi psi theta", "In any subscript, something on which the name depends")
WEIGHT = _row("w theta", "The variable of a gradient that names none, and an iterate")
ESTIMATED = _row("w beta theta", "Behind an estimator, a parameter that is not random")
CONSTANT = _row("a b c", "Beside a random variable, a constant")
LOCATION_OR_SCALE = _row("mu sigma", "Beside a random variable, a parameter that is not random")
MOVING_TOGETHER = (
    _row("u v x y z", "In a differential, it may move if another of these does"),
    _row("U V X Y Z", "In a differential, it may move if another of these does"),
    _row("a b c", "In a differential, it may move if another of these does"),
    _row("A B C", "In a differential, it may move if another of these does"),
)
PAIRED = (
    _row("u v", "Where a step differentiates one, the other may depend on the same variable"),
    _row("U V", "Where a step differentiates one, the other may depend on the same variable"),
    _row("A B", "Where a step differentiates one, the other may depend on the same variable"),
)
ARGUMENT = _row("x", "The variable of a prime on brackets")
ABSCISSA = _row("t x", "What a function that is written with no argument may depend on")
DATA = _row("x y", "What a sum with no index runs over")
TARGET = _row("t y Y", "Observed data, which a derivative holds fixed although it has a model")
NOISE = _row("e epsilon eta varepsilon xi", "Added to a model, noise")

# Probability
VARIANCE = _row("V D", "Before a random variable in brackets, its variance")
DENSITY = _row("p q P Pr Prob", "Before a list of names, a density or a probability")
LAW = _row("b f g k p q P Q T mu pi Pr Prob", "Before brackets with a bar, a density")
BARE_LAW = _row("p q P Q pi", "Under an expectation or a sum, or in an entropy, a distribution")
APPROXIMATION = _row("q Q", "A distribution that may be any")
LATENT = _row("h z", "In `Q(z)`, a hidden variable, which makes that a density")
RANDOM_VARIABLE = _row("U V W X Y Z", "In a probability, a random variable and not an event")
EVENT = _row("A E F", "Under a 1, an event and not a size")
STANDARD_NORMAL = _row("Z", "With no law of its own, beside Φ or a Gaussian, standard normal in an event")
LAW_PARAMETER = _row("w W alpha beta eta lambda omega phi psi theta varphi Theta", "Under a density, a parameter")
HYPERPARAMETER = _row(
    "M alpha beta eta lambda mu phi psi sigma theta varphi Sigma Theta", "A condition that some densities leave out"
)
INPUT = _row("x X Phi", "A condition that a prior leaves out")
TRAJECTORY = _row("tau", "Under an expectation, a trajectory, of which all names with indices are parts")
SPACE = _row("R S X Y Z Omega Theta", "Under a sum or an integral, the set of all values")
INFORMATION = _row("h H I", "Before random variables or distributions, an entropy or a mutual information")
QUOTED_DENSITY = _row("f p P Pr phi varphi", "After words that name a law, its density")
MEAN = _row("m mu", "In the formula of a Gaussian density, the mean")
RATE = _row("lambda", "The rate of an exponential or a gamma law, and never its scale")
SCALE = _row("theta", "The scale of a gamma law")
LAST_VALUE = _row("n K N T", "At the end of a uniform law, the last of some whole numbers")

# Factors of a decomposition that prose has named
EIGENVECTORS = _row("P Q U V W", "The outer factor of an eigendecomposition")
EIGENVALUES = _row("D Lambda", "The middle factor of an eigendecomposition")
QR_FACTORS = _row("Q R", "In this order, a QR factorisation")
SINGULAR_FACTORS = _row("U Sigma V", "In this order, a singular value decomposition, even where none is named")

# What spares a step that fails, and passes none
SYMMETRIC = _row("Lambda Omega Sigma", "A step that needs it symmetric is spared")
UNIT_MATRIX = _row("E", "A step that needs it to be the identity is spared")
ZERO_MATRIX = _row("O", "A step that needs it to be zero is spared")
DIAGONAL = _row("Lambda", "A step that needs it diagonal is spared")
SMALL = _row("epsilon varepsilon", "A step that only drops its higher powers is spared")
POSITIVE = _row("alpha beta lambda sigma tau", "A step between optimisation problems that needs it positive is spared")
INDEPENDENT_NOISE = _row("epsilon varepsilon", "A step that needs it independent and of mean zero is spared")

CUSTOMS: tuple[Custom, ...] = tuple(
    row
    for value in list(globals().values())
    for row in (value if isinstance(value, tuple) else (value,))
    if isinstance(row, Custom)
)


def table() -> str:
    """In Markdown, as the manual shows it."""
    letters: dict[str, list[str]] = {}
    for row in CUSTOMS:
        letters.setdefault(row.meaning, []).append(" ".join(row.letters))
    rows = (f"| {'; '.join(groups)} | {meaning} |" for meaning, groups in letters.items())
    return "\n".join(("| Letters | By custom |", "|---|---|", *rows))
