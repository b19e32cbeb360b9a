"""The views of this lesson in standard libraries."""

import numpy as np

from chalkplot.core.data.plane import on_plane
from chalkplot.core.neural.plan import heights_on_plane, outputs_for, split_points, with_features
from chalkplot.ui.programs import Program, assigned, pictures, rows_code
from chalkplot.ui.programs.networks import training_code
from chalkplot.ui.scene import Scene
from chalkplot.ui.settings import Settings

from . import LESSON, _picker, _plan

FEATURES = {
    "x1": "x1",
    "x2": "x2",
    "sq1": "x1**2",
    "sq2": "x2**2",
    "prod": "x1 * x2",
    "sin1": "np.sin(3 * x1)",
    "sin2": "np.sin(3 * x2)",
}


def network(s: Settings, _: Scene) -> Program:
    recipe, classes = _picker(s).recipe(s), s.task == "classes"
    recipe = recipe.then(on_plane, s.points) if classes else recipe.then(heights_on_plane)
    data = recipe.run()
    sets = split_points(data, s.held / 100)
    training = with_features(sets, s.inputs)[0]
    chosen = "output.argmax(dim=1)" if outputs_for(training) > 1 else "(output > 0)"
    wash = f"""
        chosen = {chosen}.reshape(across.shape)
        plt.pcolormesh(across, up, chosen, cmap='tab10', vmin=-0.5, vmax=9.5, alpha=0.2)
        """
    heights = """
        shade = plt.pcolormesh(across, up, output.reshape(across.shape))
        plt.scatter(*X.T, c=y, edgecolors='white', norm=shade.norm)
        """
    return Program(
        "torch",
        "epochs",
        [
            rows_code(recipe),
            assigned("held", np.flatnonzero(np.isin(data.ids, sets[1].ids)).tolist()),
            f"""
            def inputs(points):
                x1, x2 = points.T
                return np.column_stack([{", ".join(FEATURES[name] for name in s.inputs)}])

            train = np.delete(np.arange(len(y)), held)
            """,
        ],
        training_code(
            _plan(s), training, given="inputs(X[train]), y[train], inputs(X[held]), y[held]"
        ),
        {"training": "history[-1][0]", "held_out": "history[-1][1]"},
        [
            pictures.GRID,
            "output = model(torch.tensor(inputs(grid)).float()).detach()",
            *([wash, pictures.CLASSES] if classes else [heights, pictures.AXES]),
        ],
    )


PROGRAMS = {LESSON.views[0].key: network}
