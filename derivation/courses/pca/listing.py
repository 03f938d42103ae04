"""The program that the course prints. Its comments are the numbers of the steps in the algorithm."""

import numpy as np


def pca(Y: np.ndarray, c: int, standardise: bool = False) -> tuple:
    mean = Y.mean(axis=0)  # 1
    scale = Y.std(axis=0) if standardise else 1.0
    X = (Y - mean) / scale
    d, U = np.linalg.eigh(X.T @ X / len(X))  # 2
    d, U = d[::-1], U[:, ::-1]
    B = U[:, :c]  # 3
    codes = X @ B
    rebuilt = codes @ B.T * scale + mean  # 4
    return B, codes, rebuilt, d[:c].sum() / d.sum()
