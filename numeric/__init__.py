"""Numerical linear algebra that knows nothing of terms: PCA, and the arithmetic behind the numeric judge."""

from numeric.pca import PCA, pca

__all__ = ["PCA", "pca"]
