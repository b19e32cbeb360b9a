from types import SimpleNamespace

import numpy as np
import pytest

from chalkplot.ui.protocol.encoding import scene_json
from chalkplot.ui.scene import Growing, Moving
from tests.pages.fitting import labels_astray, marks_outside


def _check_trace(trace, frames):
    for value in trace.values():
        if isinstance(value, dict):
            _check_trace(value, frames)
        elif isinstance(value, Moving | Growing):
            assert len(value.each if isinstance(value, Moving) else value.stops) == frames


def _check_scene(scene):
    captions = [scene.caption] if isinstance(scene.caption, str) else scene.caption
    assert len(captions) in (1, scene.frames)
    assert all(caption.endswith(".") for caption in captions)
    assert 0 <= scene.frame() < scene.frames
    words = [*captions, *scene.notes]
    for frame in range(scene.frames):
        words += scene.texts(frame).values()
    assert not {"nan", "nan%", "inf", "None"} & {w.strip(".,") for w in " ".join(words).split()}
    if scene.grid:
        assert set(" ".join(scene.grid.rows).split()) == {panel.key for panel in scene.panels}
    for panel in scene.panels:
        assert panel.alt
        for name, axis in panel.layout.get("scene", panel.layout).items():
            if name.endswith("axis"):
                assert np.isfinite(axis["range"]).all()
                assert axis["range"][0] != axis["range"][1]
        for trace in panel.traces:
            _check_trace(trace, scene.frames)
    assert not [
        fault
        for panel in scene.panels
        for fault in (*marks_outside(panel), *labels_astray(scene, panel))
    ]
    assert len(scene_json(scene)) < 3_000_000


@pytest.fixture(scope="session")
def check_scene():
    """Asserts what must be true of any scene, whether it is a picture or a sentence."""
    return _check_scene


@pytest.fixture(scope="session")
def numbers_at():
    return lambda scene, at=None: SimpleNamespace(**scene.values(scene.frame(at)))
