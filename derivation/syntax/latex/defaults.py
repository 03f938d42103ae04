"""Macros that notes use without defining them: those of common packages, and those whose name leaves no doubt.

An author's own definition always wins.
"""

_OPERATOR_NAMES = """tr Tr trace Trace diag Diag rank Rank sign sgn softmax sigmoid relu ReLU logit Var var Cov cov Corr
    corr KL Span proj adj erf vech dom range Null logdet const"""
_COLOURS = "red blue green orange purple gray pink"

BODIES = {
    **{name: rf"\operatorname{{{name}}}" for name in _OPERATOR_NAMES.split()},
    **dict.fromkeys(_COLOURS.split(), "{#1}"),
    **dict.fromkeys(["bm", "bs", "bold", "vb", "vectorbold", "mbf"], r"\boldsymbol{#1}"),
    **dict.fromkeys(["Bbb", "mathds", "mathbbm"], r"\mathbb{#1}"),
    **dict.fromkeys(["R", "RR", "reals", "Reals", "real", "Real", "bbR"], r"\mathbb{R}"),
    **dict.fromkeys(["E", "EE", "bbE"], r"\mathbb{E}"),
    **dict.fromkeys(["T", "transpose", "trans", "transp"], r"\top"),
    **dict.fromkeys(["defeq", "eqdef"], r"\triangleq"),
    **dict.fromkeys(["nicefrac", "sfrac", "flatfrac"], r"\frac{#1}{#2}"),
    **dict.fromkeys(["dd", "diff"], r"\mathrm{d}"),
    **dict.fromkeys(["bmqty", "bmat"], r"\begin{bmatrix}#1\end{bmatrix}"),
    **dict.fromkeys(["vmqty", "mdet"], r"\begin{vmatrix}#1\end{vmatrix}"),
    **dict.fromkeys(["delimsize", "nonscript", "global"], ""),
    **dict.fromkeys(["pmqty", "pmatrix"], r"\begin{pmatrix}#1\end{pmatrix}"),
    **dict.fromkeys(["intertext", "shortintertext"], r"\\ \text{#1} \\"),
    "P": r"\mathbb{P}",
    "iid": r"\overset{iid}{\sim}",
    "Z": r"\mathbb{Z}",
    "argmin": r"\operatorname*{argmin}",
    "argmax": r"\operatorname*{argmax}",
    "norm": r"\left\lVert #1 \right\rVert",
    "abs": r"\left\lvert #1 \right\rvert",
    "pqty": r"\left( #1 \right)",
    "bqty": r"\left[ #1 \right]",
    "qty": "",
    "grad": r"\nabla",
    "vdot": r"\cdot",
    "cross": r"\times",
    "half": r"\frac{1}{2}",
    "eps": r"\epsilon",
    "infin": r"\infty",
    "vcentcolon": ":",
    "qq": r"\quad \text{#1} \quad",
    "st": r"\text{s.t.}",
    "operatornamewithlimits": r"\operatorname*",
}

# Environments that are a plain matrix with an option for its looks.
MATRICES = {
    name: f"{fence}matrix"
    for fence in ("", "p", "b", "B", "v", "V")
    for name in (f"{fence}matrix*", f"{fence}smallmatrix*", f"{fence}NiceMatrix")
}

# The physics package's matrices, whose kind depends on the brackets round the entries.
MATRIX_COMMANDS = ("\\mqty", "\\smqty", "\\matrixquantity")
MATRIX_FORMS = {("(", ")"): "pmatrix", ("[", "]"): "bmatrix", ("|", "|"): "vmatrix", ("{", "}"): "matrix"}

# The physics package's derivatives, whose form depends on how many arguments follow.
DERIVATIVES = {"\\pdv": r"\partial", "\\dv": r"\mathrm{d}", "\\odv": r"\mathrm{d}"}
DERIVATIVE_FORMS = {1: r"\frac{D#1}{D #2#1}", 2: r"\frac{D#1 #2}{D #3#1}", 3: r"\frac{D^2 #2}{D #3 D #4}"}
