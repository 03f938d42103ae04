"""The eigenvalues of any square matrix, which may be complex."""

from derivation.terms.base import ONE, Shape, common_shape, square_shape
from derivation.terms.nodes import Binary


class Spectrum(Binary):
    """Of `left` + i `right`: a row for each eigenvalue, with its real and its imaginary part, in no stated order."""

    def _shape(self) -> Shape:
        common_shape(self.args, "add")
        return Shape(square_shape(self.left, "eigenvalues").rows, 2 * ONE)
