"""The perceptron's run, mistake by mistake."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..datasets.split import Split
from ..models.base import LinearClassifier
from ..models.perceptron import perceptron_mistakes
from ..theory import margin, mistake_bound


@dataclass(frozen=True)
class Update:
    """The `number`-th mistake, made on training row `row` as example `seen`, and the model just after it."""

    number: int
    seen: int
    row: int
    model: LinearClassifier


def perceptron_updates(split: Split, epochs: int = 10) -> list[Update]:
    classes, index = np.unique(split.y_train, return_inverse=True)
    _, *mistakes = perceptron_mistakes(split.X_train, index, epochs)
    return [
        Update(number, seen, (seen - 1) % len(index), LinearClassifier(classes, W, np.zeros(len(classes))))
        for number, (seen, W) in enumerate(mistakes, start=1)
    ]


def run_to_convergence(split: Split, most_examples: int = 1_000_000) -> dict[str, float]:
    """The margin, the mistake bound, the mistakes made and the epoch of the last, unless `most_examples` run out."""
    n, index = len(split.y_train), np.unique(split.y_train, return_inverse=True)[1]
    _, *mistakes = perceptron_mistakes(split.X_train, index, most_examples // n)
    seen, W = mistakes[-1]
    theory = {"margin": margin(*split.train), "bound": mistake_bound(*split.train)}
    converged = bool(np.all((split.X_train @ W).argmax(axis=1) == index))
    return theory | {"mistakes": len(mistakes), "epochs": math.ceil(seen / n), "converged": converged}


def weight_growth(clean: Split, noisy: Split, epochs: int = 10) -> dict[str, float]:
    """The final ‖W‖² of each run, and how much of the noisy run's came from updates on changed and on true labels."""
    (_, *on_clean), (_, *on_noisy) = (perceptron_mistakes(*_indexed(split), epochs) for split in (clean, noisy))
    sizes = [np.sum(W**2) for _, W in on_noisy]
    rows = [(seen - 1) % len(noisy.y_train) for seen, _ in on_noisy]
    steps, changed = np.diff(sizes, prepend=0), (clean.y_train != noisy.y_train)[rows]
    by_label = {"changed": steps[changed].sum(), "true": steps[~changed].sum()}
    return {"separable": np.sum(on_clean[-1][1] ** 2), "noisy": sizes[-1]} | by_label


def _indexed(split: Split) -> tuple[Array, Array]:
    return split.X_train, np.unique(split.y_train, return_inverse=True)[1]
