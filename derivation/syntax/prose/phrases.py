"""Phrases that relate one symbol to others, that keep an adjective from being asserted, and that end an assumption.

As in `vocabulary`, each is a regular expression over lower-case text, in which ◆ stands for a formula.
"""

from derivation.syntax.prose.cues import Ending, Quality, Reach

Q = Quality

LIST = r"◆(?: ?(?:, and|,|and|[、，和与及]) ?◆)*"
_SUBJECT = rf"(?P<subject>{LIST})"
_IS = r"(?:is|are|be|denotes?)"
_CONSTANT = r"(?:fixed|constants?|frozen|unchanged|as (?:an? )?(?:fixed|known|given|constants?))"
_PLAIN = r"(?:(?:smooth|differentiable|continuous|real|real-valued|scalar|scalar-valued|square|two|three|◆) )*"
_THING = r"(?:functions?|maps?|matri(?:x|ces)(?:-valued functions?)?|vectors?)"
_NO_SOURCE = (  # what belongs to a symbol without moving with it
    r"(?:mean|expect[a-z]+|(?:co)?variance|deviation|distribution|density|law|parameter|dimension|size|number|length"
    r"|coefficient|weight|prior|precision|multiplier|value|index|rate|probability|bias|label|target)s?"
)
_NOUN = rf"(?:(?:sample|batch|empirical) (?:mean|variance|covariance) |(?!{_NO_SOURCE} )[a-z-]+ ){{1,3}}?"
PREPOSITION = r"(?:of|for|at|from|on|in|to|with|by|between|over|under|that|where|when|and)"
_NAMING = rf"(?:the|their) (?:(?!{PREPOSITION} |distribution |set |space |interval |event |law )[a-z-]+ ){{1,2}}"
_CONSTRAINING = r"subject to|s\.t\.|such that|constrain|among|under|while|unless|not |约束|满足|条件"
_BY, _MATRIX = r"(?:by|thanks to|due to|using|from) (?:the )?", r"(?:the matrix )?(?P<subject>◆)(?! (?:in|and|about))"

# Each gives a quality, and says whether the words can mean nothing else.
AFTER_A_SUBJECT: dict[str, tuple[Quality, bool]] = {
    r"depend(?:s|ing|ent)? (?:[a-z]+ly |only |also )?(?:up)?on|functions? of"
    r"|(?:var(?:y|ies|ying)|(?:chang|mov)(?:es?|ing)) with"
    r"|(?:computed|calculated|obtained|derived|produced|determined|built|estimated|learned|learnt) (?:from|by)"
    r"|paramet(?:e?ri[sz]ed) (?:[a-z]+ly )?by|依赖于?|取决于": (Q.DEPENDENT, True),
    r"var(?:y|ies)(?! with)|(?:changes?|moves?) (?:over|in) time|evolves?|time[- ](?:varying|dependent)"
    r"|at (?:time|step|iteration)(?= ◆)|(?:都|也|会)变化": (Q.DEPENDENT, False),
    rf"(?:held|kept|treated|regarded|viewed|considered|remains?|stays?) {_CONSTANT}|(?:保持|固定)不变|保持固定"
    r"|(?:视|看|当)[为作成做]常[数量]": (Q.FIXED, True),
    r"(?:sampled|drawn) (?:[a-z]+ly |i\.i\.d\.? )?(?:from|at random)|bernoulli|binomial|poisson|distributed"
    r"|(?:initiali[sz]ed|chosen|picked) (?:randomly|(?:uniformly )?at random)|a stopping time"
    r"|a random (?:count|number|integer|time|index|size|variable)(?! ◆)"
    r"|(?:has|have) an? (?:[a-z]+ )?prior|outcomes? of|an? (?:[a-z]+ )?estimator|采样自|估计量": (Q.RANDOM, True),
    r"possibly negative|may be negative|positive or negative|(?:either|any) sign|可正可负": (Q.ARBITRARY, True),
    r"(?:over|under)-?determined|(?:smaller|larger|lower|higher|fewer)[- ](?:[a-z]+ )?(?:dimension[a-z]*"
    r"|layer|space|units)"
    r"|reduces the dimension[a-z]*|超定|欠定|降维": (Q.RECTANGULAR, False),
    r"(?:more|fewer) (?:rows than columns|columns than rows)|[行列]数(?:远?[大多小少]于)[行列]数": (
        Q.RECTANGULAR,
        True,
    ),
    r"an? (?:relu|sigmoid|tanh|softmax|non-?linear) (?:layer|unit|network)": (Q.NONLINEAR, True),
    r"(?:one|a) (?:row|column) (?:per|for each)": (Q.RECTANGULAR, False),
}
WHOLE_PHRASES: dict[str, tuple[Quality, bool]] = {
    rf"(?<![a-z])(?:hold|keep|treat|regard|view)(?:s|ing)? (?:[a-z]+ ){{0,2}}{_SUBJECT} {_CONSTANT}": (Q.FIXED, True),
    rf"(?:(?<![a-z])(?:fix|fixing|freeze|freezing) |固定){_SUBJECT}": (Q.FIXED, True),
    rf"(?<![a-z])with {_SUBJECT} (?:fixed|constant)": (Q.FIXED, True),
    rf"{_SUBJECT}(?:是|为)(?:关于)?(?P<of>{LIST})的[^,，◆]{{0,4}}函数": (Q.DEPENDENT, True),
    rf"{_SUBJECT}[是也]?(?:随着?|由|[与和跟])(?P<of>{LIST})(?:而?变化|改变|计算|得到|决定|确定|有关)": (
        Q.DEPENDENT,
        True,
    ),
    r"(?P<subject>◆(?:[与和、][^◆,，]{0,4}◆)*)[都也均]?随[^◆,，]{0,5}(?P<of>◆)[^◆,，]{0,5}变": (Q.DEPENDENT, False),
    rf"(?P<subject>◆) {_IS} the {_NOUN}(?:of|for|at|from) (?P<of>(?:(?!and |where |let |is |be )[a-z-]+ "
    rf"|◆ (?=[a-z])){{0,8}}"
    rf"{LIST})": (Q.DEPENDENT, False),
    r"(?<![a-z])(?:maps?|sends?|turns?"
    r"|transforms?) (?:[a-z]+ ){0,3}(?P<of>◆) (?:in)?to (?:[a-z]+ ){0,3}(?P<subject>◆)": (
        Q.DEPENDENT,
        False,
    ),
    r"(?P<subject>◆) (?:[a-z]+ )?(?:changes|moves|grows|increases|decreases|shifts) (?:[a-z]+ ){1,4}(?P<of>◆)": (
        Q.DEPENDENT,
        False,
    ),
    r"(?P<of>◆) (?:also |[a-z]+ly )?(?:changes|affects|determines|influences|controls|produces|enters|feeds into) "
    r"(?:the (?:[a-z]+ ){1,2})?(?P<subject>◆)": (Q.DEPENDENT, False),
    r"(?:mean|average|variance|deviation) (?P<subject>◆) of [a-z -]{0,20}(?:batch|sample) (?P<of>◆)": (
        Q.DEPENDENT,
        False,
    ),
    rf"(?P<subject>◆) {_IS} the (?:mean|average|variance) of [a-z -]{{0,20}}(?:batch|sample|inputs|values) (?P<of>◆)": (
        Q.DEPENDENT,
        False,
    ),
    rf"the {_NOUN}(?P<subject>◆) (?:of|at) (?:[a-z]+ ){{0,3}}(?P<of>◆)": (Q.DEPENDENT, False),
    rf"(?P<of>◆)[^◆]*(?P<subject>◆) (?:{_IS}|for) (?:its|their) (?!{_NO_SOURCE})": (Q.DEPENDENT, True),
    r"(?P<subject>◆) is (?:not|no longer) (?:a )?constant": (Q.DEPENDENT, False),
    r"(?P<subject>◆) (?:[a-z]+ ){1,3}?(?:remaining|remainder|complement|whatever|chosen (?:so|such) that)": (
        Q.DEPENDENT,
        False,
    ),
    r"(?P<subject>◆)[是为](?P<of>◆)的(?!均值|期望|协?方差|分布|参数|维|系数|权|个数)": (Q.DEPENDENT, False),
    rf"(?P<subject>◆) (?:(?:{_IS}|stands? for|(?<=write ◆ )for) {_NAMING}|stands? for |(?<=denote by ◆ ){_NAMING}"
    r"|(?<=write ◆ )for |(?<=writing ◆ )for |(?<=◆ and ◆ )for )"
    r"(?P<of>◆)(?= ?(?:$|,|and |where |of (?:two|the) ))": (Q.DEFINED, True),
    rf"^(?!.*(?:{_CONSTRAINING})).*?(?:(?:min|max)imi[sz](?:es?|ing|er of)(?: the(?: [a-z]+){{1,3}})? |最[小大]化)"
    r"(?P<subject>◆)(?: (?:over|with respect to|in) (?:◆|the [a-z]+))?"
    r"(?=$| ?[,，:：]| (?:gives|yields|is)|可?得)": (Q.OBJECTIVE, True),
    r"event(?:s such that)? (?P<subject>◆) (?:implies|is contained in) "
    r"(?:the )?(?:event )?(?P<of>◆)": (
        Q.CONTAINED,
        True,
    ),
    rf"{_SUBJECT} (?:(?:is|are|be) )?(?:(?:an?|all|both|two|independent) )*unbiased "
    r"(?:estimat(?:or|e)s? )?(?:of|for) (?P<of>◆)(?! (?:given|and ◆|only|in the limit|as ))": (Q.WITH_MEAN, True),
    r"(?P<subject>◆)[是为](?P<of>◆)的无偏估计": (Q.WITH_MEAN, True),
    r"(?:abbreviate |[将把])(?P<of>◆)(?: (?:to|as|by) |简?记[为作])(?P<subject>◆)": (Q.DEFINED, True),
    r"(?P<subject>◆)[是为](?:矩阵)?(?P<of>◆)的?(?:属于|对应于?)特征值◆的特征向量": (Q.EIGENVECTOR, True),
    r"(?:属于|对应于?)特征值(?P<subject>◆)的特征向量": (Q.EIGENVALUE, True),
    rf"{_BY}symmetry of {_MATRIX}": (Q.SYMMETRIC, True),
    rf"{_BY}orthogonality of the matrix (?P<subject>◆)": (Q.ORTHOGONAL, True),
    rf"{_BY}(?:invertibility|non-?singularity) of {_MATRIX}": (Q.INVERTIBLE, True),
    rf"{_BY}idempoten(?:ce|cy) of {_MATRIX}": (Q.IDEMPOTENT, True),
    rf"{_BY}independence of (?P<subject>◆) and (?P<of>◆)(?! given)": (Q.INDEPENDENT, True),
    rf"(?:any|every|all|arbitrary) (?:real(?: numbers?)?|reals|{_PLAIN}{_THING}) {_SUBJECT}": (Q.ARBITRARY, True),
    r"(?P<ranging>any|every|all) (?P<subject>◆)": (Q.ARBITRARY, True),  # where the formula ends "in R" or "≠ 0"
    rf"任意的?(?:实数|函数){_SUBJECT}": (Q.ARBITRARY, True),
    rf"{_SUBJECT} (?:is|are|be) (?:any|an arbitrary|arbitrary) real": (Q.ARBITRARY, True),
    rf"{_SUBJECT} be (?:an? |any )?(?:arbitrary )?{_PLAIN}{_THING}(?= ?$| ?,| and| of ◆| that depends?)": (
        Q.ARBITRARY,
        True,
    ),
}
# Free words that describe a symbol: what opens them, straight after it, and what ends them.
_DOING = (
    r"(?!(?:as|its|this|thus|plus|minus|times|gives|yields|satisfies|equals|implies|becomes|follows|shows|means|has"
    r"|does|gets|makes|leads|results|holds|exists|appears|requires|controls|determines|belongs"
    r"|lies)(?![a-z]))[a-z]+s(?= [a-z])(?! and)"
)
DESCRIBING = (
    rf" (?:,? ?(?:which|that) )?(?:is|be|denotes?|represents?|stands for|for (?=the )|(?:, )?(?=the )|(?=that of)"
    rf"|(?={_DOING}(?![a-z])))|[，,]?(?:为|是|表示|等于)"
)
DESCRIBED_OBJECT = r"(?:denote by|(?:draw|sample|pick|obtain|compute|choose|fill)s?(?: an?| the)?(?: [a-z]+){0,2}) $"
OPENING_PHRASE = (  # the comma after it leads to the main clause, and not to a description
    r"(?:^\W*|, )(?:for|given|with|in|if|when|since|as|by|at|under|after|from|on|[a-z]+ing) (?:[^,]|◆ ,)*$"
)
END_OF_DESCRIPTION = (
    r"[:：]|[,，](?! (?:that is|i\.e))(?<!that is,)(?<!i\.e\.,)|则|且"
    r"|(?<![a-z])(?:and|but|so|while|where|then|we|let|if|when|since)(?![a-z])"
)
# Words in a description that keep the symbol still, and heads of one that name what is seldom made of other things.
HOLDING_STILL = r"(?<![a-z])(?:not|no|independent of|uncorrelated|regardless|respect|such)(?![a-z])|n't|无关|不"
GIVEN_THINGS = (
    r"constant|fixed|given|known|arbitrary|any |some |(?:success|transition) probabilit|parameter"
    r"|coefficient|weight|bias|intercept|label|target|input"
    r"|feature|data|example|observ|outcome|count|response|multiplier|rate|step|number|integer|size|dimension|index|identity|matri"
    r"|vector|scalar|regulari|penalty|temperature|mean|variance|deviation|precision|prior|eigen|class|variable|noise"
    r"|function|point|set|term|entry|element|component|row|column|real|positive|symmetric|orthog|invertible|diagonal"
    r"|常|任意|方阵|固定|参数|系数|权|偏置|标签|输入|特征|数据|样本|乘子|率|个数|数[目量]|维|矩阵|向量|标量|均值|方差|变量|函数"
)
DENIAL = r"not|[a-z]+n't|never|no longer|nor|neither|不再?"
NEW_CLAUSE = (
    r"(?:^| |,)(?:so|then|we|but|while|since|because|and the|with the(?:se)?)(?![a-z])"
    r"|, (?:the|and|it|this) [a-z]|则|所以"
)
BEFORE_AN_OBJECT = (
    r"(?<![a-z])(?:of|for|at|to|in|(?<!here )(?<!now )(?<!later )on|by|from(?! here| now)) (?:the )?(?:[a-z]+ )?$"
)
PRONOUN = r"(?:^|, |and |but |let )(?:it|they|them) (?:[a-z]+ ){0,3}$"
END_OF_SOURCES = (
    r"[:：]|[,，](?! ?(?:and )?◆ ?(?:,|and|$))|(?<![a-z])(?:but|so|not|while|where|then|we)(?![a-z])|and ◆ [a-z]+s "
)

# What keeps an adjective from being asserted: words before it in its clause, or straight after it.
UNASSERTING = (
    r"whether|unless|without(?! loss)|no (?:need|reason|guarantee)|(?:do|does|will|can|need)(?: not|n't)|cannot"
    r"|not (?:true|the case|clear|guaranteed|known|assumed?|required?)|false that|never|would|wish|unlike"
    r"|(?:might|may) (?:think|expect|hope|guess)|rather than|instead of|nor|◆ or ◆|for ◆ to be"
    r"|(?:except|all [a-z]+ but) ◆"
    r"|(?:(?<!for )some|not all|most|at least one|first (?:two|three|few|◆)) (?:(?:entries|columns|rows) )?"
    r"(?:of (?:the )?)?◆(?= (?:is|are))"
    r"|不假设|不要求|不必|无需|是否|除非|不能保证"
)
# What keeps a relation from being assumed: words before it in its clause, or straight after it.
MENTIONING = (
    r"(?<![a-z])(?:whether|unless|except (?:when|if|where|at|for)|either(?: ◆ or)?|null hypothesis(?: is)?"
    r"|away from|would (?:[a-z]+ ){0,3}[a-z]+|nothing (?:[a-z]+ ){1,3}that|if and only if|iff"
    r"|hope|wish|(?:nice|convenient) if|ideally,?|(?:probability|chance|event) that|undefined (?:at|for|when)"
    r"|for most ◆ ?,|exclude|avoid|reject|impossible|there is no ◆ with|encourages?|usually|sometimes|on average"
    r"|(?:check|determine|decide) (?:if|when)|(?:want|need|suffices|remains|enough) to (?:show|prove|check|verify)"
    r"|^\W*(?:prove|show)"
    r"|(?:not|n't|cannot|never|without|no longer) (?:assum|suppos|requir|know|guarantee)[a-z]*"
    r"|equality(?: holds| holding| is attained)?(?: only| exactly| precisely)? (?:if and only if|iff?|when|at))"
    r"(?: that)? $|(?:是否有?|除非|不(?:假设|假定|要求|能保证)|当且仅当|原假设[为是]?"
    r"|舍去|不可能有?|求证|[要需]证明?)$"
)
MENTIONED = (
    r" (?:(?:has|have|admits) no (?:exact )?solutions?|(?:is|are) (?:inconsistent|unsolvable)|does not follow"
    r"|,? ?which is impossible|is trivial|(?:holds )?(?:iff|if and only if)(?![a-z])"
    r"|is not (?:allowed|a solution)|for (?:odd|even|most|one index) ◆)|当且仅当|时取?等号"
    r"|时，?等号成立|无解|没有解|不是解"
)
# The same, where ◆ is an index: what holds of some member is not assumed of all.
SOME_MEMBER_BEFORE = (
    r"(?:there (?:is|exists) (?:an? |some )?(?:index )?|存在(?:某个)?|for some )(◆)"
    r" ?(?:with|such that|,|[,，]?使得?) ?$"
)
SOME_MEMBER_AFTER = r" for (?:some|at least one) (◆)"
EQUIVALENTLY = (  # just before a formula
    r"(?:if and only if|iff|(?:exactly|precisely) when|equivalent(?: to|ly,?(?: when| if)?)|当且仅当|等价于)[ :：]*$"
)
RESPECTIVELY = r"respectively|分别"
ONE_OF_A_PAIR = r"[a-z-]+(?: definite)?(?: matri[a-z]+)? and [a-z-]+|[\u4e00-\u9fff]{2,6}[和与][\u4e00-\u9fff]{2}"
# Before the likes of n = 1, which is then one case.
A_VALUE = r"(?:^|:)\W*(?:for|at|in|with|setting) (?:[a-z-]+ ){0,4}$|base case\W*$"
LOOSENING = (  # the word just before the adjective
    r"(?:(?<![a-z])(?!(?:mutual|joint|strict|clear|simp|necessari|respective|linear|normal|on|mere|statistical"
    r"|obvious|additional|actual|evident|total|complete|ful|random|independent|identical|arbitrari)ly)[a-z]+ly "
    r"|(?:quasi|pseudo|semi|anti|bi|tri|sub|super|skew|◆ ?)-|条件|渐近|都[与和跟]◆(?:相互)?)$"
)
LIMITING = (
    r"(?!plus or minus|(?:zero|0) or (?:one|1))"
    r"(?:positive[- ]|semi[- ]?)*[a-z.-]+ ,? ?(?:or(?! equivalently)|with respect to|w\.r\.t"
    r"|up to(?! one| 1| unity)|only"
    r"|except|after|about"
    r"|modulo|on (?:the|a|this|that) (?:[a-z]+ )?(?:sub|null ?)?space|in (?:the|this|that|some|an?) (?:[a-z◆]+ )?"
    r"(?:[a-z]*basis|coordinates|metric|inner|limit))(?![a-z])"
)
CONDITIONING = (
    r"(?:independent|uncorrelated)[^,]* (?:given|condition(?:al|ed) on)|^(?:given|condition(?:al|ed) on) ◆ ,|条件下"
)

# What ends an assumption.
PROPERTIES: dict[str, tuple[Quality, ...]] = {
    r"(?<!skew-)symmetr(?:y|ic)|对称性?": (Q.SYMMETRIC,),
    r"ortho(?:gonal|normal)(?:ity)?|正交性?": (Q.ORTHOGONAL, Q.ORTHONORMAL_COLUMNS, Q.ORTHONORMAL_ROWS),
    r"(?<!linear )(?<!linearly )independen(?:t|ce)|i\.i\.d\.?|uncorrelated|独立性?": (Q.INDEPENDENT, Q.UNCORRELATED),
    r"invertib(?:le|ility)|full[- ]rank|可逆性?": (Q.INVERTIBLE,),
    r"(?:positive[- ])?(?:semi-?)?definite(?:ness)?|正定性?": (Q.SEMIDEFINITE,),
    r"diagonal(?:ity)?|对角": (Q.DIAGONAL,),
    r"commut(?:e|es|ing|ativity|ation)|可交换性?": (Q.COMMUTING,),
    r"zero[- ]mean|cent(?:e?red|e?ring)|零均值|中心化": (Q.ZERO_MEAN, Q.CENTRED),
    r"unit[- ](?:length|norm)|normali[sz]ation|单位长度": (Q.UNIT,),
    r"idempoten(?:t|ce|cy)|幂等性?": (Q.IDEMPOTENT,),
    r"positivity|non-?negativity": (Q.POSITIVE, Q.NONNEGATIVE),
}
_DROP = (
    r"(?:drop|relax|remov|lift|abandon|discard|forget|waiv|los|break|violat)(?:e|es|s|ed|ped|ping|ting|ing)?"
    r"|(?:give|giving) up|(?:dispense|do away) with"
)
_ASSUMPTION = r"(?:assumption|requirement|restriction|hypothes[ie]s|premise|condition)s?"
RETRACTING = (
    rf"(?:{_DROP}) (?:the|this|that|these|our) (?:[a-z-]+ ){{0,2}}{_ASSUMPTION}|no longer (?:assum|requir|suppos)[a-z]*"
    r"|不再(?:假设|假定|要求)|(?:去掉|放弃|放松|放宽|取消)[^,，]{0,8}(?:假设|条件|要求|限制)"
)
DROPPED_BEFORE = (
    rf"(?:(?<![a-z])(?:{_DROP}|without(?! loss)|beyond|lack(?:s|ing)?|absence|no longer|no|regardless"
    r"|(?:not|n't) (?:assume|require|have)) (?:(?:the|this|that|our|any|of|its|about|assum[a-z]+"
    r"|requir[a-z]+|be|need) ){0,3}"
    r"|(?<![a-z])non-? ?(?=$)(?<!◆ is non-)|(?:去掉|放弃|放松|放宽|取消|没有|不再(?:假设|假定|要求)?)[^,，]{0,3})$"
)
DROPPED_AFTER = (
    rf" (?:{_ASSUMPTION} )?(?:of ◆ )?(?:fails|no longer|(?:is|are) (?:now )?(?:dropped|lost|relaxed"
    r"|removed|violated|gone"
    r"|no longer|not (?:assumed|required|guaranteed))|does not hold)|(?:假设)?不再?成立"
)
_OF_MATRICES = (Q.SYMMETRIC, Q.SKEW, Q.ORTHOGONAL, Q.ORTHONORMAL_COLUMNS, Q.IDEMPOTENT, Q.COMMUTING)
_ANY = r"(?:any|every|all|arbitrary|general|generic)(?: (?:square|real|two|invertible))*"
# A sentence that opens with a setting of its own, as "for paired data, ..." and "(b) ..." do.
_SETTING = (
    r"^\W*(?:for|in|with|during|under|within|on|at)(?! (?:th(?:is|at|ese|ose)|such|it|them|which|any|all|every|each"
    r"|both|particular|other words|fact|addition|example|instance|short|summary|turn|total|order|terms|respect|matrix"
    r"|vector|index|component)(?![a-z]))(?= [a-z])|^\W*[a-h]\)"
)
# One whose statements are for that setting, for the past, or on the word of others, unless it says that they last.
FOR_THE_TIME = (
    rf"{_SETTING}|(?<![a-z])(?:was|were|had|took|(?<!is )(?<!are )assumed|(?:up to|until) now|so far|previously"
    r"|(?:most|many|some) (?:(?:text)?books|authors|texts))(?![a-z])|之前|此前|前面|iff|if and only if|当且仅当"
)
LASTING = (
    r"(?<![a-z])(?:let|throughout|what follows|the following|(?:this|these) (?:section|chapter|notes?|lecture|post)"
    r"|(?:here|now) on|simplicity|generality|recall|fact that|since|because)(?![a-z])"
)
# What was only supposed holds while the sentences go on from it: they open with few words, or with one of these.
GOING_ON = (
    r"^\W*(?:[a-z]+ ){0,3}(?:so|and|also|hence|thus|therefore|since|because|by|using|let|note|indeed|moreover|similarly"
    r"|(?:substitut|plugg|multiply|expand|tak|sett|solv|rearrang|combin|apply|differentiat|summ|add|divid)ing)(?![a-z])"
    r"|^[^◆]*(?:(?<![a-z])(?:then|such|case|follows|implies)(?![a-z])|则|所以|因此|于是|此时|那么|可得|从而)"
)
NEW_SETTING = rf"{_SETTING}|^\W*(?:as it is|here(?! ◆)|now(?! ◆)|instead|现在|实际[上中])"
GENERALISING: dict[str, tuple[Ending, ...]] = {
    r"otherwise|^\W*(?:in general|more generally|(?:but )?if not)|否则|更一般地": (
        Ending(Reach.SUPPOSED, surely=True),
    ),
    r"^\W*(?:(?:if|when)(?! we| you| one|.* (?:also|further|moreover|in addition))|but|however|whereas"
    r"|(?:in|by) contrast"
    r"|in practice|on the other hand|in the (?:other|second) case|with an?|但是?|然而|反之)": (Ending(Reach.SUPPOSED),),
    r"this (?:is (?:not|no longer)|isn't|need not be) (?:so|the case|true)|(?:destroys|breaks|loses) (?:this|that|it)"
    r"|this (?:fails|no longer holds|does not hold)|^\W*(?:for|in|with) other|并非如此|不再成立": (
        Ending(Reach.LATEST),
    ),
    r"without (?:this|that|it)(?=,| assum| condition)|in (?:all|both) cases|at any other|^\W*elsewhere|inductive step"
    r"|under the alternative|其他点": (Ending(Reach.SUPPOSED), Ending(Reach.CONDITIONS)),
    r"^\W*(?:case (?!1|i\b|a\b)\w{1,3}\W|情[况形][二三2-9])": (Ending(Reach.SUPPOSED, surely=True),),
    r"(?:drop|forget|remove|relax)(?:s|ing|ping)? all (?:(?:of )?(?:the|these|our) )?(?:assumptions|hypotheses)": (
        Ending(Reach.ALL, surely=True),
    ),
    r"uncent(?:e?red)|raw data|未中心化": (Ending(Reach.ALL, (Q.CENTRED, Q.ZERO_MEAN)),),
    r"general case|^\W*(?:but|however,) in general|in general, however|in full generality|一般情[况形]": (
        Ending(Reach.SUPPOSED, surely=True),
        Ending(Reach.ALL, (*_OF_MATRICES, Q.UNCORRELATED, Q.ZERO_MEAN, Q.UNIT)),
    ),
    rf"{_ANY} matri(?:x|ces)(?! ◆)|(?:任意|一般)的?(?:方阵|矩阵)(?!◆)": (
        Ending(Reach.SUPPOSED, _OF_MATRICES, surely=True),
        Ending(Reach.ALL, _OF_MATRICES),
    ),
    rf"(?:{_ANY}|dependent|correlated) (?:random )?variables(?! ◆)": (Ending(Reach.ALL, (Q.UNCORRELATED,)),),
}
DEFINING = r"(?:(?:is|are) (?:called|said|termed)|we (?:call|say)).* (?:if|when|iff) |(?:如果|若).*称"
REFERRING_BACK = r"such|this|these|then|it|its|so|hence|thus|therefore|case|此时|这样|这种|则|于是"
ONE_CASE = (  # what follows in the sentence is one case, or a start
    r"for (?:example|instance|now|the moment)|e\.g\.?|initiali[sz](?:e|es|ed|ing)|initially"
    r"|(?:start|begin)(?:ing)? (?:from|with)"
    r"|(?:special|simplest|simple|first) case|case (?:\d|i+|[abc])|(?:suppose|assume|consider) first"
    r"|first,? (?:suppose|assume|consider)"
    r"|例如|比如|初始化|特殊情[况形]|先(?:假设|考虑|设)"
)
INSTEAD = (
    r"(?:now|next),? (?:let|suppose|assume|consider|take)|(?:suppose|assume|consider) (?:now|next)"
    r"|what if|this time|现在(?:设|假设|考虑)"
)
ANY_OTHER = r"(?:any|every|all|an) ?other (?:(?:choice|value)s? of )?$|其他的?$"
ONLY = r" ?(?:is|are|be) (?:now )?(?:merely|only|just|instead)|只是|仅仅?是"
