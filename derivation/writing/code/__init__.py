"""Results as functions of arrays: printed for NumPy or PyTorch, or called."""

from derivation.writing.code.functions import ArrayFunction
from derivation.writing.code.libraries import LIBRARIES

__all__ = ["LIBRARIES", "ArrayFunction"]
