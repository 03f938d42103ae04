r"""Well-known formulas of machine learning, statistics and linear algebra, each with all its usual forms.

A pattern is matched against a spelling with no fonts, backslashes, braces or spaces: `\hat{\sigma}^2` is `hatsigma^2`.
In a form, `w` is the letter of the left side, a letter in ROLES may stand only for what its pattern matches, and any
other may stand for any quantity.
"""

# ruff: noqa: E501

import re
from enum import StrEnum
from functools import lru_cache
from typing import Any

from derivation.frozen import frozen


class Change(StrEnum):
    """Where several give the same formula, the first is named."""

    SIGN = "a sign differs"
    QUOTIENT = "it multiplies in place of dividing, or the reverse"
    POWER = "a power or a root differs"
    TERM = "a term is missing"
    FACTOR = "a factor is missing"
    FUNCTION = "a function or a sum is missing"
    BRACKET = "a bracket is out of place"


@frozen
class Standard:
    name: str
    words: str  # a pattern for the words before it, in lower case; empty where the left side is enough
    left: str  # a pattern for the start of its left side
    forms: tuple[str, ...]
    unless: str = ""  # words after which it is something else
    allows: tuple[Change, ...] = ()  # those that give another formula in common use
    others: tuple[str, ...] = ()  # right formulas that are one change from a form

    def is_named_by(self, words: str) -> bool:
        return _has(self.words, words) and not (self.unless and _has(self.unless, words))


@lru_cache(maxsize=8192)
def _has(pattern: str, words: str) -> bool:
    """An editor has the same words searched after every edit."""
    return re.search(pattern, words) is not None


_SCRIPT = r"(?:[_^].*)?"
_SPREAD = r"(?:hat)?(?:sigma|tau|s|S|[sS][eEdD]|std)(?:[_^][^(\[]*)?(?:[(\[]\w+[)\]])?"
_CALL = r"(?:[_^][^(\[]*)?[(\[].*"
ROLES = {
    "n": rf"[nNmMT]{_SCRIPT}",
    "k": rf"[kpdKq]{_SCRIPT}",
    "eta": rf"(?:eta|alpha|gamma|lambda|rho|mu|tau|(?:var)?epsilon|lr){_SCRIPT}(?:\(\w+\))?",
    "beta": rf"(?:beta|gamma|rho|alpha|mu){_SCRIPT}",
    "gamma": r"gamma",
    "lambda": rf"(?:lambda|alpha|delta){_SCRIPT}",
    "epsilon": r"(?:var)?epsilon|delta",
    "g": rf"(?:nabla|triangledown|partial|frac(?:partial|d))(?!\^2).*|g{_SCRIPT}|[fJLE]'.*",
    "H": rf"(?:nabla|fracpartial)\^2.*|[HJ]{_SCRIPT}(?:\(.*)?|[fJLl]''.*|ell''.*",
    "f": r"[fFg](?:_\w)?\(.*",
    "sigma": _SPREAD,
    "tau": _SPREAD,
    "mu": rf"(?:hat)?mu{_SCRIPT}|(?:bar|overline).*|E{_CALL}",
    "nu": rf"(?:hat)?mu{_SCRIPT}|(?:bar|overline).*|E{_CALL}",
    "P": rf"(?:[pPqQf]|Pr|pi){_CALL}",
    "Q": rf"(?:[pPqQf]|Pr|pi){_CALL}",
    "R": rf"(?:[pPqQf]|Pr|pi){_CALL}",
    "J": r"(?:[pPqQf]|Pr)(?:_\w+)?\((?:(?!mid).)*(?:[,p<>]|[A-Z]{2}).*",  # a joint probability
    "p": rf"(?:hat)?(?:[pP]|theta|pi|phi|barX){_SCRIPT}(?:\(.*)?",
    "r": rf"[rR]{_SCRIPT}(?:\(.*)?",
    "V": rf"(?:max.*)?(?:hat)?[vVqQ]{_CALL}",
    "C": rf"[cC]ov{_CALL}|(?:hat)?(?:sigma|s|S|C)_.*",
    "A": rf"(?:[vV]ar|[VD]){_CALL}",
    "B": rf"(?:[vV]ar|[VD]){_CALL}",
    **dict.fromkeys("UW", r"(?:P|Pr)\(\w\)"),
    "D": rf"D{_CALL}",
    "K": r"(?:D_)?KL.*",
    "X": r"(?:tilde)?(?:X|A|Phi|H|Z)",
    **{name: name for name in ("TP", "TN", "FP", "FN")},
}
_CHOICES = {
    "@score": ("z", "u x", "(u x + b)"),
    "@mean": ("", r"\frac{1}{n}"),
    "@scale": (r"\frac{1}{n}", "", r"\frac{1}{2}", r"\frac{1}{2 n}"),
    "@unbiased": (r"\frac{1}{n - 1}", r"\frac{1}{n}"),
    "@prediction": ("z_i", "u x_i", "(u x_i + b)"),
    "@root": (r"\sqrt{v + \epsilon}", r"(\sqrt{v} + \epsilon)", r"\sqrt{v}"),
}
TERM, FACTOR, POWER = Change.TERM, Change.FACTOR, Change.POWER

_BETA_KERNEL = ("z^{a - 1} (1 - z)^{b - 1}",)
_DROPPED = (TERM, FACTOR, Change.FUNCTION)

_PARAMETER = r"(?:hat)?(?:theta|Theta|[wWxb]|beta|phi)(?:[_^'][^(]*|\^\(.*\)|_\w\^\(.*\))?$"
_ESTIMATE = r"(?:hat)?(?:theta|[wWxb]|beta)"
_LOSS = r"(?:[LJECHRl]|ell|[lL]oss|[cC]ost|B?CE|R?MSE)(?:$|[_(^])"
_VARIANCE = r"(?:hat)?(?:(?:sigma|[sS])(?:_\w+)?\^2(?!\(\w-)|(?:[vV]ar|V|D)[(\[])"
_DEVIATION = r"(?:hat)?(?:(?:sigma|[sS])(?:_\w+)?$|(?:SD|sd|std)\b)"
_MOMENT, _MEAN = r"(?:[vV]ar|V|D)[(\[]\w+[)\]]$", r"E[(\[]\w+[)\]]$"
_ASCENT = "ascent|maximi[sz]|maximum|fitness|elbo|likelihood|reward|policy|上升|最大化|似然|策略"


def filled(template: str) -> list[str]:
    """A form with each choice in place of each word that starts with @."""
    mark = next((each for each in _CHOICES if each in template), None)
    if mark is None:
        return [" ".join(template.split())]
    return [each for choice in _CHOICES[mark] for each in filled(template.replace(mark, choice))]


def _row(name: str, words: str, left: str, *forms: str, **options: Any) -> Standard:
    return Standard(name, words, left, forms, **options)


# fmt: off
FORMULAS = (
    # Activations and layers
    _row("the logistic function", "sigmoid|logistic|逻辑|对数几率", r"(?:[ghfSs](?:_\w+)?\(|[pya]$|haty$)", r"\frac{1}{1 + e^{-@score}}"),
    _row("the logistic function", "", r"(?:sigma|[sS]igmoid|logistic|expit)\([^-][^,;]*$", r"\frac{1}{1 + e^{-@score}}"),
    _row("the derivative of the logistic function", "sigmoid|logistic", r"(?:sigma|[gf])'\(", "y (1 - y)", r"\frac{e^{-z}}{(1 + e^{-z})^2}", unless="tanh"),
    _row("the hyperbolic tangent", "", r"tanh", r"\frac{e^z - e^{-z}}{e^z + e^{-z}}"),
    _row("the softplus function", "softplus", r"(?:[sS]oftplus|[fg]|zeta)\(", r"\log(1 + e^z)"),
    _row("the logit", "", r"logit\(\w+\)$", r"\log \frac{y}{1 - y}"),
    _row("the softmax", "softmax", r"(?:[sS]oftmax|sigma|[pPyaSs]|haty|alpha)", r"\frac{e^z}{\sum_i e^{z_i}}", r"\frac{e^{u x}}{\sum_i e^{u_i x}}", allows=(FACTOR,)),
    _row("scaled attention", "attention|注意力", r"[aA]tt", r"\operatorname{softmax}(\frac{q u}{\sqrt{d}}) v", allows=(FACTOR,)),
    _row("a normalisation", "normali[sz]|归一化|标准化", r"(?:hat|tilde)?[xz]", r"\frac{x - \mu}{\sqrt{\sigma^2 + \epsilon}}", r"\frac{x - \mu}{\sigma}", r"\frac{x - \mu}{\sigma + \epsilon}", r"\frac{x - \mu}{\sqrt{\sigma + \epsilon}}", allows=(TERM, FACTOR)),
    _row("the reparameterisation", "reparamet|重参数", r"z", r"\mu + \sigma \epsilon", allows=(TERM,)),
    _row("the Gaussian kernel", "gaussian|rbf|radial|squared.exponential|高斯|径向", r"(?:[kK]|kappa)(?:_\w+)?\(", r"\exp(-\frac{\|x - y\|^2}{2 \sigma^2})", r"\exp(-\frac{\|x - y\|^2}{\sigma^2})", r"\exp(-\gamma \|x - y\|^2)", r"\exp(-\frac{\|x - y\|}{\sigma})", allows=(FACTOR,)),
    # Losses and information
    _row("the cross-entropy", "cross.entropy|交叉熵", _LOSS, r"-@mean \sum_i y_i \log z_i", r"-(y \log z + (1 - y) \log(1 - z))", r"-@mean \sum_i (y_i \log z_i + (1 - y_i) \log(1 - z_i))", r"-@mean \sum_i \sum_i y_i \log z_i", others=(r"-@mean \sum_i \log z_i", r"-\log z", r"-y \log z", r"-\log(1 - z)"), unless="likelihood|似然"),
    _row("the entropy", "entropy|熵", r"(?:H|Ent|Entropy)[(\[]\w+[)\]]$", r"-\sum_i y_i \log y_i", r"-E[\log y]", r"E[-\log y]", r"-p \log p - (1 - p) \log(1 - p)"),
    _row("the KL divergence", "", r"(?:D_)?KL|D_kl", r"\sum_i y_i \log \frac{y_i}{z_i}", r"E[\log \frac{y}{z}]"),
    _row("the mutual information", "mutual information|互信息", r"M?I[(\[]", r"\sum_i \sum_i y_i \log \frac{y_i}{x_i z_i}", r"\sum_i y_i \log \frac{y_i}{x_i z_i}", r"E[\log \frac{y}{x z}]", others=(r"\sum_i \sum_i y_i \log \frac{y_i}{x_i}",)),
    _row("the Gini impurity", "gini|基尼", r"(?:Gini|G|I)", r"1 - \sum_i p_i^2", r"\sum_i p_i (1 - p_i)"),
    _row("the squared error", "squared? (?:error|loss)|least.squares|mse|均方|平方|最小二乘", _LOSS, r"@scale \sum_i (y_i - @prediction)^2", r"\sqrt{\frac{1}{n} \sum_i (y_i - @prediction)^2}", allows=(TERM, FACTOR), unless="likelihood|似然"),
    _row("the hinge loss", "hinge|合页", _LOSS, r"\max(0, 1 - y @score)", r"@mean \sum_i \max(0, 1 - y_i @prediction)", allows=(FACTOR,)),
    _row("the logistic loss", "logistic loss|log.loss", _LOSS, r"\log(1 + e^{-y @score})", r"@mean \sum_i \log(1 + e^{-y_i @prediction})", allows=(FACTOR,)),
    _row("the weight of AdaBoost", "boost", r"alpha", r"\frac{1}{2} \log \frac{1 - z}{z}", r"\log \frac{1 - z}{z}"),
    _row("the log-sum-exp", "", r"(?i:log.?sum.?exp|lse)", r"\log \sum_i \exp(x_i)", r"z + \log \sum_i \exp(x_i - z)"),
    _row("the free energy", "free energy", r"F", r"-\frac{1}{\beta} \log \sum_i \exp(-\beta x_i)", r"-\log \sum_i \exp(-x_i)", allows=(FACTOR,)),
    _row("the information of an event", "information|surprise|信息量", r"[Ih]\(\w+\)$", r"-\log P", others=(r"\log P",)),
    _row("the perplexity", "perplexity|困惑度", r"(?i:pp|perp)", r"\exp(-\frac{1}{n} \sum_i \log y_i)"),
    _row("the parametric ReLU", "", r"(?i:[pl]relu|leaky)", r"\max(0, x) + a z"),
    _row("the size of a convolution's output", "stride|步[幅长]", r"[a-zA-Z]", r"\frac{x - k + 2 p}{s} + 1", allows=(FACTOR, TERM)),
    # Scores of a classifier
    _row("the precision", "", r"[pP]recision", r"\frac{TP}{TP + FP}"),
    _row("the recall", "", r"[rR]ecall|TPR|[sS]ensitivity", r"\frac{TP}{TP + FN}"),
    _row("the specificity", "", r"TNR|[sS]pecificity", r"\frac{TN}{TN + FP}"),
    _row("the false positive rate", "", r"FPR", r"\frac{FP}{FP + TN}"),
    _row("the accuracy", "", r"[aA]cc", r"\frac{TP + TN}{TP + TN + FP + FN}"),
    _row("the F1 score", "precision|recall|f.?1|召回|查全", r"F_?1", r"\frac{2 x y}{x + y}", r"\frac{2 TP}{2 TP + FP + FN}"),
    _row("the Jaccard index", "jaccard|交并比", r"(?:J|IoU)", r"\frac{TP}{TP + FP + FN}"),
    _row("the mean absolute error", "", r"MAE", r"\frac{1}{n} \sum_i |y_i - z_i|", allows=(TERM,)),
    _row("the mean squared error of an estimator", "", r"(?:MSE|mse)", r"A + b^2", r"A + b^2 + \sigma^2", r"E[(x - y)^2]", allows=_DROPPED),
    # Latent variables and recurrent networks
    _row("the evidence lower bound", "elbo|lower bound|变分下界", r"(?:ELBO|L)", r"E[\log y] - K", r"E[\log y - \log z]", r"E[\log y] - E[\log z]", unless="loss|negative|minimi[sz]|损失", allows=(TERM,)),
    _row("the divergence from a standard Gaussian", "", r"(?:D_)?KL", r"\frac{1}{2} \sum_i (\mu_i^2 + \sigma_i^2 - \log \sigma_i^2 - 1)", r"\frac{1}{2} (\mu^2 + \sigma^2 - \log \sigma^2 - 1)"),
    _row("a step of diffusion", "diffusion|扩散", r"x_t", r"\sqrt{\beta} w + \sqrt{1 - \beta} \epsilon", r"\sqrt{1 - \beta} w + \sqrt{\beta} \epsilon"),
    _row("the memory of an LSTM", "lstm|cell", r"[cC]_t$", "x w + y z", allows=(TERM, FACTOR)),
    _row("the state of a GRU", "gru|update gate|更新门", r"[hH]_t$", "z w + (1 - z) y", allows=(TERM, FACTOR)),
    # Optimisers
    _row("a step of gradient descent", "gradient descent|sgd|梯度下降", _PARAMETER, r"w - \eta g", r"w - \eta @mean \sum_i g_i", "w - g", unless=_ASCENT, allows=(FACTOR,)),
    _row("a step of gradient ascent", "gradient ascent|梯度上升", _PARAMETER, r"w + \eta g", "w + g", unless="descent|下降", allows=(FACTOR,)),
    _row("a step of Newton's method", "newton|牛顿", r"(?:theta|[wx]|beta)", r"w - H^{-1} g", r"w - \eta H^{-1} g", r"w - \frac{f}{g}", r"w - H^{-1} f", unless="quasi|gauss|fisher|拟牛顿", allows=(FACTOR, TERM)),
    _row("a moving average of gradients", "adam|rmsprop|adadelta|moving average|移动平均", r"[mvsr](?:[_^]|$)", r"\beta w + (1 - \beta) g", r"\beta w + (1 - \beta) g^2", r"(1 - \beta) w + \beta g", r"(1 - \beta) w + \beta g^2", allows=(FACTOR, TERM)),
    _row("an adaptive step", "adagrad|rmsprop|adam", _PARAMETER, r"w - \frac{\eta}{@root} y", allows=(FACTOR,)),
    _row("the bias correction", "adam|bias.correct|偏差修正", r"hat[mvs]", r"\frac{w}{1 - \beta^t}"),
    # Reinforcement learning
    _row("a temporal-difference update", "", r"[VQ](?:[_^]\w+)?\(", r"w + \eta (r + \gamma V - w)", r"(1 - \eta) w + \eta (r + \gamma V)", allows=(FACTOR,)),
    _row("the Bellman equation", "bellman|贝尔曼", r"[vVqQ](?:[_^][^(]*)?\(", r"r + \gamma \sum_i P_i V_i", r"\sum_i P_i (r_i + \gamma V_i)", r"\sum_i P_i (r + \gamma V_i)", r"r + \gamma V", allows=(TERM, FACTOR)),
    _row("the discounted return", "return|回报", r"G_t$", r"r + \gamma w", allows=(TERM, FACTOR)),
    _row("the temporal-difference error", "td|temporal|时序差分", r"delta", r"r + \gamma V - V_0", r"V_0 - r - \gamma V", allows=(FACTOR,)),
    # Descriptive statistics
    _row("the sample mean", "", r"(?:bar|overline)[xXyY](?:_[nN])?$", r"\frac{1}{n} \sum_i x_i"),
    _row("the sample variance", "varian|方差", _VARIANCE, r"@unbiased \sum_i (x_i - \mu)^2", r"\sum_i p_i (x_i - \mu)^2", allows=(TERM,)),
    _row("the standard deviation", "standard deviation|标准差", _DEVIATION, r"\sqrt{@unbiased \sum_i (x_i - \mu)^2}", allows=(TERM,)),
    _row("the sample covariance", "covarian|协方差", r"[cC]ov|[sS]_\w\w$", r"@unbiased \sum_i (x_i - \mu) (y_i - \nu)", allows=(TERM, FACTOR)),
    _row("the correlation", "correlat|相关系数", r"(?:hat)?(?:rho|r|[cC]orr?)(?:$|[_(\[])", r"\frac{C}{\sigma \tau}", r"\frac{C}{\sqrt{A B}}", r"\frac{\sum_i (x_i - \mu) (y_i - \nu)}{\sqrt{\sum_i (x_i - \mu)^2 \sum_i (y_i - \nu)^2}}"),
    _row("the slope of the regression line", "regression|slope|least.squares|回归", r"(?:hat)?(?:beta|theta|[abmw])", r"r \frac{\sigma}{\tau}", r"\frac{C}{A}", r"\frac{\sum_i (x_i - \mu) (y_i - \nu)}{\sum_i (x_i - \mu)^2}", allows=(FACTOR, TERM)),
    _row("the intercept of the regression line", "regression|intercept|least.squares|回归", r"(?:hat)?(?:beta|theta|[ab]|alpha)", r"\mu - b \nu", allows=(FACTOR, TERM)),
    _row("the coefficient of determination", "", r"R\^2$", r"1 - \frac{x}{y}", r"\frac{x}{y}", r"1 - \frac{\sum_i (y_i - z_i)^2}{\sum_i (y_i - \mu)^2}", allows=(TERM, POWER)),
    _row("the adjusted coefficient of determination", "adjusted", r".*R", r"1 - (1 - y^2) \frac{n - 1}{n - k - 1}", r"1 - (1 - y^2) \frac{n - 1}{n - k}", allows=(TERM,)),
    _row("the variance inflation factor", "", r"VIF", r"\frac{1}{1 - y^2}"),
    _row("the odds", "", r"[oO]dds", r"\frac{y}{1 - y}"),
    _row("the residual sum of squares", "", r"(?:RSS|SSE|SSR)(?:$|\()", r"\sum_i (y_i - @prediction)^2", r"\sum_i x_i^2", r"\sum_i (y_i - \mu)^2", allows=(FACTOR, TERM)),
    _row("the variance", "", _MOMENT, r"E[(x - \mu)^2]", r"E[x^2] - \mu^2", r"\sum_i (x_i - \mu)^2 P_i", others=("E[x^2]", r"\mu^2"), allows=(FACTOR, TERM)),
    _row("the covariance", "", r"[cC]ov[(\[]\w+,\w+[)\]]$", r"E[(x - \mu) (y - \nu)]", r"E[x y] - \mu \nu", allows=(FACTOR, TERM)),
    # Inference
    _row("a standardised mean", "", r"[ZzTt](?:_\w+)?$", r"\frac{\mu - x}{\sigma / \sqrt{n}}", r"\frac{x - \mu}{\sigma / \sqrt{n}}", r"\frac{x - \mu}{\sigma}", r"\frac{x - n \mu}{\sigma \sqrt{n}}", others=(r"\frac{\mu - x}{\sigma}",), allows=(FACTOR, TERM)),
    _row("the standard error of a mean", "", r"(?:hat)?(?:SE|se)\b", r"\frac{\sigma}{\sqrt{n}}", r"\sqrt{\frac{p (1 - p)}{n}}", r"\sigma \sqrt{n}", r"\sqrt{n p (1 - p)}", allows=(FACTOR,)),
    _row("the statistic of two samples", "", r"[ZzTt]$", r"\frac{\mu - \nu}{\sqrt{\sigma^2 / n + \tau^2 / n_2}}", r"\frac{\mu - \nu}{\sigma \sqrt{1 / n + 1 / n_2}}"),
    _row("the pooled variance", "pooled", r"[sS]_p\^2", r"\frac{(n - 1) \sigma^2 + (n_2 - 1) \tau^2}{n + n_2 - 2}"),
    _row("a Student ratio", r"\bt.distribut|student|t ?分布", r"[TtY]$", r"\frac{z}{\sqrt{x / d}}", r"\frac{x - \mu}{\sigma / \sqrt{n}}", allows=(FACTOR,)),
    _row("an F ratio", r"\bf.(?:distribut|statistic|test)|f ?分布", r"F$", r"\frac{x / u}{y / v}", allows=(FACTOR,)),
    _row("the chi-squared statistic", "chi|pearson|卡方", r"(?:chi|X)\^2$", r"\sum_i \frac{(x_i - y_i)^2}{y_i}"),
    _row("Akaike's criterion", "", r"AIC(?:$|\()", r"2 k - 2 \log y", r"2 k - 2 y", r"2 k + y", others=(r"2 \log y - 2 k", "2 y - 2 k")),
    _row("the Bayesian information criterion", "", r"BIC", r"k \log n - 2 \log y", r"k \log n - 2 y", r"\log y - \frac{k}{2} \log n", others=(r"2 \log y - k \log n", r"2 y - k \log n")),
    # Probability
    _row("Bayes' rule", "bayes|贝叶斯", r"(?:[pP]|Pr)\(.*mid", r"\frac{P Q}{R}", r"\frac{P Q}{\sum_i P_i Q_i}", others=(r"\frac{J}{R}", r"\frac{P Q}{\sum_i J_i}", "P Q", "P Q R", r"\sum_i P_i Q_i", r"P Q \sum_i P_i Q_i")),
    _row("the probability of a union", "", r"(?:P|Pr)\(\w+cup\w+\)$", "U + W - R", allows=(TERM,)),
    _row("the variance of a mean", "", r"(?:[vV]ar|V|D)[(\[](?:bar|overline)\w(?:_n)?[)\]]$", r"\frac{\sigma^2}{n}", r"\frac{p (1 - p)}{n}", others=(r"\frac{x}{n}",), allows=(FACTOR, TERM)),
    _row("the variance of a sum", "", r"(?:[vV]ar|V|D)[(\[]\w+\+\w+[)\]]$", "A + B + 2 C", others=("A + B",)),
    _row("the variance of a difference", "", r"(?:[vV]ar|V|D)[(\[]\w+-\w+[)\]]$", "A + B - 2 C", "A + B", allows=(TERM,)),
    _row("the distribution function of an exponential law", "exponential|指数分布", r"F(?:_\w)?\(\w\)$", r"1 - e^{-\lambda x}", r"1 - e^{-x / \lambda}", allows=(FACTOR,)),
    _row("the density of a Cauchy law", "cauchy|柯西", r"[fp](?:_\w)?\(\w\)$", r"\frac{1}{\pi (1 + x^2)}", allows=(FACTOR,)),
    _row("the variance of a binomial law", "binomial|二项", _MOMENT, "n p (1 - p)", "p (1 - p)", r"\frac{p (1 - p)}{n}", "n p q", unless="negative|负二项"),
    _row("the variance of a Bernoulli law", "bernoulli|伯努利", _MOMENT, "p (1 - p)", "n p (1 - p)", r"\frac{p (1 - p)}{n}"),
    _row("the variance of a geometric law", "geometric|几何分布", _MOMENT, r"\frac{1 - p}{p^2}", unless="hyper|超几何"),
    _row("the variance of a uniform law", "uniform|均匀", _MOMENT, r"\frac{(b - a)^2}{12}", r"\frac{(b - a + 1)^2 - 1}{12}", r"\frac{n^2 - 1}{12}", allows=(TERM,)),
    _row("the mean of a uniform law", "uniform|均匀", _MEAN, r"\frac{a + b}{2}", allows=(TERM, FACTOR)),
    _row("the variance of an exponential law", "exponential|指数分布", _MOMENT, r"\frac{1}{\lambda^2}", r"\lambda^2"),
    _row("the mean of a beta law", "beta", _MEAN, r"\frac{a}{a + b}", allows=(TERM, FACTOR)),
    _row("the variance of a beta law", "beta", _MOMENT, r"\frac{a b}{(a + b)^2 (a + b + 1)}"),
    _row("the mean of a stationary AR(1) process", r"ar ?\(1\)|autoregress", r"E[(\[][^|]*_t[)\]]$", r"\frac{c}{1 - a}", allows=(TERM,)),
    _row("the variance of a stationary AR(1) process", r"ar ?\(1\)|autoregress", r"(?:[vV]ar|V)[(\[]\w_t[)\]]$", r"\frac{\sigma^2}{1 - a^2}", allows=(TERM,)),
    _row("the mean of a log-normal law", "log.?normal|对数正态", _MEAN, r"\exp(\mu + \sigma^2 / 2)"),
    _row("the moment-generating function of a Gaussian", "normal|gaussian|正态", r"M(?:_\w)?\(\w\)$", r"\exp(\mu t + \frac{1}{2} \sigma^2 t^2)", r"\exp(\mu t + \frac{1}{2} t C_0 t)", allows=(TERM,)),
    _row("the beta function", "beta", r"B(?:eta)?\(\w+,\w+\)$", r"\sum_i x_i^{a - 1} (1 - x_i)^{b - 1}"),
    _row("the Kalman gain", "kalman|卡尔曼", r"K", "x y^T (y x y^T + z)^{-1}", allows=(FACTOR,)),
    # Linear algebra and geometry
    _row("the least-squares solution", "least.squares|normal equation|regression|ols|最小二乘|正规方程|回归", _ESTIMATE, r"(X^T X)^{-1} X^T y", others=("X y",), allows=(FACTOR,)),
    _row("the ridge solution", "ridge|regulari[sz]|岭|正则", _ESTIMATE, r"(X^T X + \lambda I)^{-1} X^T y", r"(X^T X + n \lambda I)^{-1} X^T y", allows=(FACTOR, TERM)),
    _row("the Euclidean norm", "", r"\|\w+\|_2$", r"\sqrt{\sum_i x_i^2}", r"\sqrt{\sum_i |x_i|^2}", r"\sqrt{x^T x}"),
    _row("the Euclidean distance", "euclid|欧[氏式几]", r"(?:d|dist|D)(?:_\w+)?\(", r"\sqrt{\sum_i (x_i - y_i)^2}", r"\sqrt{\sum_i |x_i - y_i|^2}", unless="squared|平方"),
    _row("the cosine of an angle", "", r"cos|[sS]im", r"\frac{x^T y}{\|x\| \|y\|}", r"\frac{\sum_i x_i y_i}{\sqrt{\sum_i x_i^2} \sqrt{\sum_i y_i^2}}", allows=(FACTOR,)),
    _row("a second difference", "", r"[fgu]''\(|fracd\^2", r"\frac{x + y - 2 z}{h^2}"),
    _row("the length of a cross product", "", r"\|\w+times\w+\|$", r"\|x\| \|y\| \sin z"),
    _row("the solution of a quadratic", "quadratic|二次", r"[xz]|lambda", r"\frac{-b + \sqrt{b^2 - 4 a c}}{2 a}", r"\frac{-b - \sqrt{b^2 - 4 a c}}{2 a}", allows=(TERM,)),
    _row("Rodrigues' formula", "rodrigues|罗德里格斯", r"R$", r"I + \sin(t) K + (1 - \cos t) K^2", r"\cos(t) I + (1 - \cos t) u u^T + \sin(t) K"),
)

# These stand alone, with no left side, just after the words that name them.
TERMS = (
    _row("the sum of the first integers", "sum of (?:the )?(?:first )?(?:positive )?(?:integers|numbers)|first.{0,12}integers", "", r"\frac{n (n + 1)}{2}"),
    _row("the standard error of a proportion", "standard error", "", r"\sqrt{\frac{p (1 - p)}{n}}", others=(r"\sqrt{n p (1 - p)}",), allows=_DROPPED),
    _row("the standard error of a mean", "standard error", "", r"\frac{\sigma}{\sqrt{n}}", others=(r"\sigma \sqrt{n}", r"\frac{\sigma^2}{n}"), allows=_DROPPED),
    _row("the logistic function", "sigmoid|logistic function", "", r"\frac{1}{1 + e^{-@score}}", others=(r"1 + e^{-@score}",), allows=_DROPPED),
    _row("the hinge loss", "hinge|合页", "", r"\max(0, 1 - y @score)", allows=_DROPPED),
    _row("the least-squares solution", "least.squares|normal equation|最小二乘|正规方程", "", "(X^T X)^{-1} X^T y", others=("X y",), allows=_DROPPED),
)

# These are known by their build, wherever they stand. Their words are a pattern for the source of the whole formula.
PARTS = (
    _row("a Bernoulli log-likelihood", r"(?:log|ln)\W*(?:left|[bB]ig+l?)?\W*1\s*-", "", r"y \log z + (1 - y) \log(1 - z)", r"-y \log z - (1 - y) \log(1 - z)", allows=_DROPPED),
    _row("a Bernoulli probability", r"\^\s*\{\W*1\s*[-+]", "", "z^{y} (1 - z)^{1 - y}", others=_BETA_KERNEL, allows=_DROPPED),
    _row("a binomial probability", r"\^\s*\{\W*[nNm]\s*[-+]\s*[kxyij]", "", "p^{y} (1 - p)^{n - y}", others=_BETA_KERNEL, allows=_DROPPED),
    _row("a Poisson probability", "(?<!\\\\)!", "", r"\frac{z^{y} e^{-z}}{y!}", others=(r"\frac{z^{y} e^{z}}{y!}",), allows=_DROPPED),
    _row("a Gaussian density", r"2\W*pi|2 ?π", "", r"\frac{1}{\sqrt{2 \pi} \sigma} \exp(-\frac{(x - y)^2}{2 \sigma^2})", r"\frac{1}{\sqrt{2 \pi}} \exp(-\frac{x^2}{2})", others=(r"\frac{1}{\sqrt{2 \pi}} \exp(-\frac{x}{2})", r"\sqrt{2 \pi} \exp(\frac{x^2}{2})", r"\frac{1}{\sqrt{2 \pi} \sigma} \exp(-\frac{(x + y)^2}{2 \sigma^2})"), allows=_DROPPED),
    _row("the objective of a GAN", r"D.{0,25}\(\W*G", "", r"E[\log D] + E[\log(1 - D_0)]", r"\log D + \log(1 - D_0)", others=(r"E[\log D] - E[\log(1 - D_0)]", r"-E[\log D] - E[\log(1 - D_0)]", r"-\log D - \log(1 - D_0)"), allows=_DROPPED[:2]),
    _row("a temporal-difference error", r"gamma\W*(?:\w+\W+){0,4}[VQ]", "", r"r + \gamma V - V_0", r"V_0 - r - \gamma V", allows=_DROPPED),
)
# fmt: on
