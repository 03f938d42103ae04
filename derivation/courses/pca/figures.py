"""Three pictures of PCA, on seeded random data. Errors are measured on the data, not taken from the theory."""

from __future__ import annotations

import re
import warnings
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from derivation.courses.lecture import Lecture
from derivation.errors import DerivationError, missing_extra
from numeric.pca import pca

_BLUE, _ORANGE, _GREY = "#0072b2", "#d55e00", "#777777"  # told apart with any colour vision
_CHINESE = {
    "subspace": "子空间",
    "residual": "残差",
    "example": "样本",
    "projection": "投影",
    "feature 1": "特征 1",
    "feature 2": "特征 2",
    "variance": "方差",
    "error": "误差",
    "their sum": "两者之和",
    "first eigenvector": "第一个特征向量",
    "direction of the line, in degrees": "直线的方向（度）",
    "mean square": "均方",
    "sum of discarded eigenvalues": "被舍弃的特征值之和",
    "measured loss": "实测损失",
    "number of components c": "主成分个数 c",
    "mean squared error": "均方误差",
}


@dataclass(frozen=True)
class Pictures:
    folder: Path | None = None  # where they were drawn, if they were

    def show(self, lecture: Lecture, name: str) -> None:
        if self.folder:
            lecture.figure((self.folder / f"pca-{name}.png").as_posix(), *_FIGURES[name][1:])


def draw(folder: Path, language: str = "en") -> Pictures:
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise missing_extra("drawing with matplotlib", "figures") from None
    font = _chinese_font() if language == "zh" else None
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, (plot, *_) in _FIGURES.items():
            figure = Figure(figsize=(5.6, 3.7), layout="constrained")
            axes = figure.subplots()
            plot(axes)
            axes.spines[["top", "right"]].set_visible(False)
            figure.legend(loc="outside lower center", ncols=4, frameon=False, fontsize="small")
            if font:
                _translate(figure, font)
            figure.savefig(folder / f"pca-{name}.png", dpi=160, metadata={"Software": None})
    except OSError as error:
        raise DerivationError(f"cannot write figures to {folder}: {error.strerror}") from None
    return Pictures(folder)


def _chinese_font() -> str | None:
    """The family of an installed font that has every character of the labels."""
    from matplotlib import font_manager

    letters = {ord(letter) for label in _CHINESE.values() for letter in label}
    upright = (font for font in font_manager.fontManager.ttflist if font.style == "normal")
    for font in sorted(upright, key=lambda font: (not re.search("Sans|Hei|PingFang|Sung|Song", font.name), font.name)):
        with suppress(OSError, RuntimeError):  # matplotlib's list may hold a font that has been removed
            if "Last Resort" not in font.name and letters <= font_manager.get_font(font.fname).get_charmap().keys():
                return str(font.name)
    warnings.warn("matplotlib knows no Chinese font, so the figures are labelled in English", stacklevel=1)
    return None


def _translate(figure: Any, font: str) -> None:
    for label in figure.findobj(lambda artist: hasattr(artist, "set_fontfamily")):
        if label.get_text() in _CHINESE:
            label.set(text=_CHINESE[label.get_text()], fontfamily=["DejaVu Sans", font])


def _cloud(spreads: list[float], count: int) -> NDArray[np.float64]:
    """Centred points with these spreads, the first two along directions turned by 30 degrees."""
    points = np.random.default_rng(3).standard_normal((count, len(spreads))) * spreads
    cos, sin = np.cos(np.pi / 6), np.sin(np.pi / 6)
    points[:, :2] = points[:, :2] @ [[cos, sin], [-sin, cos]]
    centred: NDArray[np.float64] = points - points.mean(axis=0)
    return centred


def _error(points: NDArray[np.float64], basis: NDArray[np.float64]) -> float:
    return float(np.sum((points - points @ basis @ basis.T) ** 2) / len(points))


def _projection(axes: Any) -> None:
    points = _cloud([2.0, 0.8], 18)
    fit = pca(points, components=1)
    shadows = fit.decode(fit.encode(points))
    axes.axline((0, 0), fit.components[0], color="black", linewidth=1, label="subspace")
    first, *_ = axes.plot(*np.stack([points, shadows]).transpose(2, 0, 1), color=_GREY, linewidth=1, linestyle=":")
    first.set_label("residual")
    axes.plot(*points.T, "o", color=_BLUE, markersize=5, label="example")
    axes.plot(*shadows.T, "x", color=_ORANGE, markersize=6, label="projection")
    axes.set(aspect="equal", adjustable="datalim", xlabel="feature 1", ylabel="feature 2")


def _directions(axes: Any) -> None:
    points, degrees = _cloud([2.0, 0.8], 18), np.linspace(0, 180, 181)
    directions = np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=1)
    errors, variances = np.array([_error(points, b[:, None]) for b in directions]), (points @ directions.T).var(axis=0)
    across, up = pca(points, components=1).components[0]
    axes.plot(degrees, variances, color=_BLUE, label="variance")
    axes.plot(degrees, errors, "--", color=_ORANGE, label="error")
    axes.plot(degrees, errors + variances, color=_GREY, linewidth=1, label="their sum")
    axes.axvline(np.degrees(np.arctan2(up, across)) % 180, color="black", linestyle=":", label="first eigenvector")
    axes.set(xlabel="direction of the line, in degrees", ylabel="mean square", xticks=range(0, 181, 30), ylim=(0, None))


def _spectrum(axes: Any) -> None:
    points = _cloud([3.0, 2.2, 1.6, 1.1, 0.8, 0.6, 0.4, 0.3], 200)
    fit = pca(points, components=points.shape[1])
    kept = range(points.shape[1] + 1)
    axes.bar(
        kept, [fit.variances[c:].sum() for c in kept], color=_BLUE, alpha=0.4, label="sum of discarded eigenvalues"
    )
    axes.plot(kept, [_error(points, fit.basis[:, :c]) for c in kept], "o-", color=_ORANGE, label="measured loss")
    axes.set(xlabel="number of components c", ylabel="mean squared error", xticks=kept)


_FIGURES = {
    "projection": (
        _projection,
        "Each residual meets the subspace at a right angle.",
        "每个残差都与子空间垂直。",
    ),
    "directions": (
        _directions,
        "As the line turns, error and variance keep the same sum. One is least where the other is greatest.",
        "直线转动时，误差与方差之和不变，所以误差最小处方差最大。",
    ),
    "spectrum": (
        _spectrum,
        "For each $c$, the loss measured on the data is the sum of the discarded eigenvalues.",
        "对每个 $c$，在数据上测得的损失都等于被舍弃的特征值之和。",
    ),
}
