"""The functions that NumPy lacks. Printed code carries the source of those that it uses."""

import numpy as np


def sigmoid(x: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -x))


def softmax(x: np.ndarray) -> np.ndarray:
    weights = np.exp(x - x.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def matrix_root(x: np.ndarray, exponent: float) -> np.ndarray:
    values, vectors = np.linalg.eigh(x)
    return vectors * np.maximum(values, 0) ** exponent @ vectors.T


def expm(x: np.ndarray) -> np.ndarray:
    import scipy.linalg

    return scipy.linalg.expm(x)


def special(name: str, *arguments: np.ndarray) -> np.ndarray:
    import scipy.special

    return getattr(scipy.special, name)(*arguments)


HELPERS = {helper.__name__: helper for helper in (sigmoid, softmax, matrix_root, expm, special)}
