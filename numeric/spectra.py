"""The eigenvalues of matrices that need not be symmetric or real, in either number system."""

import numpy as np
from flint import acb, acb_mat

from numeric.arrays import Array, Imprecise


def _of_one(real: Array, imaginary: Array) -> Array:
    if not real.dtype.hasobject:
        matrix = real + 1j * imaginary
        values = np.linalg.eigvals(matrix) if np.isfinite(matrix).all() else matrix[0] * np.nan
        return np.column_stack([values.real, values.imag])
    try:
        balls = acb_mat(np.frompyfunc(acb, 2, 1)(real, imaginary).tolist()).eig(multiple=True)
    except ValueError:  # FLINT could not tell them apart
        raise Imprecise from None
    return np.array([[value.real, value.imag] for value in balls], dtype=object)


def eigenvalues(real: Array, imaginary: Array) -> Array:
    """Of each matrix in a stack: a row for each eigenvalue, with its real and its imaginary part."""
    real, imaginary = np.broadcast_arrays(real, imaginary)
    each = [_of_one(real[place], imaginary[place]) for place in np.ndindex(*real.shape[:-2])]
    return np.stack(each).reshape(*real.shape[:-1], 2)
