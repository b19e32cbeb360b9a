"""Networks in torch, for the lessons that build or train one."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from chalkplot.core.data import Dataset
from chalkplot.core.neural.plan import Plan, outputs_for

IMPORTS = "import torch\nfrom torch import nn"
ACTIVATIONS = {
    "sigmoid": "nn.Sigmoid()",
    "tanh": "nn.Tanh()",
    "relu": "nn.ReLU()",
    "leaky": "nn.LeakyReLU(0.1)",
    "gelu": "nn.GELU()",
    "linear": "nn.Identity()",
}
OPTIMIZERS = {"adam": "Adam", "rmsprop": "RMSprop", "sgd": "SGD", "momentum": "SGD"}
RESIDUAL = """
class Residual(nn.Sequential):
    def forward(self, x):
        return x + super().forward(x)
"""
CURVES = """
    plt.plot(history, label=['training', 'held out'])
    plt.gca().set(xlabel='Epoch', ylabel='Loss')
    plt.legend()
    """


def _layers(plan: Plan, inputs: int, outputs: int) -> Iterator[str]:
    blocks = []
    for i, (before, width) in enumerate(pairwise([inputs, *plan.widths])):
        parts = [
            f"nn.Linear({before}, {width})",
            *[f"nn.BatchNorm1d({width})"] * plan.normalise,
            ACTIVATIONS[plan.activation],
            *[f"nn.Dropout({plan.dropout:g})"] * bool(plan.dropout),
        ]
        skips = plan.residual and i > 0 and before == width
        blocks.append(("Residual" if skips else "", ", ".join(parts)))
    if any(kind for kind, _ in blocks):
        yield RESIDUAL
    yield "model = nn.Sequential("
    for (kind, block), alike in groupby(blocks):
        if (count := len(list(alike))) > 2:
            yield f"    *[{kind or 'nn.Sequential'}({block}) for _ in range({count})],"
        else:
            yield from [f"    {kind}({block})," if kind else f"    {block},"] * count
    yield f"    nn.Linear({(inputs, *plan.widths)[-1]}, {outputs}),\n)"


def _optimizer(plan: Plan) -> str:
    kind = "AdamW" if plan.decay and plan.optimizer == "adam" else OPTIMIZERS[plan.optimizer]
    more = ", momentum=0.9" * (plan.optimizer == "momentum")
    more += ", fused=True" * (plan.optimizer != "rmsprop")
    if not (strength := plan.l2 or plan.decay):
        return f"optimizer = torch.optim.{kind}(model.parameters(), lr={plan.rate}{more})"
    return (
        "# As on the page, the biases are not held back.\n"
        f"groups = [{{'params': [layer.weight for layer in linear], 'weight_decay': {strength}}}]\n"
        "groups += [{'params': [layer.bias for layer in linear], 'weight_decay': 0}]\n"
        f"optimizer = torch.optim.{kind}(groups, lr={plan.rate}{more})"
    )


def training_code(
    plan: Plan, rows: Dataset, shown: str = "", given: str = "X, y, X_test, y_test"
) -> str:
    """Train for `epochs`, and leave the training and held-out losses in `history`.

    `rows` are the training rows. `given` is source for their inputs and targets, and then the
    held-out ones. `shown` is source for what each epoch sees in place of `X_train`.
    """
    outputs, n = outputs_for(rows), len(rows.y)
    loss = "CrossEntropy" if outputs > 1 else "BCEWithLogits" if rows.classes else "MSE"
    target = "torch.tensor(own)" if outputs > 1 else "torch.tensor(own).float()[:, None]"
    penalty = f" + {plan.l1} * sum(layer.weight.abs().sum() for layer in linear)" * bool(plan.l1)
    whole = f"[:{n // plan.batch}]:  # full batches" if n > plan.batch and n % plan.batch else ":"
    luck = "torch.manual_seed(0)  # torch drops other units than the page does, so losses differ"
    lines = [
        IMPORTS,
        *[luck] * bool(plan.dropout),
        f"arrays = {given}",
        "X_train, X_held = (torch.tensor(own).float() for own in arrays[::2])",
        f"y_train, y_held = ({target} for own in arrays[1::2])",
        *_layers(plan, rows.X.shape[1], outputs),
        f"""
# The page's first weights and its order of rows. torch would draw its own.
start, order = np.random.default_rng({plan.seed}).spawn(2)
linear = [layer for layer in model.modules() if isinstance(layer, nn.Linear)]
for layer in linear:
    spread = {plan.scale} / layer.in_features**0.5
    layer.weight.data[:] = torch.tensor(start.normal(0, spread, layer.weight.shape))
    layer.bias.data[:] = torch.tensor(start.normal(0, 0.1, layer.out_features))
{_optimizer(plan)}
loss = nn.{loss}Loss()

@torch.no_grad()
def losses():
    model.eval()
    return loss(model(X_train), y_train).item(), loss(model(X_held), y_held).item()

history = [losses()]
for epoch in range(epochs):
    model.train()""",
        *[f"    shown = {shown}"] * bool(shown),
        f"""\
    for rows in torch.tensor(order.permutation(len(y_train))).split({plan.batch}){whole}
        optimizer.zero_grad()
        cost = loss(model({"shown" if shown else "X_train"}[rows]), y_train[rows]){penalty}
        cost.backward()
        optimizer.step()
    history.append(losses())""",
    ]
    return "\n".join(lines)
