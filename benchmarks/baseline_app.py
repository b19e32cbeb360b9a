"""The stock baseline: an SVM picture of 200 points, with `st.slider` and `st.plotly_chart`."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.svm import SVC

y = np.arange(200) % 2
X = np.random.default_rng(0).normal(size=(200, 2)) * 0.85 + np.outer(2 * y - 1, [1, 0.6])
power = st.slider("Power of ten of C", -2.0, 2.0, -2.0, 0.1)
model = SVC(kernel="linear", C=10**power).fit(X, y)
(across, up), offset = model.coef_[0], model.intercept_[0]

figure = go.Figure(layout={"title": f"C = {10**power:.4g}", "yaxis": {"range": [-4, 4]}})
for points in (X[y == 0], X[y == 1], model.support_vectors_):
    figure.add_scatter(x=points[:, 0], y=points[:, 1], mode="markers")
ends = np.array([-4.0, 4.0])
for level in (-1, 0, 1):
    figure.add_scatter(x=ends, y=(level - offset - across * ends) / up, mode="lines")
st.plotly_chart(figure)
