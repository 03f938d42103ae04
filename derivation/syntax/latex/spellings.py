"""Every spelling that the parser knows, by what it means. A new spelling is a new word in one of these tables."""

import unicodedata


def _by_spelling(meanings: dict[str, str]) -> dict[str, str]:
    return {spelling: meaning for meaning, spellings in meanings.items() for spelling in spellings.split()}


def _commands(names: str) -> dict[str, str]:
    return {"\\" + name: name for name in names.split()}


_GREEK = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma tau upsilon
    phi chi psi omega"""
_CAPITALS = "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"

LETTERS = (
    _commands(f"{_GREEK} {_CAPITALS} varepsilon vartheta varphi varrho varsigma varpi varkappa")
    | _commands("ell infty hbar imath jmath aleph emptyset Re Im triangle")
    | {f"\\var{name}": name for name in _CAPITALS.split()}
    | {f"\\up{name}": name for name in _GREEK.split()}
    | _by_spelling({"emptyset": r"\varnothing", "triangle": r"\bigtriangleup \vartriangle"})
)
TRANSPOSES = frozenset(r"\top \intercal".split())
WORDS = _commands(
    """log ln lg exp sin cos tan cot sec csc sinh cosh tanh coth arcsin arccos arctan det dim ker deg gcd hom arg
    min max sup inf lim limsup liminf Pr"""
)
OPERATORS = _commands("sum prod int iint iiint oint nabla partial bigcup bigcap bigoplus bigotimes bigodot") | {
    "\\triangledown": "nabla",
    "\\bigtriangledown": "nabla",
    "\\intop": "int",
}
DOTS = _by_spelling(
    {
        "across": r"\dots \ldots \cdots \hdots \dotsc \dotsb \dotsm \dotso \dotsi",
        "down": r"\vdots",
        "diagonal": r"\ddots",
    }
)
MARKS = _by_spelling({"'": r"\prime", "dagger": r"\dagger \dag", "!": "!", "%": r"\%"})
SIGNS = _by_spelling({"+": "+", "-": "-", "pm": r"\pm", "mp": r"\mp"})
INFIXES = _commands("times odot circ otimes oslash oplus cup cap setminus wedge vee") | _by_spelling(
    {
        "cdot": r"\cdot \bullet \centerdot \cdotp",
        "/": r"/ \div \slash",
        "*": r"* \ast \star \*",
        "setminus": r"\backslash",
        "wedge": r"\land",
        "vee": r"\lor",
        "mod": r"\bmod \mod",
    }
)
RELATIONS = _by_spelling(
    {
        "=": "=",
        ":=": r"\coloneqq \coloneq \triangleq \doteq \Coloneqq \colonequals",
        "=:": r"\eqqcolon",
        "equiv": r"\equiv",
        "approx": r"\approx \simeq \cong \approxeq \thickapprox \asymp \fallingdotseq",
        "!=": r"\neq \ne",
        "<": r"< \lt",
        "<=": r"\le \leq \leqslant \leqq",
        ">": r"> \gt",
        ">=": r"\ge \geq \geqslant \geqq",
        "<<": r"\ll \lesssim",
        ">>": r"\gg \gtrsim",
        "prec": r"\prec",
        "preceq": r"\preceq \preccurlyeq",
        "succ": r"\succ",
        "succeq": r"\succeq \succcurlyeq",
        "propto": r"\propto \varpropto",
        "in": r"\in \isin",
        "notin": r"\notin",
        "subset": r"\subset \sub \subseteq \subsetneq",
        "supset": r"\supset \supseteq \supsetneq \ni",
        "sim": r"\sim \thicksim \backsim",
        "<-": r"\leftarrow \gets \longleftarrow",
        "->": r"\to \rightarrow \longrightarrow \leadsto \rightsquigarrow \searrow \nearrow \downarrow \uparrow",
        "<->": r"\leftrightarrow \longleftrightarrow",
        "mapsto": r"\mapsto \longmapsto",
        "perp": r"\perp \bot",
    }
)
NEGATIONS = {"=": "!=", "equiv": "!=", "approx": "!=", "in": "notin"}
DIGRAPHS = {":=": ":=", ":equiv": ":=", "=:": "=:", "==": "=", "<=": "<=", ">=": ">=", "<<": "<<", ">>": ">>"}
TYPED_ARROWS = {"- >": "->", "- - >": "->", "< - >": "<->", "< - - >": "<->", "= >": "implies", "<= >": "iff"}
DEFINING_NOTES = frozenset(r"def def. df delta triangle . cdot wedge 定义".split())  # over an equals sign
JOINS = _by_spelling(
    {
        "implies": r"\Rightarrow \implies \Longrightarrow \therefore \Downarrow \rArr",
        "implied by": r"\Leftarrow \impliedby \Longleftarrow \because",
        "iff": r"\Leftrightarrow \iff \Longleftrightarrow \Updownarrow",
        "for": r"\forall",
        "exists": r"\exists \exist",
        "and": r"\&",
    }
)
JOINING_WORDS = {
    word: join
    for join, words in {
        "and": "and|且|并且|和|以及",
        "or": "or|或|或者",
        "implies": "so|hence|thus|therefore|then|implies|so that|i.e|gives|所以|因此|则|即|故|得",
        "implied by": "since|because|as|using|by|因为|由于",
        "iff": "iff|if and only if|当且仅当",
        "where": "where|with|let|其中|令",
        "subject to": "s.t|st|s. t|subject to|subj. to|such that|subject to the constraint|使得|满足|约束",
        "if": "if|when|whenever|provided|given|若|如果|当",
        "for": "for|for all|for each|for every|for any|对于|对任意|对所有",
        "exists": "for some|存在",
    }.items()
    for word in words.split("|")
}
OTHERWISE = frozenset("otherwise else o.w o/w ow elsewhere other others 其他 其它 否则".split())
SEPARATORS = {",": ",", ";": ";", ":": ":", "\\colon": ":", ".": "."}

OPENERS = _by_spelling(
    {"(": r"( \lparen \lgroup", "[": r"[ \lbrack", "{": r"\{ \lbrace", "<": r"\langle \lang"}
    | {"floor": r"\lfloor", "ceil": r"\lceil"}
)
CLOSERS = _by_spelling(
    {")": r") \rparen \rgroup", "]": r"] \rbrack", "}": r"\} \rbrace", ">": r"\rangle \rang"}
    | {"floor": r"\rfloor", "ceil": r"\rceil"}
)
PARTNERS = {"(": ")", "[": "]", "{": "}", "<": ">", "floor": "floor", "ceil": "ceil"}
BARS = {  # the bar, and the side that its spelling suggests
    "|": ("|", ""),
    "\\vert": ("|", ""),
    "\\lvert": ("|", "left"),
    "\\rvert": ("|", "right"),
    "\\mid": ("|", "middle"),
    "\\|": ("||", ""),
    "\\Vert": ("||", ""),
    "\\lVert": ("||", "left"),
    "\\rVert": ("||", "right"),
    "\\parallel": ("||", "middle"),
}
SIZES = {"\\left": "left", "\\right": "right", "\\middle": "middle", "\\mleft": "left", "\\mright": "right"} | {
    f"\\{size}{letter}": side
    for size in ("big", "Big", "bigg", "Bigg")
    for letter, side in {"": "", "l": "left", "r": "right", "m": "middle"}.items()
}

FONTS = _by_spelling(
    {
        "bold": r"\mathbf \boldsymbol \pmb \mathbfit \symbf \symbfit",
        "blackboard": r"\mathbb",
        "calligraphic": r"\mathcal \mathscr",
        "fraktur": r"\mathfrak",
        "sans": r"\mathsf",
        "roman": r"\mathrm \operatorname \mathtt",
        "italic": r"\mathit \mathnormal",
    }
)
FONT_SWITCHES = _by_spelling(
    {"bold": r"\bf \boldmath", "calligraphic": r"\cal", "sans": r"\sf", "roman": r"\rm \tt", "italic": r"\it \mit"}
)
TEXTS = _by_spelling(  # the font of a text of one letter
    {
        "roman": r"\text \textrm \textnormal \mbox \hbox \textup \texttt \textsc",
        "bold": r"\textbf",
        "sans": r"\textsf",
        "italic": r"\textit \emph",
    }
)
ACCENTS = _commands("dot ddot check breve acute grave mathring underline") | _by_spelling(
    {"hat": r"\hat \widehat", "bar": r"\bar \overline", "tilde": r"\tilde \widetilde", "vec": r"\vec \overrightarrow"}
)
ACCENTS_SET_OVER = {"sim": "tilde", "wedge": "hat", "-": "bar", "->": "vec", "cdot": "dot", ".": "dot"}
FRACTIONS = _by_spelling({"frac": r"\frac \dfrac \tfrac \cfrac", "binom": r"\binom \dbinom \tbinom"})
STACKS = {"\\overset": "^", "\\stackrel": "^", "\\underset": "_"}
BRACES = frozenset(r"\underbrace \overbrace \underbracket \overbracket".split())
LONG_SIGNS = _by_spelling(
    {
        "=": r"\xlongequal",
        "\\to": r"\xrightarrow \underrightarrow",
        "\\gets": r"\xleftarrow",
        "\\implies": r"\xRightarrow",
    }
)

SPACES = (  # widths, in thin spaces
    dict.fromkeys(r"\, \thinspace".split(), 1)
    | dict.fromkeys([*r"\: \; \> ~ \space \medspace \thickspace \nobreakspace".split(), "\\ "], 2)
    | dict.fromkeys(r"\quad \qquad \enspace \hfill \enskip".split(), 6)
)
WIDE_SPACE = 4
ROW_ENDS = frozenset(r"\\ \cr \newline".split())
IGNORED = (  # commands that change no meaning, with the number of arguments that go with them
    dict.fromkeys(
        r"""\! \/ \limits \nolimits \displaystyle \textstyle \scriptstyle \scriptscriptstyle \nonumber \notag \hline
        \hdashline \tiny \scriptsize \footnotesize \small \normalsize \large \Large \LARGE \huge \Huge \strut
        \mathstrut \relax \allowbreak \nobreak \qedhere \qed \square \blacksquare \Box \checkmark \negthinspace
        \negmedspace \negthickspace \displaybreak \xspace \protect \centering \toprule \midrule \bottomrule \vline
        \noindent \smallskip \medskip \bigskip \pause \phantomsection “ ” $ \[ \] \( \)""".split(),
        0,
    )
    | dict.fromkeys(
        r"""\color \textcolor \colorbox \label \tag \phantom \hphantom \vphantom \vspace \textcircled \require \cline
        \eqref \ref \footnote \noalign \cssId \class \style \href \raisebox \scalebox \cellcolor \rowcolor""".split(),
        1,
    )
    | dict.fromkeys(r"\rule \fcolorbox \setlength \multicolumn \resizebox".split(), 2)
    | {"\\definecolor": 3}
)
TRANSPARENT = frozenset(  # commands that only dress their argument
    r"""\boxed \fbox \bbox \mathop \mathrel \mathbin \mathord \mathopen \mathclose \mathpunct \mathinner \smash
    \ensuremath \mathclap \mathllap \mathrlap \clap \cancel \bcancel \xcancel \lefteqn \shoveleft \shoveright
    \displaylines \eqalign \Aboxed \vcenter""".split()
)

MATRICES = {  # the bars that an environment draws
    **dict.fromkeys("matrix pmatrix bmatrix Bmatrix smallmatrix psmallmatrix bsmallmatrix array subarray".split(), ""),
    "vmatrix": "|",
    "Vmatrix": "||",
}
CASES = frozenset("cases dcases rcases numcases".split())
DISPLAYS = frozenset(
    """equation align aligned alignat alignedat flalign gather gathered multline multlined split eqnarray displaymath
    dmath IEEEeqnarray""".split()
)
WITH_COLUMN_ARGUMENT = frozenset("array subarray alignat alignedat IEEEeqnarray".split())

# Names that authors type as bare letters.
FUNCTION_NAMES = frozenset(
    """tr Tr ln KL trace Trace det Det diag Diag rank Rank vec exp Exp log sin cos tan tanh sinh cosh min max arg argmin
    argmax Var var Cov cov Corr corr dist sign sgn softmax Softmax sigmoid Sigmoid relu ReLU logit span null Span dim
    proj Proj const Bias bias MSE RMSE RSS TSS SSE SSR SST SNR FLOPs NLL ELBO Loss loss cost Cost mean std lim sup
    adj erf erfc sech arcsin arccos arctan row col Ber Bern Beta Dir""".split()
)
SCRIPT_NAMES = frozenset(
    "new old MLE mle ML MAP map OLS ols LS GLS opt out val test true pred post init prev next avg err reg emp".split()
)
OPTIMISERS = _by_spelling(
    {
        "min": "min Min minimize minimise Minimize Minimise",
        "max": "max Max maximize maximise Maximize Maximise",
        "argmin": "argmin Argmin",
        "argmax": "argmax Argmax",
    }
)
HEADS = frozenset("exp log ln min max argmin argmax sup inf lim limsup liminf".split())

UNICODE_FONTS = {
    "DOUBLE-STRUCK": "\\mathbb",
    "SCRIPT": "\\mathcal",
    "FRAKTUR": "\\mathfrak",
    "BOLD": "\\boldsymbol",
    "SANS-SERIF": "\\mathsf",
}
UNICODE = (
    {
        unicodedata.lookup(f"GREEK {case} LETTER {name.replace('ambda', 'amda')}"): "\\" + name
        for case, names in (("SMALL", _GREEK), ("CAPITAL", _CAPITALS))
        for name in names.split()
    }
    | _by_spelling({"-": "− – — ‐ ‑", "\\cdot": "· ⋅ ∙ •", "'": "′ ’ ‘", "' '": "″", ".": "。", ",": "、", "*": "∗ ⋆"})
    | _by_spelling({"\\langle": "⟨ 〈", "\\rangle": "⟩ 〉", "\\|": "‖ ∥", "|": "∣", "[": "【", "]": "】", "/": "∕ ⁄"})
    | _by_spelling({"\\{": "｛", "\\}": "｝", "\\le": "≤ ⩽ ≦", "\\ge": "≥ ⩾ ≧", "\\sim": "∼ ～", "\\perp": "⊥ ⟂"})
    | dict.fromkeys("①②③④⑤⑥⑦⑧⑨⑩", "\\notag")
    | {"½": "\\frac 1 2", "¼": "\\frac 1 4", "⅓": "\\frac 1 3"}
    | {
        pair[0]: "\\" + pair[1:]
        for pair in """…dots ⋯cdots ⋮vdots ⋱ddots ×times ÷div ±pm ∓mp ⊙odot ∘circ ⊗otimes ⊕oplus ⊘oslash ∪cup ∩cap
        ∑sum ∏prod ∫int ∇nabla ∂partial √sqrt ∞infty ℓell ϵepsilon ϕphi ϑvartheta ςvarsigma ∆Delta ∅emptyset ⊤top
        ⊺intercal †dagger ≠neq ≈approx ≃simeq ≅cong ≡equiv ≜triangleq ≝triangleq ≔coloneqq ≪ll ≫gg ≺prec ≻succ
        ⪯preceq ⪰succeq ≼preceq ≽succeq ∝propto ∈in ∉notin ⊂subset ⊆subseteq ⊃supset ⊇supseteq ←gets →to ⟶to
        ↦mapsto ↔leftrightarrow ⇒Rightarrow ⟹implies ⇐Leftarrow ⇔Leftrightarrow ⟺iff ∀forall ∃exists ∴therefore
        ∵because ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ∎qed □qed""".split()
    }
)
