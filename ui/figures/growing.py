"""Points in their own units for a tree to cut up, some of them held out."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from chalkplot.core.data import Dataset
from chalkplot.core.data.plane import Measured
from chalkplot.ui.scene import Handle, Panel, Scene, Spec

from .classes import class_dots, points_panel
from .marks import layer

TRAINING_MEANS = "The share of the rows it learned from that it gets wrong."
HELD_OUT_MEANS = "The share it gets wrong of rows that it has never seen."


def cut_plane(
    data: Measured,
    title: str,
    under: Sequence[Spec] = (),
    over: Sequence[Spec] = (),
    handles: Sequence[Handle] = (),
    size: int = 7,
) -> Panel:
    """Like `points_panel`, with the points as a layer."""
    points = layer("points", *class_dots(data, size=size, ids=data.ids))
    return replace(points_panel(data, title, handles=handles), traces=[*under, *points, *over])


def held_out_dots(test: Dataset) -> list[Spec]:
    return layer("held-out rows", *class_dots(test, size=5, opacity=0.5, named=False, hollow=True))


def lacking_a_class(data: Measured) -> Scene | None:
    """A scene in which the points can still be edited, if they no longer have two classes."""
    if len(np.unique(data.y)) > 1:
        return None
    return Scene(
        caption="A tree needs two classes to tell apart. Add a point of each class.",
        panels=[cut_plane(data, "No tree")],
        notes=data.notes,
    )
