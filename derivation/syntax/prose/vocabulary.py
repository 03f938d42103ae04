"""The cue words, in English and Chinese. A new cue is a new alternative in one of these tables.

Each is a regular expression over lower-case text, in which ◆ stands for a formula. English alternatives match whole
words. Where two match at one place, the one listed first wins.
"""

from derivation.syntax.prose.cues import Convention, Quality, Role

Q = Quality

SVD = r"svd|singular value decomposition|奇异值分解"

_SAMPLED = (Q.RANDOM, Q.INDEPENDENT, Q.SAME_MEAN, Q.SAME_COVARIANCE)

ADJECTIVES: dict[str, tuple[Quality, ...]] = {
    r"(?:skew|anti)[- ]?symmetric|反对称|斜对称": (Q.SKEW,),
    r"symmetric(?:al)?|self-adjoint|对称": (Q.SYMMETRIC,),
    r"hermitian": (Q.SYMMETRIC, Q.COMPLEX),
    r"(?:positive|non-?negative|non-?zero|constant|unit|zero) diagonal(?= ?(?:,|$| and))": (Q.OBSCURE,),
    r"spd|s\.p\.d\.?": (Q.SYMMETRIC, Q.DEFINITE),
    r"negative[- ]semi[- ]?definite|半负定": (Q.NEGATIVE_SEMIDEFINITE,),
    r"negative[- ]definite|(?<!非)负定": (Q.NEGATIVE_DEFINITE,),
    r"positive[- ]\(?semi[- ]?\)?[- ]?definite|semi[- ]?(?:positive[- ])?definite|non-?negative[- ]definite|psd"
    r"|p\.s\.d\.?|半正定|非负定": (Q.SEMIDEFINITE,),
    r"positive[- ]definite|pd|正定": (Q.DEFINITE,),
    r"orthonormal|ortho-normal|(?:标准|单位|规范)正交|正交(?:归一|规范)化?|正交(?=单位)": (Q.ORTHONORMAL,),
    r"column[- ]orthonormal|列正交": (Q.ORTHONORMAL_COLUMNS,),
    r"(?:orthogonal|unitary|perpendicular)(?! (?:projec|complement|decomposition))|正交(?!投影|补|分解|化)|垂直"
    r"|酉": (Q.ORTHOGONAL,),
    r"diagonal|(?<![三准次反副])对角(?!线|元|化|占优)": (Q.DIAGONAL,),
    r"unit(?= (?:(?:upper|lower)[- ])?triangular)|convex|concave|monoton(?:e|ic)|凸|凹": (Q.OBSCURE,),
    r"upper[- ]triangular|上三角": (Q.UPPER_TRIANGULAR,),
    r"lower[- ]triangular|下三角": (Q.LOWER_TRIANGULAR,),
    r"triangular": (Q.TRIANGULAR,),
    r"wide|fat": (Q.RECTANGULAR, Q.WIDE),
    r"tall|thin|skinny|rectangular|non-?square|长方|非方": (Q.RECTANGULAR,),
    r"doubly[- ]stochastic|双随机": (Q.ROWS_SUM_TO_ONE, Q.COLUMNS_SUM_TO_ONE, Q.NONNEGATIVE),
    r"row[- ]stochastic": (Q.ROWS_SUM_TO_ONE, Q.NONNEGATIVE),
    r"column[- ]stochastic": (Q.COLUMNS_SUM_TO_ONE, Q.NONNEGATIVE),
    r"invertible|non-?singular|可逆|非奇异": (Q.INVERTIBLE,),
    r"singular(?! v)|奇异(?!值|向量)|不可逆": (Q.SINGULAR,),
    r"complex(?:-valued)?(?! conjugate)|复(?=[数矩向方])": (Q.COMPLEX,),
    r"(?:of )?full[- ]row[- ]rank|行满秩": (Q.FULL_ROW_RANK,),
    r"(?:of )?full[- ]column[- ]rank|列满秩": (Q.FULL_COLUMN_RANK,),
    r"(?:of )?full[- ]rank|linearly independent|满秩|线性无关|线性独立": (Q.FULL_RANK,),
    r"commuting": (Q.COMMUTING,),
    r"idempotent|幂等": (Q.IDEMPOTENT,),
    r"square(?! root)": (Q.SQUARE,),
    r"(?:mean[- ]|zero[- ])?cent(?:e?red)|de-?meaned|去?中心化|去均值": (Q.CENTRED,),
    r"zero[- ]mean|mean[- ](?:of )?(?:zero|0)|零均值|(?:均值|期望)[为是](?:零|0)": (Q.ZERO_MEAN,),
    r"(?:(?:scaled|normali[sz]ed) to |of )?unit[- ](?:euclidean )?(?:length|norm)|(?:length|norm) (?:one|1)|"
    r"unit(?! (?:variance|matri|covariance|gaussian|normal (?:variable|random|distribution)))"
    r"|单位(?!矩?阵)长?度?": (Q.UNIT,),
    r"non-?negative|非负": (Q.NONNEGATIVE,),
    r"negative(?= ?(?:numbers?|reals?|scalars?|constants?|integers?|◆|,|and |$))|负(?=实?数)|小于零": (Q.NEGATIVE,),
    r"positive(?! or | (?:sample|example|class|pair|label))|(?<=[为是])正(?![则态比常确好规])"
    r"|正(?=实?数|整数|常数)|大于零": (Q.POSITIVE,),
    r"non-?zero|非零": (Q.NONZERO,),
    r"(?:either )?plus or minus (?:one|1)": (Q.SIGN,),
    r"(?:either )?(?:zero|0) or (?:one|1)(?! or| and so)|binary(?= ?, (?:coded )?(?:zero|0) or (?:one|1))": (Q.BINARY,),
    r"normali[sz]ed(?= eigenvector)": (Q.UNIT,),
    r"one[- ]hot|独热": (Q.ONE_HOT,),
    r"pairwise[- ]independent|两两独立": (Q.UNCORRELATED, Q.OBSCURE),
    r"i\.?i\.?d\.?|独立同分布": _SAMPLED,
    r"identically distributed|同分布": (Q.RANDOM, Q.SAME_MEAN, Q.SAME_COVARIANCE),
    r"white(?= noise)|白(?=噪声)": (Q.ZERO_MEAN, Q.UNCORRELATED),
    r"conjugate(?= (?:with respect|directions?))|collinear|共线"
    r"|(?:parallel|proportional|congruent)(?= to)": (Q.OBSCURE,),
    r"independent(?:ly)?(?! variable)|独立": (Q.INDEPENDENT,),
    r"(?:serially )?uncorrelated|不相关": (Q.UNCORRELATED,),
    r"gaussian|normally distributed|normal(?= (?:random|distribution))|高斯|正态": (Q.RANDOM, Q.GAUSSIAN),
    r"(?<!simple )random(?= sample(?! [a-z]+ (?:finite|without)))": _SAMPLED,
    r"random|noisy|stochastic(?! (?:matri|gradient desc))|随机": (Q.RANDOM,),
    r"(?:element|entry|component|coordinate)[- ]?wise|逐元素|按元素": (Q.ELEMENTWISE,),
    r"deterministic|non-?random|非随机": (Q.CONSTANT,),
    r"fixed(?![- ]point)|固定(?!◆)": (Q.FIXED,),
}
VERBS = {  # each is "is" with an adjective, and perhaps a preposition
    r"(?:(?:do|does|need|may|will) not|don't|doesn't|fails? to) (?:[a-z]+ly )?commute with": ("yar", (Q.COMMUTING,)),
    r"(?:(?:do|does|need|may|will) not|don't|doesn't|fails? to) (?:[a-z]+ly )?commute|不可以?交换": (
        "ya",
        (Q.COMMUTING,),
    ),
    r"commutes? with": ("car", (Q.COMMUTING,)),
    r"commutes?|可以?交换": ("ca", (Q.COMMUTING,)),
    r"(?:that |(?:normali[sz]|scal)ed to )?(?:sum(?:s|ming)?|add(?:s|ing)?) (?:up )?to (?:one|1|unity)"
    r"|之?和[为是等]于?[1一]": ("ca", (Q.SUMS_TO_ONE,)),
}
DENYING_ADJECTIVES = {
    r"correlated": (Q.UNCORRELATED,),
    r"dependent(?! (?:variable|on|upon))": (Q.INDEPENDENT,),
    r"asymmetric": (Q.SYMMETRIC,),
    r"rank[- ]deficient|linearly dependent|线性相关": (Q.FULL_RANK,),
}
MODIFYING_NOUNS = {  # a noun that keeps its meaning before another: a covariance matrix is a covariance
    r"(?:variance-)?covariances?(?! (?:function|between|(?:matrix )?(?:between|of ◆ and ◆)))|(?<!互)协方差": (
        Q.COVARIANCE,
    ),
    r"(?<=an )orthogonal projection(?! of)"
    r"|orthogonal (?:projectors?|projection (?:matrix |operator )?(?=onto))|正交投影(?=矩阵)": (
        Q.SYMMETRIC,
        Q.IDEMPOTENT,
        Q.PROJECTION,
    ),
    r"hat(?= matrix)|帽子(?=矩阵)": (Q.HAT,),
    r"identity(?! (?:function|map))|单位(?=矩?阵)": (Q.IDENTITY,),
    r"(?:orthogonal )?(?:projection(?= matri| operator|\s*[.,]|$)|projectors?)"
    r"|(?:正交)?投影(?=矩阵|算子)": (Q.PROJECTION,),
    r"(?:logistic )?sigmoid|logistic(?= function)": (Q.SIGMOID,),
    r"softmax": (Q.SOFTMAX,),
    r"normali[sz](?:ing|ation) (?:constant|factor|term)|normali[sz]er|partition function"
    r"|归一化(?:常数|因子)|配分函数": (Q.NORMALISING,),
    r"constants?|常数|常量": (Q.CONSTANT,),
    r"means?(?! squared?| that)|(?:average|centroid)(?= of)|均值": (Q.MEAN,),
    r"all[- ](?:ones?|1s?)|全[1一]": (Q.ONES,),
}
NOUNS = {
    r"(?:column )?vectors? (?:of|with) (?:all )?(?:ones|1'?s)": (Q.VECTOR, Q.ONES),
    r"matri(?:x|ces) (?:(?:of|with) (?:all )?(?:ones|1'?s)(?! (?:on|in|at|along|down|and|above|below|where)\b)"
    r"|whose entries are all (?:ones?|1))": (Q.MATRIX, Q.ONES),
    r"(?:rotation|reflection|permutation|householder) matri(?:x|ces)|(?:旋转|反射|置换)矩阵": (
        Q.MATRIX,
        Q.ORTHOGONAL,
        Q.OBSCURE,
    ),
    r"(?<=a )(?:rotation|reflection)(?! (?:angle|axis))": (Q.MATRIX, Q.ORTHOGONAL, Q.OBSCURE),
    r"(?<!convolution )(?<!cross-)(?:kernel|gram|correlation|scatter|precision"
    r"|fisher information) matri(?:x|ces)(?! between)|gramian"
    r"|(?:核|gram ?|相关|散度|精度)矩阵": (Q.MATRIX, Q.SEMIDEFINITE),
    r"hessians?(?: matri(?:x|ces))?(?![- ]vector)|(?:海森|黑塞|hessian ?)矩阵": (Q.MATRIX, Q.SYMMETRIC),
    r"graph laplacian|laplacian matrix|拉普拉斯矩阵"
    r"|(?:adjacency|weight) matrix(?= of (?:an|the) (?:[a-z]+ )?undirected)"
    r"|(?<=无向图的)邻接矩阵": (Q.MATRIX, Q.SYMMETRIC, Q.OBSCURE),
    r"transition matri(?:x|ces)|转移矩阵": (Q.MATRIX, Q.SQUARE, Q.OBSCURE),
    r"degree matrix|度矩阵": (Q.MATRIX, Q.DIAGONAL, Q.OBSCURE),
    r"(?:design|data|feature) matri(?:x|ces)|(?:设计|数据|样本)矩阵": (Q.MATRIX, Q.TABLE),
    r"matrix-valued(?: functions?| maps?)?|matrix functions?|矩阵值?函数": (Q.MATRIX, Q.FUNCTION),
    r"vector-valued(?: functions?| maps?)?|vector fields?|向量值?函数": (Q.VECTOR, Q.FUNCTION),
    r"quaternions?|四元数": (Q.MATRIX,),  # which commute no more than matrices do
    r"non-?linear (?:map|mapping|operator|transformation|function|activation)s?|non-?linearity|activation functions?"
    r"|(?:cumulative )?distribution functions?|cdfs?"
    r"|非线性(?:映射|变换|函数)|激活函数|分布函数": (
        Q.FUNCTION,
        Q.NONLINEAR,
    ),
    r"number of [a-z]+s(?= ◆ (?:is|has) )": (),  # whose symbol is no object of that "of"
    r"condition numbers?": (),  # which is a function of a matrix, and no number
    r"jacobians?(?: matri(?:x|ces))?|雅可比矩阵": (Q.MATRIX,),
    r"noises?|r\.v\.?s?|噪声": (Q.RANDOM,),
    r"eigen[- ]?vectors?|特征向量": (Q.EIGENVECTOR,),
    r"eigen[- ]?values?|特征值": (Q.EIGENVALUE,),
    SVD: (Q.SVD,),
    r"probability vectors?|概率向量": (Q.VECTOR, Q.NONNEGATIVE, Q.SUMS_TO_ONE),
    r"row[- ]vectors?|行向量": (Q.ROW_VECTOR,),
    r"basis vectors?|基向量": (Q.BASIS, Q.VECTOR),
    r"(?:column[- ])?vectors?|列?[向矢]量": (Q.VECTOR,),
    r"(?<=one[- ]hot )(?:target|label|encoding)s?(?= ◆)": (),
    r"方阵": (Q.MATRIX, Q.SQUARE),
    r"matrix|matrices|矩阵|阵": (Q.MATRIX,),
    r"scalars?|(?:real )?numbers?(?! of)|reals|integers?|标量|实数|整数|(?<=正)数": (Q.SCALAR,),
    r"basis|bases|基(?![于本础])底?": (Q.BASIS,),
    r"functions?|函数": (Q.FUNCTION,),
    r"variables?|distributions?|samples?|sets?|family|transformations?|变量|分布|样本|变换": (),
    r"(?:(?<=independent )|(?<=positive )|(?<=negative )|(?<=i\.i\.d\. ))(?:[a-z-]+ )?[a-z]+s(?= ◆)"
    r"|(?<=nonzero )(?:gradient|direction|step)(?= ◆)|(?<=[cl] )one(?= of)": (),
}
PARTS = {
    r"columns?(?![- ](?:vector|space|stochastic)|-orthonormal)|(?<=的)列(?:向量)?|(?<=各|每)列": (Q.COLUMN,),
    r"rows?(?![- ](?:vector|space|stochastic))|(?<=的)行(?:向量)?(?!列式)|(?<=各|每)行": (Q.ROW,),
    r"entry|entries|elements?|components?|元素|分量": (Q.ENTRY,),
    r"按列[排拼组堆]\w": (Q.COLUMN,),
    r"按行[排拼组堆]\w": (Q.ROW,),
    r"(?<=第◆)个?列": (Q.COLUMN,),
    r"(?<=第◆)个?行": (Q.ROW,),
}
OF_PARTS = {  # what it says of a matrix that its parts have a quality
    (Q.ENTRY, Q.COMPLEX): Q.COMPLEX,
    (Q.COLUMN, Q.ORTHONORMAL): Q.ORTHONORMAL_COLUMNS,
    (Q.COLUMN, Q.ORTHOGONAL): Q.ORTHOGONAL_COLUMNS,
    (Q.COLUMN, Q.FULL_RANK): Q.FULL_COLUMN_RANK,
    (Q.COLUMN, Q.SUMS_TO_ONE): Q.COLUMNS_SUM_TO_ONE,
    (Q.ROW, Q.SUMS_TO_ONE): Q.ROWS_SUM_TO_ONE,
    (Q.ENTRY, Q.SUMS_TO_ONE): Q.SUMS_TO_ONE,
    (Q.COLUMN, Q.CENTRED): Q.CENTRED,
    (Q.COLUMN, Q.ZERO_MEAN): Q.CENTRED,
    (Q.ROW, Q.ORTHONORMAL): Q.ORTHONORMAL_ROWS,
    (Q.ROW, Q.FULL_RANK): Q.FULL_ROW_RANK,
    (Q.ENTRY, Q.POSITIVE): Q.POSITIVE,
    (Q.ENTRY, Q.NONNEGATIVE): Q.NONNEGATIVE,
    (Q.ENTRY, Q.NONZERO): Q.NONZERO,
}
PLAIN_WORDS = (  # before "matrix" or after "is", they give it no property that a step could rest on
    r"weight|parameter|coefficient|input|output|general|generic|given|known|unknown|new|another|other|same|following"
    r"|original|resulting|corresponding|large|small|measurement|observation|system|target|label|embedding|valued"
    r"|called|written|denoted|computed|obtained|used|equal|shown|found|chosen|needed|expressed|represented|calculated"
    r"|first|second|learnable|trainable|arbitrary|defined|different|differentiable|smooth|compatible|conformable"
)
SAID_OF_DATA = (Q.CENTRED, Q.ZERO_MEAN, Q.INDEPENDENT, Q.UNCORRELATED, Q.GAUSSIAN, Q.ORTHONORMAL)
# Words that bring in a symbol, that say it may be anything, and that add to what was said of it.
BRINGING_IN = r"^\W*an?|let|consider|take|given|suppose|assume|for|设|考虑|给定|对于?"
ARBITRARY = r"(?:any|every|all|arbitrary|general)(?! (?:such|other|of))|任意|任一|任何"
ATTACHING = r"the|our|this|these|of|in|on|to|with|by|from|该|此|上述|的(?! ?$)"  # what follows is known already
ADDING = r"also|further(?:more)?|moreover|in addition|additionally|again|as (?:above|before)|still|再|还|进一步|仍"
# What may follow a declared symbol without saying more of it than that it is introduced.
INTRODUCING = (
    r"and|or|be|is|are|as|with|where|for|so|then|we|the|an?|denotes?|represents?|have|has|of|to|in|that|which|from|by|on"
    r"|such|if|let|define|gives?|i\.e|和|与|及|以及|是|为|表示|的|且|则|其中|有|对|令|设|记|可|时|中|代表"
)
SPECTRAL = r"eigen[a-z-]*|spectral|diagonali[sz][a-z]+|特征[值向分]|谱分解|对角化"
QR, CHOLESKY = r"qr|gram[-–]schmidt", r"cholesky|乔[列里]斯基"
VARYING = (
    r"(?:depend(?:s|ing|ent)? on|(?:independent|function|free) of|terms? (?:in|involving|containing|with(?:out)?))"
    r" ◆(?:(?:,| and|, and| or) ◆)*|[与和]◆(?:[、,，和与]◆)*[无有]关|[含关][有于]?◆(?:[、,，和与]◆)*的(?:项|函数)"
)
TRUNCATING = (
    r"truncat[a-z]+|(?:top|leading|first|largest) (?:◆|few|\w) [a-z ]*(?:vectors|components|directions)|截断|前◆个"
)
HOLDING_FIXED = r"(?:hold|keep|treat)(?:s|ing)? (?:them|(?:the|these) [a-z]+(?: [a-z]+)?) (?:fixed|(?:as )?constants?)"
CENTRING = r"cent(?:e?ring|er|re) (?:the|our) data|subtract(?:ing|ed)? (?:off )?the (?:sample )?mean"

_ASIDE = r"(?:(?<=matrix )|(?<=vector ))\((?=[a-z]+ [a-z])"  # a bracket that ends the noun phrase
WHOSE = r"(?<=◆ )(?:of|in) (?:an?|each) [a-z]+(?= (?:is|are|has|have|sums?) )"  # the lifetime T of a bulb is

# The small words, by the letter that stands for each in the patterns of `grammar`.
FUNCTION_WORDS = {
    "": rf"{WHOSE}|(?<=◆ )real and(?= [a-z])|real(?:-valued)?(?:,(?= [◆sp]))?"
    r"|also|(?!(?<=if )both are)both|all|always|still|now"
    "|again|clearly|indeed|just|simply|strictly"
    r"|in (?:general|practice|fact|particular|this case|addition)|of course|from (?:here|now) on(?:wards?)?"
    r"|(?:drawn|sampled|chosen)(?= independently)|(?:to|of) (?:each other|one another)|mutually"
    r"|pairwise|necessarily|itself|respectively|each other|one another|already|multivariate|jointly"
    rf"|arbitrary|(?!{_ASIDE})[\"“”'’()（）]|一个|一组|某个|任意|实(?!数)|均(?!值)|都|也|皆|相互|两两|互相|彼此|严格"
    r"|分别|此时|一定|必然?|已经?|各|每一?个?",
    "y": r"need not be|(?:may|might|can) ?not be|isn't|aren't|cannot be|(?:does|do) not (?:have|need) to be"
    r"|不(?:一定|必|再)?[是为]|未必是",
    "x": r"not|non|never|no longer|neither|nor|almost|nearly|approximately|block|off|cross|不(?:一定)?|未必"
    r"|非|近似|分块",
    "c": r"(?:is|are) (?:assumed|taken|chosen|known|required|said) to be|(?:is|are) (?:assumed|called)"
    r"|(?<=write ◆ )for|(?<=writing ◆ )for|(?:has|have) been|(?:must|will|to|should) be|is|are|be"
    r"|being|denotes?|represents?|stands? for|happens? to be|forms?|remains?|称为|记为"
    r"|是|为|表示|代表|构成|服从",
    "h": r"has|have|having|(?<!correlated )with|whose|具有",
    "t": r"an?|the|some|any|every|each|two|three|our|its|their",
    "&": r"and|和|与|及|且|、",
    ",": rf"[,，]|{_ASIDE}",
    ":": r"[:：]",
    "z": r"of (?:size|shape|dimensions?|length|order)|(?:大小|维度|维数|形状)[为是]",
    "o": r"of",
    "d": r"的",
    "r": r"(?<=correlated )with|to|in|on|onto|by|from|at|between|times|plus|minus"
    r"|over|under|into|along|than|乘以?|加上?|减去?|关于",
    "i": r"it|they|(?<=if )both(?= are)|[两二]者|this|these|which|它们?|该|此",
    "k": r"if|when|whenever|where|let|then|since|because|so|that|such|as|for|given|but|or|thus|hence|therefore|we"
    r"|here|assume|suppose|i\.e\.?|其中|则|那么|所以|因此|因为|由于|假设|如果|若|当|时|设|令|即|故|而|并",
}
SINGULAR_VERBS = r"is|has|denotes|represents|forms|remains"
HEDGES = (
    r"if|when|whenever|unless|provided|whether|in case|as long as|is (?:called|said)|如果|若(?!干)"
    r"|^\W*at(?= ◆)|当(?![然前作])|假如|只要|是否"
)
HEDGE_ENDS = r"then|则|那么|时"

ROLES = {
    r"(?:not|n't) (?:generally |always |necessarily )?(?:true|hold|have|equal|imply|mean|the case|follow|conclude)"
    r"|false(?![- ](?:positive|negative|alarm|discover))|wrong(?:ly)?|incorrect(?:ly)?|mistake|tempting"
    r"|cannot write|不能(?:得到|推出|写成)|不一定有|错误地|并非|不满足": Role.NEGATED,
    r"(?:set|sets|setting|equat(?:e|ing)|put(?:ting)?|mak(?:e|ing))\b[^.;]{0,80}? (?:to|equals?) (?:zero|0)"
    r"|(?:derivative|gradient)s?\b[^.;]{0,40}? (?:vanish(?:es)?|(?:is|be|are|equals?|to) (?:zero|0))"
    r"|(?:first[- ]order|optimality|stationarity|kkt|necessary) conditions?|(?:stationary|critical) points?"
    r"|(?:vanishes|is zero|(?:min|max)imi[sz]ed) (?:(?:only |exactly )?(?:at|by|when|for|iff?))(?=:? ◆)"
    r"|(?:(?:min|max)imi[sz]er|mode)(?: is|(?= ◆))"
    r"|normal equations?|at (?:the|an?) (?:optimum|minimum|maximum)|eigen(?:value|vector)? (?:equation|problem)"
    r"|(?:[令让置]|使(?!用))[^。；]{0,40}?(?:为|等于) ?(?:零|0)|(?:导数?|梯度)(?:为|等于) ?(?:零|0)|置零"
    r"|正规方程|驻点|极值点": Role.CONDITION,
    r"update[sd]?|updating|iterat(?:e|es|ion|ively)|recursion|recurrence|gradient (?:descent|ascent)|repeat|更新"
    r"|迭代|递推|梯度下降": Role.UPDATE,
    r"approximat(?:e|es|ed|ely|ion|ing)|taylor|roughly|lineari[sz](?:e|ing|ation)|to (?:first|second) order|近似"
    r"|(?:dropp|neglect|ignor)ing (?:the )?[a-z]+[- ]order|忽略高阶"
    r"|泰勒|约等于": Role.APPROXIMATION,
    r"for (?:example|instance)|e\.g\.?|as an example|such as|例如|比如|举例": Role.EXAMPLE,
    r"(?<!for )(?:any|every|all) (?:(?!that |which |such )[a-z◆,]+ ){1,9}satisf(?:y|ies)": Role.CLAIM,
    r"subject to|s\.t\.?|constrain(?:ts?|ed)?|约束|限制": Role.CONSTRAINT,
    r"such that|satisf(?:y|ies|ying)|solves?|solutions? (?:to|of)|requir(?:e|es|ing)|conditions?|we (?:want|need)"
    r"|must have|setting|if and only if|iff|使得|满足|(?<!需)要求|当且仅当|条件(?=[:：◆为是])": Role.CONDITION,
    r"let(?!'s|’s| us| me)|defin(?:e|es|ed|ing)|(?<!by )definition|denot(?:e|es|ed|ing)|where|we (?:set|put|call)"
    r"|estimated? (?:◆ )?by|writing|introduc(?:e|ing)|called|known as|notation|shorthand|令"
    r"|(?<![假题])设(?![计置想])|记(?![住得录忆])"
    r"|(?<!尤)其中|(?<!据|由)定义|称为": Role.DEFINITION,
    r"assum(?:e|es|ed|ing|ption)|suppos(?:e|ing)|imagine|meaning(?= ◆)|if|when(?:ever)?|since|because|provided(?! by)"
    r"|(?<!any )(?<!a )given(?! by| as| in)|假设|假定|如果|若(?!干)|(?<![相应])当(?![然前作])|由于|因为|已知"
    r"|给定": Role.ASSUMPTION,
    r"hence|thus|therefore|so|then|consequently|it follows|solving|rearranging|substituting|plugging"
    r"|yield(?:s|ing)?|gives|giving|get|obtain(?:s|ing)?|impl(?:y|ies|ying)|lead(?:s|ing) to|arrive at|conclude"
    r"|becomes|we find|means|可得|得到|解得|得出|得|所以|因此|因而|从而|于是|故|则|那么|推出|代入"
    r"|整理": Role.CONSEQUENCE,
    r"(?<!ive )identity(?! matri)|identities|we (?:\w+ )?(?:have|know)(?! to)|not(?:e|ing|ice) that|observe|recall"
    r"|(?:its|their|whose) (?:gradient|derivative|hessian|jacobian) is"
    r"|equals|(?:show|see|prove|verify|check|shown) that|(?:re)?written as|rewrite|expand(?:s|ing|ed)?"
    r"|simplif(?:y|ies|ying)|the fact|we used?|using|property|holds|注意到?|恒等式|可以?写[成为作]|展开|化简|显然"
    r"|(?:rule|inequality|theorem|formula|lemma|law)(?: says| states| gives|(?=[,:] ?◆))"
    r"|(?:法则|不等式|定理)(?=[,，:：]?◆)"
    r"|可知|易知|证明|性质|等于|(?<![所没具只含])有(?=[:：◆]|$)": Role.CLAIM,
}
CHANGING = (  # what was given before may not hold of the formulas after these
    r"after|posterior|instead|alternative|other|another|different|new|twice|(?:doubl|halv|tripl|restart)(?:e|ed|es|ing)"
    r"|second(?! (?:moment|deriv|order|term|factor|entry|row|column|step))"
    r"|over (?:two|three|\d+)|换成|另一"
)
FINITE_FIELD = r"\\[pb]?mod\b|GF\}? ?\(|\\mathbb ?\{?[FZ]\}?_\{?[\dpq]"  # in a formula
OF_AN_EVENT = r"(?:probability|chances?|risk|rate|odds|number) (?:of|that) [^◆,]*$"  # "of a false alarm" denies nothing
FAR_REACHING = (Role.NEGATED, Role.UPDATE, Role.APPROXIMATION, Role.EXAMPLE)
QUIZZING = (
    r"true (?:or|/) ?false|true/false|prove or disprove|which of (?:the following|these)"
    r"|(?:find|spot) the (?:error|mistake|flaw)s?|what is wrong|判断(?:题|对错|正误)|是否正确"
)
WARNING = (
    r"(?:common|typical|frequent) (?:mistake|error|pitfall|misconception)s?|counter-?examples? (?:to|for)|deduct"
    r"|students (?:[a-z]+ )?(?:wrote|write|think|thought|claim(?:ed)?)|(?:cannot|can't|not) expect"
    r"|易错|误以为|常见错误|错误(?:示范|做法)|同学[^。]{0,6}(?:写|认为)|扣[^。]{0,3}分"
)
REJECTING = (  # at the start of the words after a formula
    r"[\W_]*(?:(?:but )?(?:this|that|which) is (?:[a-z]+ly )?(?:false|wrong|incorrect|not (?:true|correct))(?![a-z])"
    r"|(?:answer\W*)?(?:false|wrong|incorrect)(?! ?[a-z])|这是(?:错|不对)|错误?(?![\u4e00-\u9fff]))"
)
# Words that only lead from one formula of a worked example to the next. Any other may change what is spoken of.
CONNECTING = (
    r"then|so|and|also|hence|thus|therefore|we|have|get|find|obtain|compute|see|that|clearly|its|the|is|are|of|let|be"
    r"|gives|equals|determinant|trace|inverse|square|transpose|rank|norm|length|product|first|second|partial"
    r"|derivatives?|gradient|hessian|jacobian|characteristic|polynomial"
    r"|则|那么|所以|因此|于是|且|和|可?得到?|有|其|的|为|是|行列式|迹|逆矩阵|[一二]阶|偏?导数|梯度|计算|设|令"
)
UNREAD_SUPPOSITION = r"^\W*(?:suppose|assume)(?![a-z])|^\W*(?:假设|假定)|(?<![a-z])(?:of them|they are)(?![a-z])"
NUMBERED_TASK = r"[\W_]*(?:(?:problem|exercise|example|question|例题?|习题|问题) ?\d|第.{1,3}题)"
REASONS = {  # words that may justify a step though they are said of no formula, with the assumptions that each may mean
    r"symmetr(?:y|ic)(?! part)|covariance matrices|对称": "symmetric",
    r"diagonal|对角": "diagonal|symmetric",
    r"orthogonal(?:ity)?|orthonormal(?:ity)?|perpendicular|pythagor[a-z]+|正交|勾股": "ortho|unit length",
    rf"{SVD}|singular vectors|(?:thin|reduced) factori[sz]ation": "ortho",
    r"commut[a-z]+|交换": "commute",
    r"(?<!linear )(?<!linearly )independen(?:tly|t|ce)|uncorrelated|(?<!线性)独立|不相关": "independent",
    r"idempoten[a-z]+|幂等": "idempotent",
    r"zero[- ]mean|mean[- ]zero|零均值": "mean zero|centred",
    r"unbiased": "unbiased",
}
SUPPOSING = r"suppos(?:e|ing)|assum(?:e|ing)|假设|反设|假定"
FOR_CONTRADICTION = r"(?:for|by|towards?)(?: the sake of| way of| a)* contradiction|[ot][no] the contrary|反证|反设"
CONTRADICTION = r"contradiction|contradict(?:s|ing)|(?:which|this|that) is (?:absurd|impossible)|矛盾"
ANNOUNCEMENTS = r"as follows|the following|below|如下|以下|下式"
ASIDES = r"where|其中"  # no cue reaches past one
MERE_SHAPES = (  # an assumption that ends so is whole, and a formula after its colon is no part of it
    r"(?:is|are|be) (?:(?:an?|any|both|all|two|real|square|invertible|conformable|matri(?:x|ces)|vectors?|scalars?"
    r"|numbers?) ?)+[:：]\s*$"
)
SUBORDINATE = r"if|when(?:ever)?|since|because|provided|given|如果|若|当|由于|因为"
ROLES_AFTER = {  # straight after the formula
    r"(?:(?:which|this) )?(?:(?:does|do|need|may|will) not|doesn't|won't) (?:\w+ )?hold|(?:(?:which|this) )?is "
    r"(?:\w+ |in general )?(?:false|wrong|incorrect|not (?:\w+ )?(?:true|valid|correct))|fails"
    r"|(?:一般|通常|并)?(?:不一定|未必|不)成立|是错": Role.NEGATED,
    r"denotes?|(?:is|are) (?:called|defined|known as)|by definition|称为|被?定义为|记[为作]": Role.DEFINITION,
    r"by assumption|is assumed": Role.ASSUMPTION,
    r"(?:holds |is true )?(?:if and only if|iff|(?:only|exactly|precisely) (?:if|when))"
    r"|(?:成立)?当且仅当": Role.CONDITION,
    r"(?:always )?holds|is an identity|恒?成立": Role.CLAIM,
}
CONVENTIONS = {
    r"frobenius|f[- ]?范数|弗罗贝尼乌斯": Convention.FROBENIUS,
    r"numerator[- ]layout|(?:gradient|derivative)s?\b[^.;]{0,60}? (?:is|as|be"
    r"|are) (?:[a-z]+ ){0,3}rows?(?! of)|分子布局"
    r"|(?:梯度|导数)[^。；]{0,20}行向量": Convention.ROW_GRADIENTS,
    r"denominator[- ]layout|(?:gradient|derivative)s?\b[^.;]{0,60}? (?:is|as|be|are) (?:an? )?column[- ]vectors?"
    r"|分母布局|(?:梯度|导数)[^。；]{0,20}列向量": Convention.COLUMN_GRADIENTS,
    r"matrix exponential|矩阵指数": Convention.MATRIX_EXPONENTIAL,
    r"(?:all|every) (?:the |our )?log(?:arithm)?s?\b[^.;,]{0,30}? base (?:2|two)"
    r"|对数[均都]以 ?2 ?为底": Convention.BASE_TWO,
    r"einstein(?:'s)? (?:summation|convention|notation)|summation convention|sum(?:med|ming|s)? over (?:all )?repeated"
    r"|repeated ind(?:ex|ices) (?:is|are) (?:\w+ )?summed|爱因斯坦求和|求和约定": Convention.SUMMATION,
    r"broadcast(?:s|ed|ing)?|广播": Convention.BROADCASTING,
    r"in bits|base[- ](?:2|two)|比特|以 ?2 ?为底": Convention.BITS,
    r"(?<!learning )(?<![a-z])rates?(?![a-z])|速率": Convention.RATES,
    r"(?:number of|counts the) (?:trials|tosses|flips|rolls|attempts|draws)|up to and including": Convention.TRIALS,
    r"mod|modulo|modular arithmetic|finite field|parity[- ]check|xor|in binary"
    r"|同余|取模|模 ?◆ ?意义|二进制": Convention.MODULAR,
    r"integer division|floor(?:ed|ing)|round(?:ed|ing|s)? (?:it |this )?(?:up|down)|取整": Convention.WHOLE_RESULTS,
    r"standard deviation|标准差": Convention.DEVIATIONS,
    r"(?:normal|gaussian|poisson) approximation|central limit|clt|continuity correction"
    r"|中心极限": Convention.LIMIT_LAWS,
}
