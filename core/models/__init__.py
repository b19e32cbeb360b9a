"""Models. The classes are scikit-learn estimators, and can be used in a Pipeline."""

from .adaboost import AdaBoost
from .discriminant import LDA, QDA
from .lasso import Lasso
from .least_squares import LeastSquares
from .logistic import LogisticRegression
from .naive_bayes import NaiveBayes
from .pca import PCA
from .pruning import PrunedTree

__all__ = [
    "LDA",
    "PCA",
    "QDA",
    "AdaBoost",
    "Lasso",
    "LeastSquares",
    "LogisticRegression",
    "NaiveBayes",
    "PrunedTree",
]
