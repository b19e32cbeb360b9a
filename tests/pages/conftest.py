import json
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


def _numbers_as_written(sent):
    yield from sent["bar"]["texts"] if sent["bar"] else ()
    for text in (number["text"] for number in sent["numbers"].values()):
        yield from [text] if isinstance(text, str) else text["each"]


def _check_scene(scene, refusal=None):
    if refusal is None:
        assert scene.panels, f"It is refused: {scene.caption}"
    else:
        assert not scene.panels, f"It draws, but should be refused with “{refusal}”."
        assert refusal in scene.caption
    captions = [scene.caption] if isinstance(scene.caption, str) else scene.caption
    assert len(captions) in (1, scene.frames)
    assert all(caption.endswith(".") for caption in captions)
    assert 0 <= scene.frame() < scene.frames
    sent = scene_json(scene)
    assert len(sent) < 3_000_000
    words = {*captions, *scene.notes, *_numbers_as_written(json.loads(sent))}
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


@pytest.fixture(scope="session")
def check_scene():
    """Asserts that a scene is a sound picture or, given `refusal`, a sentence with those words."""
    return _check_scene


@pytest.fixture(scope="session")
def numbers_at():
    return lambda scene, at=None: SimpleNamespace(**scene.values(scene.frame(at)))
