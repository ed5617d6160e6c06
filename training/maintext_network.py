"""Fits the weights of the block network, with PyTorch for the gradient."""

from collections.abc import Sequence
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from webfoot.corpus.blocks.network import NEIGHBOURS, POOLS, ROUNDS, Graph, logits
from webfoot.corpus.blocks.tree import Reals

WIDTH = 48
MESSAGE = 8
EPOCHS = 22
BATCH = 8
RATE = 0.004
DECAY = 0.2
DROPOUT = 0.2
F1_WEIGHT = 1.5

_TORCH = SimpleNamespace(
    astype=torch.Tensor.to,
    concatenate=torch.cat,
    cumsum=torch.cumsum,
    float32=torch.float32,
    float64=torch.float64,
    log=torch.log,
    maximum=torch.clamp_min,
    take=lambda values, index, axis: values.index_select(axis, index.flatten()).unflatten(axis, index.shape),
    tanh=torch.tanh,
)


@dataclass(frozen=True, slots=True)
class TrainingPage:
    """One page, ready for the network."""

    inputs: Sequence[Reals]
    """Versions of its inputs. Each epoch draws one."""
    links: Graph
    labels: Reals
    weights: Reals
    f1_weight: float
    """How much its F1 counts; 0 if only some of its blocks are labelled."""


def fit(examples: Sequence[TrainingPage], seed: int = 0) -> dict[str, Reals]:
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    weights = _initial(examples[0].inputs[0].shape[1])
    optimiser = torch.optim.AdamW(weights.values(), RATE, weight_decay=DECAY, fused=True)
    batches = -(-len(examples) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, RATE, EPOCHS * batches, pct_start=0.1, anneal_strategy="linear", cycle_momentum=False
    )
    for _ in range(EPOCHS):
        for batch in np.array_split(random.permutation(len(examples)), batches):
            optimiser.zero_grad()
            _loss([examples[index] for index in batch], weights, random).backward()
            torch.nn.utils.clip_grad_norm_(weights.values(), 5)
            optimiser.step()
            schedule.step()
    return {name: weight.detach().numpy() for name, weight in weights.items()}


def _initial(inputs: int) -> dict[str, torch.Tensor]:
    shapes = {"input": (inputs, WIDTH), "output": (WIDTH, 1)}
    for number in range(ROUNDS):
        shapes[f"say {number}"] = (WIDTH, MESSAGE)
        shapes[f"hear {number}"] = (WIDTH + (POOLS + len(NEIGHBOURS)) * MESSAGE + POOLS, WIDTH)
    weights = {name: torch.randn(shape) / (3 * shape[0]) ** 0.5 for name, shape in shapes.items()}
    weights |= {f"{name} bias": torch.zeros(shape[1]) for name, shape in shapes.items()}
    return {name: weight.requires_grad_() for name, weight in weights.items()}


def _loss(batch: list[TrainingPage], weights: dict[str, torch.Tensor], random: np.random.Generator) -> torch.Tensor:
    """The blocks' cross entropy after each round, and what each page's expected F1 falls short of 1."""
    links = _joined([example.links for example in batch])
    inputs = _tensor([_dropped_out(example.inputs[random.integers(len(example.inputs))], random) for example in batch])
    labels, costs = _tensor([example.labels for example in batch]), _tensor([example.weights for example in batch])
    *guesses, final = (column[:, 0] for column in logits(inputs, links, weights, _TORCH, torch.matmul))
    loss = cross_entropy(final, labels, costs, reduction="sum")
    loss += 0.2 * sum(cross_entropy(2 * guess, labels, costs, reduction="sum") for guess in guesses)

    pages = torch.arange(len(batch)).repeat_interleave(torch.tensor([len(example.labels) for example in batch]))
    probabilities = final.sigmoid()
    right, total = (
        torch.zeros(len(batch)).index_add(0, pages, values * links.length[:, 0])
        for values in (probabilities * labels, probabilities + labels)
    )
    return loss + F1_WEIGHT * torch.tensor([example.f1_weight for example in batch]) @ (1 - 2 * right / (total + 1))


def _dropped_out(inputs: Reals, random: np.random.Generator) -> Reals:
    """Hide the same inputs from all the blocks of a page, or they would tell each other."""
    return inputs * ((random.random(inputs.shape[1]) > DROPOUT) / np.float32(1 - DROPOUT))


def _tensor(arrays: list[Reals]) -> torch.Tensor:
    return torch.from_numpy(np.concatenate(arrays, dtype=np.float32))


def _joined(graphs: list[Graph]) -> Graph:
    """The graphs of several pages as one."""

    def shifted(field: str, counted: str) -> torch.Tensor:
        offsets = np.cumsum([0] + [len(getattr(one, counted)) for one in graphs])
        return torch.from_numpy(np.concatenate([getattr(one, field) + offsets[i] for i, one in enumerate(graphs)]))

    return Graph(
        _tensor([one.length for one in graphs]),
        shifted("order", "length"),
        shifted("first", "order"),
        shifted("last", "order"),
        shifted("pools", "first"),
        shifted("neighbours", "length"),
    )
