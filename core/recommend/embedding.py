"""Matrix factorization as a torch model with a sigmoid output, and its deep variant."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from ..arrays import Floats, Ints
from .ratings import Ratings


class EmbeddingModel(nn.Module):
    """With `hidden` units, a small network over both sets of factors replaces their dot product."""

    def __init__(
        self, ratings: Ratings, factors: int, hidden: int, generator: torch.Generator
    ) -> None:
        super().__init__()

        def random(spread: float, *shape: int) -> nn.Parameter:
            return nn.Parameter(spread * torch.randn(*shape, generator=generator))

        users, items = len(ratings.users), len(ratings.items)
        self.user_factors, self.item_factors = (
            random(0.05, users, factors),
            random(0.05, items, factors),
        )
        self.user_bias, self.item_bias = (
            nn.Parameter(torch.zeros(users)),
            nn.Parameter(torch.zeros(items)),
        )
        self.first = random(max(factors, 1) ** -0.5, 2 * factors, hidden)
        self.shift, self.second = random(0.1, hidden), random(max(hidden, 1) ** -0.5, hidden)
        # A sigmoid never reaches its ends, so its range runs a little past the ratings'.
        spare = 0.1 * float(np.ptp(ratings.r)) or 1.0
        self.low, self.high = float(ratings.r.min()) - spare, float(ratings.r.max()) + spare
        self.centre = float(np.log((ratings.r.mean() - self.low) / (self.high - ratings.r.mean())))

    def forward(self, u: Tensor, i: Tensor) -> Tensor:
        """Users, items, ratings and every term are (B,): one that was (B, 1) would give (B, B)."""
        user, item = self.user_factors.index_select(0, u), self.item_factors.index_select(0, i)
        if len(self.second):
            match = (
                torch.relu(torch.cat([user, item], dim=1) @ self.first + self.shift) @ self.second
            )
        else:
            match = (user * item).sum(dim=1)
        biases = self.user_bias.index_select(0, u) + self.item_bias.index_select(0, i)
        return self.low + (self.high - self.low) * torch.sigmoid(self.centre + biases + match)

    @torch.no_grad()
    def all_items(self, people: Ints) -> Floats:
        """Predictions (people, items)."""
        items = torch.arange(len(self.item_bias))
        return np.array([self(torch.full_like(items, person), items).numpy() for person in people])


@dataclass(frozen=True)
class Training:
    """Entry t is the RMSE after t epochs."""

    model: EmbeddingModel
    training: Floats
    held_out: Floats


def train_embedding(
    train: Ratings,
    test: Ratings,
    factors: int,
    penalty: float,
    hidden: int = 0,
    epochs: int = 50,
    seed: int = 0,
) -> Training:
    """Adam on squared error plus penalties. Each epoch is one step, on all the training ratings."""
    model = EmbeddingModel(train, factors, hidden, torch.Generator().manual_seed(seed))
    optimizer = torch.optim.Adam(model.parameters(), lr=0.03 if hidden else 0.08, betas=(0.8, 0.99))
    (u, i, r), (u_new, i_new, r_new) = (
        [torch.tensor(a) for a in (part.u, part.i, part.r.astype(np.float32))]
        for part in (train, test)
    )
    # At a fixed rate the network's steps overshoot more and more, so its rate fades.
    fading = torch.optim.lr_scheduler.ExponentialLR(optimizer, 0.96 if hidden else 1)
    errors = []
    for _ in range(epochs + 1):
        predicted = model(u, i)
        with torch.no_grad():
            pairs = (predicted, r), (model(u_new, i_new), r_new)
            errors.append(
                [
                    (said.clip(r.min(), r.max()) - true).square().mean().sqrt().item()
                    for said, true in pairs
                ]
            )
        if len(errors) <= epochs:
            sizes = sum(
                p.square().sum()
                for p in (model.user_factors, model.item_factors, model.first, model.second)
            )
            biases = model.user_bias.square().sum() + model.item_bias.square().sum()
            optimizer.zero_grad()
            ((predicted - r).square().sum() + penalty * sizes + 4 * biases).backward()
            optimizer.step()
            fading.step()
    return Training(model, *np.array(errors).T)
