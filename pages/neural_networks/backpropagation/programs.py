"""The views of this lesson in standard libraries."""

from chalkplot.ui.programs import Program
from chalkplot.ui.programs.networks import ACTIVATIONS, IMPORTS
from chalkplot.ui.scene import Scene
from chalkplot.ui.settings import Settings

from . import LESSON


def autograd(s: Settings, _: Scene) -> Program:
    return Program(
        "torch",
        "",
        f"""
        x, y = torch.tensor({[s.x1, s.x2]}), {s.y}
        W = torch.tensor({[[s.w1, s.w2], [s.w3, s.w4]]}, requires_grad=True)
        v = torch.tensor({[s.v1, s.v2]}, requires_grad=True)
        """,
        [
            IMPORTS,
            f"""
            activation = {ACTIVATIONS[s.activation]}
            loss = (v @ activation(W @ x) - y) ** 2 / 2  # every step forward
            loss.backward()  # and every step back
            print('Loss:', loss.item())
            """,
        ],
        {"w1": "W.grad[0, 0].item()"},
        """
        plt.bar(['w1', 'w2', 'w3', 'w4', 'v1', 'v2'], torch.cat([W.grad.ravel(), v.grad]).tolist())
        plt.ylabel('Gradient')
        """,
    )


PROGRAMS = {LESSON.views[0].key: autograd}
