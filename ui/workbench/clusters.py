"""The picture and the table of the groups that were found."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from chalkplot.core.analysis.clusters import Clusters
from chalkplot.core.analysis.columns import Column
from chalkplot.core.analysis.profiles import group_name, portraits, profiles, verdict
from chalkplot.core.analysis.row_names import naming_column, row_names
from chalkplot.core.data import Dataset
from chalkplot.core.maths.geometry import Box, tight_box
from chalkplot.core.models import PCA
from chalkplot.ui.figures.axes import axis, chart, plane
from chalkplot.ui.figures.classes import class_dots
from chalkplot.ui.figures.marks import field, label, xy
from chalkplot.ui.figures.palette import PAPER, PURPLE, TEAL
from chalkplot.ui.scene import Grid, Panel, Scene

from .look import term_axis
from .pointing import named_by_class

MAX_TRAITS = 10
MAX_WRITTEN = 5  # groups. Beyond that, the means do not fit in their cells.


@dataclass(frozen=True)
class Portrayal:
    scene: Scene
    sentences: list[str]
    table: pd.DataFrame


def portray(found: Clusters, frame: pd.DataFrame, columns: Mapping[str, Column]) -> Portrayal:
    means, gaps = profiles(found, frame, columns)
    names = row_names(found.rows, naming_column(frame, columns))
    scene = Scene(
        caption=verdict(found),
        panels=[_map(found, names), _profile(means[:MAX_TRAITS], gaps[:MAX_TRAITS])],
        grid=Grid(("clusters profile",), (1, 1 + found.count / 16)),
        notes=[
            "A silhouette near 1 means tight groups, and near 0 none. The map flattens the columns "
            "to two, so groups can overlap in it.",
            *(note for note in found.notes if note.level == "routine"),
        ],
    )
    return Portrayal(scene, portraits(found, means, gaps), means.reset_index(names="Mean or share"))


def _map(found: Clusters, names: list[str]) -> Panel:
    if found.X.shape[1] > 1:
        pca = PCA(2).fit(found.X)
        places = pca.transform(found.X)
        titles = tuple(f"PC {k} ({s:.0%})" for k, s in enumerate(pca.explained_variance_ratio_, 1))
    else:
        places = xy(found.X[:, 0], np.random.default_rng(0).uniform(-1, 1, len(found.X)))
        titles = (f"{found.columns[0]}, standardised", "(spread out to be seen)")
    data = Dataset(places, found.own, titles, classes=tuple(map(group_name, range(found.count))))
    marks = named_by_class(
        class_dots(data, size=6 if len(names) < 600 else 4, opacity=0.8), data.y, names
    )
    alt = "The rows on their first two principal components, marked by group."
    return Panel("clusters", "A map", alt, plane(tight_box(places), titles), marks)


def _profile(means: pd.DataFrame, gaps: pd.DataFrame) -> Panel:
    rows, k = gaps.shape
    box = Box(-0.5, k - 0.5, 0.5 - rows, 0.5)
    shades = field(gaps.to_numpy()[::-1].clip(-2, 2), box, [TEAL, PAPER, PURPLE], (-2, 2))
    down, along = np.divmod(np.arange(rows * (k + 1)), k + 1)
    texts = label(xy(along, -down), list(means.to_numpy().ravel()), size=12)
    across = axis("Group", -0.5, k + 0.5, ticks={**{i: str(i + 1) for i in range(k)}, k: "All"})
    up = term_axis(list(gaps.index), 12) | {"range": [box.bottom, box.top]}
    marks = [shades | {"opacity": 0.6}, *[texts] * (k <= MAX_WRITTEN)]
    alt = "Each group's mean in the columns that tell the groups apart best."
    title = "Means: purple is high, teal low"
    return Panel("profile", title, alt, chart(across, up), marks)
