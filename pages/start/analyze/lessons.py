"""The links from each answer to the lessons that explain it, on the same table."""

from collections.abc import Mapping

import streamlit as st

from chalkplot.ui.hosts.streamlit.site import lesson_link
from chalkplot.ui.links import ADD

# The lesson, and the view of it, that explains each result.
LESSONS = {
    "columns": [("kinds-of-learning", "regression")],
    "one": [("spread", "values"), ("confidence-intervals", "bootstrap")],
    "two": [("least-squares", "line"), ("p-values", "permutation")],
    "correlations": [("spread", "cloud"), ("whitening", "moves")],
    "groups": [("pca", "table"), ("kinds-of-learning", "clustering")],
    "target": [("validation", "leakage"), ("kinds-of-learning", "classification")],
    "compare": [("validation", "folds"), ("tuning", "search"), ("bias-variance", "one")],
    "importance": [("feature-importance", "permutation")],
    "coefficients": [("least-squares", "table"), ("logistic-regression", "table")],
    "effects": [("feature-importance", "permutation"), ("logistic-regression", "table")],
    "row": [("feature-importance", "permutation")],
    "means": [("p-values", "permutation"), ("confidence-intervals", "bootstrap")],
    "rates": [("p-values", "permutation"), ("logistic-regression", "table")],
    "slope": [("least-squares", "line"), ("confidence-intervals", "bootstrap")],
    "mistakes": [("losses", "outlier")],
    "least-squares": [("least-squares", "line")],
    "ridge": [("least-squares", "ridge")],
    "logistic": [("logistic-regression", "field")],
    "boosting": [("boosting", "trees")],
    "lightgbm": [("boosting", "lightgbm")],
    "catboost": [("boosting", "catboost")],
    "forest": [("forests", "forest")],
    "scores": [("roc", "threshold")],
    "residuals": [("bias-variance", "one")],
    "threshold": [("roc", "costs")],
    "projection": [("lda", "projection"), ("pca", "table")],
    "learning": [("bias-variance", "learning")],
    "lda": [("lda", "boundaries")],
    "qda": [("lda", "boundaries")],
    "svm-linear": [("svm", "soft")],
    "svm-rbf": [("kernels", "boundary")],
    "knn": [("bias-variance", "refits")],
}


def learn(chosen: Mapping[str, str], *topics: str) -> None:
    """`chosen` is the table, and its columns under the names that lessons give them."""
    with st.container(horizontal=True):
        for slug, view in dict(pair for topic in topics for pair in LESSONS.get(topic, [])).items():
            lesson_link(slug, {"view": view, **chosen, ADD: "1"})
