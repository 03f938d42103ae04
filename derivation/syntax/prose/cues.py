"""What the words round a formula say about it. A cue is evidence, never a verdict."""

from enum import StrEnum

from derivation.frozen import frozen

ZERO = -1  # in place of the index of a block, the number that a sentence has as a word


class Role(StrEnum):
    DEFINITION = "definition"  # let, define, denote, where
    ASSUMPTION = "assumption"  # assume, suppose, if, since
    CONDITION = "condition"  # set to zero, satisfies, such that
    CONSTRAINT = "constraint"  # subject to
    UPDATE = "update"  # update rule, iterate
    CONSEQUENCE = "consequence"  # hence, solving, we get
    CLAIM = "claim"  # identity, we have, note that, equals
    APPROXIMATION = "approximation"
    NEGATED = "negated"  # in general false, it is not true that
    EXAMPLE = "example"


class Quality(StrEnum):
    SCALAR = "scalar"
    VECTOR = "vector"
    ROW_VECTOR = "row vector"
    MATRIX = "matrix"
    SQUARE = "square"
    SYMMETRIC = "symmetric"
    SKEW = "skew"
    DIAGONAL = "diagonal"
    TRIANGULAR = "triangular"
    UPPER_TRIANGULAR = "upper triangular"
    LOWER_TRIANGULAR = "lower triangular"
    POSITIVE_DIAGONAL = "positive on its diagonal"
    ORTHOGONAL = "orthogonal"  # an orthogonal matrix; of vectors, orthogonal to each other or to `of`
    ORTHONORMAL = "orthonormal"  # a family or a basis; of a matrix, at least its columns
    ORTHONORMAL_COLUMNS = "orthonormal columns"
    ORTHONORMAL_ROWS = "orthonormal rows"
    ORTHOGONAL_COLUMNS = "orthogonal columns"
    BASIS = "basis"
    DEFINITE = "positive definite"
    SEMIDEFINITE = "positive semidefinite"
    NEGATIVE_DEFINITE = "negative definite"
    NEGATIVE_SEMIDEFINITE = "negative semidefinite"
    INVERTIBLE = "invertible"
    SINGULAR = "singular"
    COMPLEX = "complex"
    FULL_RANK = "full rank"
    FULL_COLUMN_RANK = "full column rank"
    FULL_ROW_RANK = "full row rank"
    SUMS_TO_ONE = "sums to one"
    ROWS_SUM_TO_ONE = "rows sum to one"
    COLUMNS_SUM_TO_ONE = "columns sum to one"
    IDEMPOTENT = "idempotent"
    COMMUTING = "commuting"
    PROJECTION = "projection"  # often said of a tall matrix that is not idempotent
    HAT = "hat matrix"
    CENTRED = "centred"
    UNIT = "unit"
    POSITIVE = "positive"
    NEGATIVE = "negative"
    NONNEGATIVE = "nonnegative"
    NONZERO = "nonzero"
    ONE_HOT = "one-hot"
    DISTRIBUTED = "distributed"  # by a named law, whose parameters are the formulas in `among`
    LISTED = "listed"  # by its values and then their probabilities, which are the formulas in `among`, or else `size`
    RANDOM = "random"
    GAUSSIAN = "Gaussian"
    ZERO_MEAN = "zero-mean"
    INDEPENDENT = "independent"
    SAME_MEAN = "with a common mean"
    SAME_COVARIANCE = "with a common covariance"
    UNCORRELATED = "uncorrelated"
    CONSTANT = "constant"
    MEAN = "mean"
    COVARIANCE = "covariance"
    WITH_MEAN = "with mean"  # `of` or `value` is the mean
    WITH_COVARIANCE = "with covariance"
    WITH_DETERMINANT = "with determinant"
    WITH_TRACE = "with trace"
    IDENTITY = "identity"
    ONES = "ones"
    EIGENVECTOR = "eigenvector"
    EIGENVALUE = "eigenvalue"
    SVD = "singular value decomposition"
    TRUNCATED = "truncated"  # of a decomposition, whose factors are then not square
    SPECTRAL = "spectral decomposition"
    QR = "QR factorisation"
    FULL = "full"  # of a QR factorisation, whose R is then not square
    CHOLESKY = "Cholesky factorisation"
    COLUMN = "column"  # the subject is a column of `of`, or lists its columns
    ROW = "row"
    BY_COLUMNS = "laid out by columns"  # the x_i are the columns of the subject X
    BY_ROWS = "laid out by rows"
    STACKED = "stacked"  # the formulas in `among` are the columns of `of`
    ENTRY = "entry"
    SIGMOID = "sigmoid"
    SOFTMAX = "softmax"
    ELEMENTWISE = "elementwise"
    FUNCTION = "function"
    EXCLUSIVE = "mutually exclusive"
    CONTAINED = "contained"  # an event, in the event `of`
    BINARY = "zero or one"
    SIGN = "plus or minus one"
    DENSITY = "density"
    NONLINEAR = "nonlinear"
    FIXED = "held fixed"  # under derivatives and expectations, even where it has a definition
    NORMALISING = "normalising"
    DEPENDENT = "dependent"  # on `of`, or on something that is not named
    DESCRIBED = "described"  # in free words, which may say that it depends on others or is random
    RECTANGULAR = "rectangular"  # tall, wide, or with a row for each example
    WIDE = "wide"
    TABLE = "data matrix"  # seldom square
    DEFINED = "defined"  # as the expression `of`: "let r be the residual y - X w"
    OBJECTIVE = "objective"  # "we minimise ..."
    ARBITRARY = "arbitrary"  # any real number, any function
    GENERAL = "general"  # it was brought in anew, as by "for any matrix A"
    OBSCURE = "not understood"  # something is said of it that has no other quality here


class Convention(StrEnum):
    FROBENIUS = "Frobenius"
    ROW_GRADIENTS = "row gradients"
    COLUMN_GRADIENTS = "column gradients"
    MATRIX_EXPONENTIAL = "matrix exponential"
    BROADCASTING = "broadcasting"
    SUMMATION = "summation"  # over repeated indices
    BITS = "bits"  # some logarithms may be to base 2
    BASE_TWO = "base 2"  # all are
    RATES = "rates"  # the number of an exponential law is its rate
    DEVIATIONS = "deviations"  # that of a Gaussian may be its standard deviation
    TRIALS = "trials"  # a geometric law counts them, and not the failures
    MODULAR = "modular"  # whole numbers may be reduced, or written in another base
    WHOLE_RESULTS = "whole results"  # a quotient may be rounded to a whole number
    LIMIT_LAWS = "limit laws"  # a probability may be approximated under another law


class Topic(StrEnum):
    """What the words near a formula speak of, where that tells what its notation means."""

    VECTORS = "vectors"
    CROSS_PRODUCT = "a cross product"
    COMPOSITION = "a composition"
    CONVOLUTION = "a convolution"
    MATRIX_FUNCTION = "a function of a whole matrix"
    SPECTRAL_NORM = "the spectral norm"
    FROBENIUS_NORM = "the Frobenius norm"
    OTHER_NORM = "another norm"
    TOTAL_DERIVATIVE = "a total derivative"
    COMPLEX_NUMBERS = "complex numbers"
    COMPLEX_ENTRIES = "complex values"
    RECTANGLES = "matrices that are not square"
    CONSTRAINT = "a constraint"
    SETS = "sets"
    ADJUGATE = "the adjugate"
    OTHER_INNER_PRODUCT = "another inner product"
    NONCOMMUTING = "things that need not commute"
    FLOATING_POINT = "floating-point arithmetic"
    FINITE_FIELD = "a finite field"
    UNDERDETERMINED = "more unknowns than equations"
    DEGREES = "angles in degrees"
    BASE_TWO = "logarithms to base 2"
    BASE_TEN = "logarithms to base 10"
    INTEGER_PART = "an integer part"
    FRACTIONAL_PART = "a fractional part"
    PRECISION = "a precision as the last argument of a Gaussian"
    DEVIATION = "a standard deviation as the last argument of a Gaussian"
    SCALE = "the mean as the parameter of an exponential law"
    FAILURES = "a geometric law that counts failures"
    RANGE = "the range of an index"
    DISTINCT = "distinct indices"
    ROW_MAJOR = "listing a matrix row by row"
    ROW_VECTORS = "vectors that are all rows"
    SOFTMAX_OF_ROWS = "the softmax of each row"
    DENOMINATOR_LAYOUT = "the denominator layout"
    NUMERATOR_LAYOUT = "the numerator layout"
    OTHER_SIGMA = "another σ"
    OTHER_E = "another e"
    OTHER_PI = "another π"
    OTHER_I = "another I"
    OTHER_BASIS = "other vectors e"
    OTHER_DELTA = "another δ"
    OTHER_FIT = "a fit other than ordinary least squares"
    OTHER_MEAN = "another average"
    OTHER_BARS = "another meaning of single bars"
    OTHER_BRACKETS = "another meaning of square brackets"
    OTHER_STAR = "another meaning of a star"
    OTHER_ARITHMETIC = "another meaning of a plus sign"


class Introduction(StrEnum):
    PARTICULAR = "particular"  # let A be a matrix
    GENERAL = "general"  # for any matrix A
    INSTEAD = "instead"  # now let A be invertible
    OTHER = "other"  # any other choice of c
    ONLY = "only"  # if A is merely invertible


class Reach(StrEnum):
    """Which of the assumptions that prose has made."""

    ALL = "all"
    RECENT = "recent"
    LATEST = "latest"
    CONDITIONS = "conditions"  # the equations of this paragraph and the last
    SUPPOSED = "supposed"  # under an "if", or for one case
    TEMPORARY = "temporary"  # as SUPPOSED, where no word ends it but the sentences do not go on from it
    LAST_SECTION = "last section"


@frozen
class Ending:
    reach: Reach
    qualities: tuple[Quality, ...] = ()  # where it ends only these, and those that imply them
    surely: bool = False  # otherwise the author may still mean them
    spared: tuple[Quality, ...] = ()  # since the words go on to speak of them


class Supposition(StrEnum):
    MADE = "made"  # suppose that
    TO_BE_REFUTED = "to be refuted"  # suppose, for contradiction, that
    REFUTED = "refuted"  # a contradiction


@frozen
class Attribute:
    """Something said of a formula. Other formulas are named by their index among the blocks."""

    quality: Quality
    size: tuple[str, ...] = ()  # in LaTeX: ("n", "d") for a matrix, ("n",) for a vector
    of: int | None = None  # an eigenvector of, a column of, independent of, orthogonal to
    among: tuple[int, ...] = ()  # all the subjects, where it is said of a list: "u and v are orthogonal"
    negated: bool = False  # "is not symmetric", "need not be"
    hedged: bool = False  # "if A is symmetric": it holds for this sentence, perhaps no further
    is_certain: bool = True  # otherwise the words only suggest it, as "h is the output for x" does a dependence
    value: str = ""  # in LaTeX, where no formula is all of `of`
    law: str = ""  # the key of a named law, or in LaTeX a whole law or the support of a density


@frozen
class LooseWord:
    """A word such as "uncorrelated" that is said of no formula."""

    text: str
    meaning: str  # a pattern for the words of each assumption that it may stand for


@frozen
class Cues:
    """The cues for one block.

    Of Prose, `attributes` are those said of no formula ("the data are centred"), or by a pronoun of those in `among`.
    """

    roles: tuple[Role, ...] = ()  # of a Formula: the nearest cue first, each once
    attributes: tuple[Attribute, ...] = ()
    conventions: tuple[Convention, ...] = ()  # of Prose or a Heading
    topics: frozenset[Topic] = frozenset()  # of a Formula
    hedged: bool = False  # the Formula stands in an "if" or "when" clause
    is_example: bool = False  # it follows words such as "for example" or "initialise"
    is_equivalent: bool = False  # to the formula before it, as after "if and only if"
    is_temporary: bool = False  # its sentence speaks of one setting, or of the past
    introduction: Introduction | None = None  # the words bring in the Formula's symbols as if they were new
    is_qualified: bool = False  # words that were not understood follow the Formula: "$u$ lies on the sphere"
    endings: tuple[Ending, ...] = ()  # of Prose, or of the Formula straight under a heading
    supposition: Supposition | None = None  # of Prose
    is_connecting: bool = False  # of Prose: it says no more than "then" or "its determinant is"
    starts_task: bool = False  # of Prose: "Problem 2."
    loose_reason: str | None = None  # a word such as "symmetry" before the Formula, which is said of no formula
    loose_words: tuple[LooseWord, ...] = ()  # such words in the last few sentences
    follows_unread_words: bool = False  # the sentence before has such a word, or supposes something in free words
    is_mentioned: bool = False  # it is named and not assumed, as after "unless" or "either"
    is_questioned: bool = False  # the author does not vouch for the Formula, as in a quiz
    varies: bool = False  # the Formula is what an expression is seen as a function of
    quantities: frozenset[str] = frozenset()  # such as "median", which the words before the Formula name
    quantity: str | None = None  # the one of them that the Formula is plainly said to give
    data: tuple[str, ...] = ()  # of Prose: the numbers that it lists
    is_changed: bool = False  # words such as "after" or "the other" may have given its symbols other values or laws
    is_size: bool = False  # the Formula only gives a size, as in "an $n \times d$ matrix"
