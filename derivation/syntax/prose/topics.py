r"""Words that say what notation means and name no symbol: "for the spectral norm", "by implicit differentiation".

The patterns see inline formulas too, between dollar signs and without spaces, as in "let $\|\cdot\|$ be any norm".
"""

import re
from collections.abc import Iterator, Sequence

from derivation.syntax.notes.document import Block, Formula, Heading
from derivation.syntax.prose.cues import Topic
from derivation.syntax.prose.sentences import FORMULA, Sentence, any_of, by_text

_NOT_EUCLIDEAN = r"(?:\$?(?:\\ell|[lL])?[_^]?\{?(?:1|p|\\infty)\}?\$?|one|max(?:imum)?|infinity|sup|manhattan)"
_ANY = r"(?:any|every|all|(?:an )?arbitrary|(?:a )?general)"
_MEANS = r"\$ ?(?:(?:always|here|will|shall|now) |一律|均|都)*(?:denotes?|means?|stands for|表示) ?"  # after a formula
_IS = rf"(?:{_MEANS}|\$ ?(?:(?:always|here|will|now) )*(?:be|is|[是为]) ?)"
_BARS = r"\\(?:\||[lr]?Vert)"
_PARAMETER = r"(?:second (?:argument|parameter|slot|number)|paramet(?:e?ri[sz](?:e|ed|ation))|第二个参数)"
_NAMED_PRECISION = r"N\}?\([^,$]+,(\\?[A-Za-z]+)\)\$.{0,90}precision\W{0,3}\$\1\$"  # N(m, t) has precision t
_IN_THE_CLAUSE = r"[^,，$]{0,30}?"


def _called_otherwise(letter: str, usual: str) -> str:
    """As in "let e be the error", unless one of the usual words follows."""
    return rf"\${letter}{_IS}(?:the |an? |(?=[\u4e00-\u9fff]))(?![^,，]{{0,60}}(?:{usual}))\w+"


def _sign_defined(dotted: str, lettered: str, usual: str) -> str:
    """As in "‖·‖ is the sum of the entries" and "write ‖A‖ for the largest entry", unless a usual word follows."""
    is_defined = rf"\${dotted}{_IS}|\${lettered}{_MEANS}|(?:writ(?:e|ing)|use) \$(?:{dotted}|{lettered})\$ (?:for|to)"
    return rf"(?:{is_defined})(?![^,，]{{0,60}}(?:{usual}))[ \w]+"


# Each speaks for its own sentence and the next or, in a heading, for the section.
_PASSING = {
    r"(?:weighted|geometric|harmonic|trimmed|moving|running|exponential|quadratic) (?:mean|average|centroid)"
    r"|with weights|加权平?均|几何平均|调和平均": Topic.OTHER_MEAN,
    r"cross[- ]products?|叉[积乘]|向量积": Topic.CROSS_PRODUCT,
    rf"for (?:{_ANY} )?(?:two |three |random )?vectors(?=,| in | \$)"
    r"|(?:dot|scalar) products?|点[积乘]|数量积": Topic.VECTORS,
    rf"(?:for|over) (?:{_ANY} |the )?complex (?:numbers|vectors|matrices|field)(?=,)|in \$\\mathbb\{{C\}}"
    r"|over \$\\mathbb\{?C\}?\$|entries (?:[a-z]+ ){1,4}complex|phasors?"
    r"|(?<!more )(?<!very )(?<!less )(?<!too )(?<!most )(?<!or )complex (?!model|problem|function"
    r"|system|than|and |to )[a-z]+"
    r"|possibly complex|complex-valued|purely imaginary|roots? of unity|复数域|酉空间|纯虚数": Topic.COMPLEX_ENTRIES,
    r"for (?:non-?square|rectangular) matrices": Topic.RECTANGLES,
    r"over (?:all |the )?(?:unit vectors|integers|unit (?:sphere|ball)|simplex)": Topic.CONSTRAINT,
    rf"for (?:{_ANY} )?(?:two )?(?:sets|events|subspaces)(?=,| \$)|对于?(?:任意)?(?:事件|集合|子空间)": Topic.SETS,
    r"composition|composite|linear (?:map|transformation)s|复合|线性(?:变换|映射)": Topic.COMPOSITION,
    r"convolutions?|卷积": Topic.CONVOLUTION,
    r"matrix (?:square root|logarithm|sine|cosine)|(?:square root|logarithm) of (?:a|the) matrix"
    r"|矩阵的?(?:平方根|对数)": Topic.MATRIX_FUNCTION,
    r"(?:spectral|operator|induced) (?:2-)?norm|谱范数|算子范数": Topic.SPECTRAL_NORM,
    r"frobenius|f ?-?范数": Topic.FROBENIUS_NORM,
    rf"(?:for|in) (?:{_ANY} (?:vector |matrix )?|the {_NOT_EUCLIDEAN} ?-? ?)norms?(?=[,:])|任意范数": Topic.OTHER_NORM,
    r"implicit(?:ly)? differentiat[a-z]+|differentiat[a-z]+ implicitly|total derivative"
    r"|隐函数求导|全导数": Topic.TOTAL_DERIVATIVE,
    rf"non-?commutative|(?:elements? of|in) (?:a|any|the) (?:group|ring)(?= ?(?:[,$]|$))|(?:be|are|for) permutations"
    rf"|(?:linear|momentum|hermitian) operators|for (?:{_ANY} )?(?:two |square )*matrices(?=,)|(?:be|are) the blocks"
    r"|非交换|线性算子|群中|群的元素": Topic.NONCOMMUTING,
    r"(?:in|with) floating[- ]point|浮点(?:数?运算|算术)": Topic.FLOATING_POINT,
    r"(?:runs?|ranges?|running|taken|sum(?:s|med|ming)?) (?:only over|over [^,]{0,40}(?:except|but|other|off-diagonal))"
    r"|\$\w_\{?0\}?,\w_\{?1\}?,|取遍|只对[^，]{0,16}求和": Topic.RANGE,
    r"distinct indices|off[- ](?:the )?diagonal(?: entr[a-z]+)?(?=[,:])|any other [a-z]+ \$[ijk]\$"
    r"|\$[ijk]\$ and \$[jkl]\$ (?:differ|are (?:different|distinct))": Topic.DISTINCT,
    r"in degrees(?! of)|角度制": Topic.DEGREES,
}
# Each speaks for the rest of its section.
_LASTING = {
    r"ridge|lasso|(?:weighted|generali[sz]ed|penali[sz]ed|regulari[sz]ed) least|smoothers?|splines?|wls|gls|glms?"
    r"|岭回归|加权最小二乘": Topic.OTHER_FIT,
    rf"\\cdot\\(?:\||rVert){_IS}(?:{_ANY}|an?|some|任意|(?:the )?{_NOT_EUCLIDEAN}) ?-? ?"
    r"(?:norm|范数)": Topic.OTHER_NORM,
    _sign_defined(
        rf"{_BARS}\\cdot{_BARS}",
        rf"{_BARS}\w{_BARS}",
        r"euclid|length|magnitude|2|frobenius|spectral|operator|singular"
        r"|(?:the|usual|vector|matrix) norm|欧|长度|模|的范数",
    ): Topic.OTHER_NORM,
    rf"{_BARS}(?:{_IS}|\$ (?:for|to denote) )[^,，]{{0,20}}(?:spectral|operator|largest singular)": Topic.SPECTRAL_NORM,
    r"vectors are (?:rows|row vectors)|treat [^,]{0,60} as (?:a )?row vectors?"
    r"|向量[均都][为是]行向量": Topic.ROW_VECTORS,
    _sign_defined(r"\\langle\\cdot\\rangle", r"\\langle\w\\rangle", "expect|ensemble|期望"): Topic.OTHER_MEAN,
    _sign_defined(
        r"\|\\cdot\|",
        r"\|\w\|",
        "determinant|absolute|modul|length|magnitude|cardinal|size|number|euclid|行列式|绝对值|模|长度|[个数]",
    ): Topic.OTHER_BARS,
    _sign_defined(
        r"\[\\cdot\]", r"\[[a-z]\]", "set|integer|floor|index|indices|matrix|entr|coordinate|集合|整"
    ): Topic.OTHER_BRACKETS,
    _sign_defined(r"(?:\*|\\ast)", r"\w(?:\*|\\ast)\w", "usual|ordinary|conjugat|adjoint|optim|共轭"): Topic.OTHER_STAR,
    r"(?:max|min)-plus|tropical (?:algebra|semiring|arithmetic)|boolean (?:semiring|matrix product)": (
        Topic.OTHER_ARITHMETIC
    ),
    r"\$I_\w\$ (?:for|be|is|denotes?) ?the indicator|(?<!identity )(?<!unit )(?:operator|tensor) \$I\$": Topic.OTHER_I,
    r"denominator[- ]layout|分母布局": Topic.DENOMINATOR_LAYOUT,
    r"numerator[- ]layout|分子布局": Topic.NUMERATOR_LAYOUT,
    r"imaginary (?:unit|part|number)s?|complex (?:number|plane)s?|[ij]\^\{?2\}?=-1|[ij]=\\sqrt\{-1\}"
    r"|虚数|(?<!重)复数": Topic.COMPLEX_NUMBERS,
    r"(?:over|in) (?:an? |the )?(?:field )?\$(?:\\mathbb\{?[FZ]\}?_\{?[\dpq]\}?|[^$]{0,9}GF\}?\(\w\))\$"
    r"|finite field|(?:arithmetic|work(?:ing)?)[^,$]{0,30} mod(?:ulo)? \$?[\dp]|有限域|模 ?\$?[\dp]+\$? ?意义": (
        Topic.FINITE_FIELD
    ),
    r"fewer equations than|more (?:unknowns|variables) than equations|under-?determined|欠定": Topic.UNDERDETERMINED,
    r"adjugate|classical adjoint|伴随矩?阵": Topic.ADJUGATE,
    rf"\\cdot\\rangle{_IS}(?:{_ANY}|an|some|a weighted|任意) ?(?:inner product|内积)"
    rf"|for {_ANY} inner product": Topic.OTHER_INNER_PRODUCT,
    rf"\\log{_IS}{_IN_THE_CLAUSE}(?:base[- ]\$?(?:2|two)|binary|以\$?2\$?为底)"
    r"|\\log\$ ?(?:一律|默认|均|都)以 ?\$?2\$? ?为底": Topic.BASE_TWO,
    rf"\\log{_IS}{_IN_THE_CLAUSE}(?:base[- ]\$?(?:10|ten)|common|以\$?10\$?为底|常用对数)": Topic.BASE_TEN,
    rf"(?:\]{_IS}|brackets denote )[^,，]{{0,30}}?(?:integer part|(?:greatest|largest) integer|floor"
    r"|最大整数|整数部分|取整)": Topic.INTEGER_PART,
    rf"\\\}}{_IS}[^,，]{{0,30}}?(?:fractional part|小数部分)": Topic.FRACTIONAL_PART,
    rf"\\sigma(?:>0)?{_IS}(?![^,，]*(?:sigmoid|logistic))(?:{_ANY}|任意|{_IN_THE_CLAUSE}"
    r"(?:relu|tanh|softplus|step|deviation|noise|scale|constant|bandwidth|标准差))": Topic.OTHER_SIGMA,
    rf"e_\{{?\w\}}?{_IS}(?:{_ANY}|an?|some) basis|\$e_\w(?:\$ are|{_IS}) ?the (?:residual|error)s?": Topic.OTHER_BASIS,
    _called_otherwise(
        r"\\delta_\{\w,?\w\}", "kronecker|delta|indicator|identity|克罗内克|克氏|符号"
    ): Topic.OTHER_DELTA,
    rf"\\(?:bar|overline)\{{?\w\}}?{_IS}(?:the |an? )?(?:weighted|geometric|harmonic|trimmed|median|加权|中位数)": (
        Topic.OTHER_MEAN
    ),
    _called_otherwise("e", "euler|base|natural|exponential|constant|number|自然|欧拉|常数"): Topic.OTHER_E,
    _called_otherwise(r"\\pi", "ratio|circle|constant|number|圆周率|常数"): Topic.OTHER_PI,
    _called_otherwise("I", r"identity|indentity|unit|ones?|1|diagonal|\\times|单位|恒等|对角"): Topic.OTHER_I,
}
# So does a sentence that has all the words of one of these, in any order.
_TOGETHER = {
    Topic.PRECISION: (r"\$(?:\\mathcal)?\{?N\}?\(|gaussian|normal", f"{_PARAMETER}|{_NAMED_PRECISION}", "precision"),
    Topic.DEVIATION: (r"\$(?:\\mathcal)?\{?N\}?\(", _PARAMETER, "deviation|标准差", "^(?!.*(?:variance|方差))"),
    Topic.SCALE: ("exponential", _PARAMETER, "(?:by|is) (?:its|the) (?:mean|scale)"),
    Topic.FAILURES: (r"geometric|Geom?\b", "failures before"),
    Topic.ROW_MAJOR: ("vec", "row by row|row-major|stacks the rows|按行"),
    Topic.SOFTMAX_OF_ROWS: ("softmax", r"(?:along|over|to|of) each row|row-?wise|按行"),
}
_WORDS, _TOPICS = any_of([*_PASSING, *_LASTING]), [*_PASSING.values(), *_LASTING.values()]


def topics(blocks: Sequence[Block], sentences: Sequence[Sentence]) -> Iterator[tuple[int, frozenset[Topic]]]:
    """The formulas that stand under some topic, by the index of their block."""
    lasting, previous, reached = frozenset[Topic](), frozenset[Topic](), 0
    for sentence in sentences:
        start = min(sentence.formulas.values(), default=sentence.prose or reached)
        for heading in (block for block in blocks[reached:start] if isinstance(block, Heading)):
            lasting, previous = frozenset().union(*_named(heading.text.lower())), frozenset()
        reached = max(reached, start)
        passing, more = _named(_spelled_out(sentence, blocks))
        lasting |= more
        if found := lasting | previous | passing:
            yield from ((index, found) for index in sentence.formulas.values())
        previous = passing


@by_text
def _named(text: str) -> tuple[frozenset[Topic], frozenset[Topic]]:
    """The passing topics, and the lasting ones."""
    rows = {(match.lastindex or 1) - 1 for match in _WORDS.finditer(text)}
    passing = {row for row in rows if row < len(_PASSING)}
    together = {topic for topic, words in _TOGETHER.items() if all(re.search(each, text) for each in words)}
    return frozenset(_TOPICS[row] for row in passing), frozenset(_TOPICS[row] for row in rows - passing) | together


def _spelled_out(sentence: Sentence, blocks: Sequence[Block]) -> str:
    def written(place: re.Match[str]) -> str:
        block = blocks[sentence.formulas[place.start()]]
        return f"${''.join(block.text.split())}$" if isinstance(block, Formula) and not block.display else FORMULA

    return re.sub(FORMULA, written, sentence.text)
