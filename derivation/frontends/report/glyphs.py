"""The characters that LaTeX's commands draw, by the part that they play in a formula."""

import unicodedata


def _table(text: str) -> dict[str, str]:
    """From words such as `≤le,leq`: a character, and the names of the commands that draw it."""
    return {"\\" + name: word[0] for word in text.split() for name in word[1:].split(",")}


_SMALL = _table(
    """αalpha βbeta γgamma δdelta ϵepsilon εvarepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa ϰvarkappa λlambda μmu
    νnu ξxi οomicron πpi ϖvarpi ρrho ϱvarrho σsigma ςvarsigma τtau υupsilon ϕphi φvarphi χchi ψpsi ωomega"""
)
_CAPITAL = _table("ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega")

ITALIC = _SMALL | {"\\var" + name[1:]: char for name, char in _CAPITAL.items()} | _table("ıimath ȷjmath ∂partial")
UPRIGHT = (
    _CAPITAL
    | {"\\up" + name[1:]: char for name, char in _SMALL.items()}
    | _table(
        """ℓell ∞infty,infin ℏhbar ℵaleph ∅emptyset,varnothing ℜRe ℑIm ∇nabla ⊤top ⊺intercal ⊥bot ∀forall ∃exists,exist
        ∄nexists ¬neg,lnot △triangle,bigtriangleup ▽triangledown,bigtriangledown □square,Box,qed ■blacksquare ∠angle
        ✓checkmark †dagger,dag ‡ddagger …dots,ldots,hdots,dotsc,dotso ⋯cdots,dotsb,dotsm,dotsi ⋮vdots ⋱ddots ♯sharp
        \\backslash °degree §S ∁complement ℘wp"""
    )
    | {"\\" + char: char for char in "%$#&_"}
)
BINARY = {"+": "+", "-": "−", "*": "∗"} | _table(
    """±pm ∓mp ×times ÷div ⋅cdot,cdotp,centerdot ∙bullet ∘circ ∗ast ⋆star ⊙odot ⊗otimes ⊕oplus ⊖ominus ⊘oslash ∪cup ∩cap
    ∖setminus ∧wedge,land ∨vee,lor ⊔sqcup ⊎uplus ⋄diamond ⊛circledast ⊠boxtimes"""
)
RELATIONS = {char: char for char in "=<>:"} | _table(
    """<lt >gt ≤le,leq ≥ge,geq ⩽leqslant ⩾geqslant ≦leqq ≧geqq ≠ne,neq ≰nleq ≱ngeq ≡equiv ≈approx,thickapprox ≊approxeq
    ∼sim,thicksim ∽backsim ≁nsim ≃simeq ≅cong ≍asymp ≒fallingdotseq ≐doteq ≜triangleq ≔coloneqq,coloneq,colonequals
    ≕eqqcolon ≪ll ≫gg ≲lesssim ≳gtrsim ≺prec ≻succ ⪯preceq ⪰succeq ≼preccurlyeq ≽succcurlyeq ∝propto,varpropto ∈in,isin
    ∉notin ∋ni ⊂subset,sub ⊆subseteq ⊊subsetneq ⊃supset ⊇supseteq ⊋supsetneq ⊥perp ∥parallel ∣mid ∤nmid ⊢vdash ⊨models
    ←leftarrow,gets →to,rightarrow ↔leftrightarrow ⟵longleftarrow ⟶longrightarrow ⟷longleftrightarrow ↦mapsto
    ⟼longmapsto ⇐Leftarrow ⇒Rightarrow,rArr ⇔Leftrightarrow ⟸Longleftarrow,impliedby ⟹Longrightarrow,implies
    ⟺Longleftrightarrow,iff ⇏nRightarrow ↑uparrow ↓downarrow ⇑Uparrow ⇓Downarrow ⇕Updownarrow ↗nearrow ↘searrow
    ⇝leadsto,rightsquigarrow ↪hookrightarrow ∴therefore ∵because △vartriangle"""
)
OPENERS = {"(": "(", "[": "[", "\\{": "{"} | _table("(lparen [lbrack {lbrace ⟨langle,lang ⌊lfloor ⌈lceil |lvert ‖lVert")
CLOSERS = {")": ")", "]": "]", "\\}": "}"} | _table(")rparen ]rbrack }rbrace ⟩rangle,rang ⌋rfloor ⌉rceil |rvert ‖rVert")
BARS = {"|": "|", "\\|": "‖", "‖": "‖", "/": "/"} | _table("|vert ‖Vert")
DELIMITERS = OPENERS | CLOSERS | BARS | {"<": "⟨", ">": "⟩", ".": "", "\\mid": "|", "\\backslash": "\\"}
PUNCTUATION = {",": ",", ";": ";", "\\colon": ":"}
SUMS = _table("∑sum ∏prod ∐coprod ⋃bigcup ⋂bigcap ⨁bigoplus ⨂bigotimes ⨀bigodot ⋀bigwedge ⋁bigvee")
INTEGRALS = _table("∫int,intop ∬iint ∭iiint ∮oint")
WORDS_WITH_LIMITS = frozenset(r"\min \max \sup \inf \lim \limsup \liminf \det \gcd \Pr".split())

ACCENTS = _table("ˆhat ˜tilde ¯bar ˙dot ¨ddot ˇcheck ˘breve ´acute `grave ˚mathring →vec")
WIDE_ACCENTS = _table("\u0302widehat ~widetilde →overrightarrow ←overleftarrow")
BRACES = _table("⏞overbrace ⏟underbrace ⎴overbracket ⎵underbracket")
LONG_ARROWS = _table("→xrightarrow ←xleftarrow ⇒xRightarrow ⇔xLeftrightarrow =xlongequal")

ALPHABETS = {  # by the words in Unicode's names of their letters
    "\\" + name: alphabet
    for alphabet, names in {
        "BOLD": "mathbf bf textbf symbf",
        "BOLD ITALIC": "boldsymbol pmb mathbfit symbfit boldmath",
        "DOUBLE-STRUCK": "mathbb",
        "SCRIPT": "mathcal mathscr cal",
        "FRAKTUR": "mathfrak",
        "SANS-SERIF": "mathsf sf textsf",
        "MONOSPACE": "mathtt tt texttt",
        "UPRIGHT": "mathrm rm",
        "": "mathit mathnormal it mit",
    }.items()
    for name in names.split()
}


def in_alphabet(char: str, alphabet: str) -> str:
    """The letter of a mathematical alphabet, since browsers know no `mathvariant` but the upright one."""
    name = unicodedata.name(char, "")
    for word in ("LATIN ", "GREEK ", "LETTER ", "LUNATE "):
        name = name.replace(word, "")
    candidates = [f"MATHEMATICAL {alphabet} {name}", f"{alphabet.replace('FRAKTUR', 'BLACK-LETTER')} {name}"]
    for candidate in [*candidates, f"MATHEMATICAL {alphabet[:4]} {name}"] if alphabet else ():
        try:
            return unicodedata.lookup(candidate)
        except KeyError:
            continue
    return char
