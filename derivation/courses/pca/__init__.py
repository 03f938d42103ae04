"""Principal component analysis. The inputs are the mean squared error and the assumptions; the rest is computed."""

from pathlib import Path

from derivation.courses.lecture import Lecture
from derivation.courses.pca import example, geometry, objective, practice, subspace, views
from derivation.courses.pca.figures import Pictures, draw


def write(figures: Path | None = None, language: str = "en") -> Lecture:
    pictures = draw(figures, language) if figures else Pictures()
    lecture = Lecture("Principal component analysis", "主成分分析")
    lecture.say(
        "We have $m$ examples with $n$ features each, and want to describe each by only $c$ numbers. PCA chooses the "
        "$c$-dimensional subspace that lies closest to the examples, and keeps their coordinates in it.",
        "设有 $m$ 个样本，每个样本有 $n$ 个特征，我们希望只用 $c$ 个数来描述每个样本。PCA 选取离样本最近的 "
        "$c$ 维子空间，并保留样本在其中的坐标。",
    )
    with lecture.scope(minor=True):
        geometry.write(lecture, pictures)
    with lecture.scope():
        reduced = objective.write(lecture, pictures)
    with lecture.scope():
        least = subspace.write(lecture, reduced)
    with lecture.scope(minor=True):
        views.write(lecture)
    with lecture.scope():
        practice.write(lecture, pictures, least)
    with lecture.scope(minor=True):
        example.write(lecture)
    return lecture
