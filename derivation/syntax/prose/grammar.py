"""The forms of phrase that are understood, as patterns over a sentence written with one letter for each word.

    F formula   S size       a adjective   n noun     m modifying noun   p part (column, row, entry)   w other word
    c is        y is not     x not         h has      t article          i pronoun    k clause word    z of size
    o of        d 的         r preposition            & and              , comma      : colon

"Let $A$ be a symmetric weight matrix" is `kFctawn`, and "$v$ 是 $A$ 的特征向量" is `FcFdn`.
"""

import re

_QUALIFIERS = r"(?: x?[aS] (?: (?:,&?|&)(?=x?[aS]) | d )? | [mn] | w(?=w{0,3}[amnpS]) ){0,8}"
_NOUN_PHRASE = rf"{_QUALIFIERS} [mnp] (?![wamnp])"  # it ends with a noun that is known: not "a vector space"
_ADJECTIVES = r"x?[aS] (?: (?:,&?|&)? c? x?a )* (?![amnp])"

SUBJECTS = re.compile(r"F(?:(?:,&?|&)F)*")
NAMED_SUBJECTS = re.compile(r"F(?:(?:,&?|&)F|,?&t[wmn]{1,2}F(?=[cy]))*")  # the state $x$ and the noise $w$ are
PRONOUN = re.compile(r"(?:^|(?<=[k,]))i[mn]{0,2}(?=[cyh]|x?a$|x?a[,k])")  # this matrix is

# What comes before a formula.
OBJECT = re.compile(r"[or]t?[wamnS]{0,4}$")  # the inverse of the matrix
PART_OF = re.compile(r"pot?[wamnS]{0,4}$")  # the columns of
PARTS_OF = re.compile(r"p(?:ot?[wamnS]{0,4}|n)F")
ATTRIBUTIVE = re.compile(
    rf"""(?P<phrase>
            (?:a+no(?=nF))? {_NOUN_PHRASE}          # (an orthonormal basis of) eigenvectors
          | (?<=[tkr&]) (?:x?a)+ (?=F)              # for nonzero
         )
         (?: [or]t?[wamn]{{0,3}} (?P<owner>F) (?=c) )?  # the covariance of x is
         (?P<verb> c:? | : )? (?=F)""",
    re.VERBOSE,
)

# What comes after it.
ASIDE = re.compile(r"(?<=F),(?P<bound>F),$")  # the columns of $U$, $k < n$, are
PART_AFTER = re.compile(r"d?p")  # 的列向量
PREDICATE = re.compile(
    rf"""(?P<verb>
            (?:,?i|,?&|(?<=,F&F),)? [cy] &? | :                # is, which is, and is
          | ,(?=t[^F]*?(?:[,k&or]|$))               # $S$, the covariance, ...
          | (?<=[,&h]F)(?=t)                        # ... and $I$ the identity
         )
         (?P<no>x?)
         (?: t? | (?<!x) (?P<modifier>[wamnpcFS]{{1,12}}) d )
         (?P<phrase> {_NOUN_PHRASE} (?![dc]|F[wp]{{0,3}}d) | (?<!t) {_ADJECTIVES} )
       | (?P<bare>{_ADJECTIVES}) (?=[,&kdh]|[or]F|$)   # 可逆, or independent of $x$""",
    re.VERBOSE,
)
UNKNOWN_PREDICATE = re.compile(r"cw(?=$|[,&kor])|ctw(?=$|[,&k])")  # is nilpotent of index two, is a martingale
DENIAL = re.compile(r"(?:,k?|k)?(?P<phrase>xa)(?![amnp])")  # a matrix, not necessarily symmetric
COMPLEMENT = re.compile(r"[or]t?[wamn]{0,3}F")  # of the matrix $A$
MORE_COMPLEMENTS = re.compile(r"(?:,F)*,?&F(?=[,k]|$)")  # independent of $x$ and $z$
SIZED = re.compile(r"[zh][FS]")  # of size $n$
POSSESSION = re.compile(
    r"""[,&]? i? h (?P<no>x?) t?
        (?: (?P<before> x?a(?:[,&]?a)* ) (?P<part>p)? (?![wnm])   # has orthonormal columns, with zero mean
          | (?P<whose>p) (?P<verb>[cy]) t? (?P<after>x?a+) )      # whose columns are orthonormal""",
    re.VERBOSE,
)
WITH_PARTS = re.compile(  # $X$ is a matrix with columns $x_i$, or with $x_i$ as its columns
    r"F[,&]?c?t?[wamnS]{0,6}h(?P<before>pc?)?(?P<parts>F)(?:(?<=[pc]F)|[kr]t?(?P<after>p))"
)
