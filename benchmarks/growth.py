"""How time and memory grow with the rows and the features, on generated data shaped like the courses'."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from timing import alternate

import helpers

SCALES = {"1×": (1, 1), "10× rows": (10, 1), "100× rows": (100, 1), "10× features": (1, 10)}
Data = tuple[np.ndarray, np.ndarray]


def like_cardio(rows: int, features: int) -> Data:
    """Ten Gaussian classes that overlap equally at any number of features."""
    rng, n, d = np.random.default_rng(0), 1276 * rows, 22 * features
    y = rng.integers(10, size=n)
    return rng.normal(scale=3 / np.sqrt(d), size=(10, d))[y] + rng.normal(size=(n, d)), y


def like_spam(rows: int, features: int) -> Data:
    """Two classes of sparse bits."""
    rng, n, d = np.random.default_rng(0), 1000 * rows, 185 * features
    y = rng.integers(2, size=n)
    chances = 0.08 * np.exp(rng.normal(scale=0.5 / np.sqrt(features), size=(2, d)))
    return (rng.random((n, d)) < chances[y]).astype(float), y


def fit_and_predict(train: Callable[..., Any], **settings: Any) -> Callable[..., np.ndarray]:
    return lambda X, y: train(X, y, **settings).predict(X)


def knn_for_1000_queries(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return helpers.knn_predict(X, y, X[:1000], range(1, 30, 2))


MODELS = {
    "Perceptron, 10 epochs": (like_cardio, fit_and_predict(helpers.perceptron_train)),
    "L2 logistic regression": (like_cardio, fit_and_predict(helpers.logreg_train, lam=1)),
    "L1 logistic regression, 10 classes": (like_cardio, fit_and_predict(helpers.logreg_l1_train)),
    "L1 logistic regression, bits": (like_spam, fit_and_predict(helpers.logreg_l1_train)),
    "Spherical naive Bayes": (like_cardio, fit_and_predict(helpers.gnb_train, alpha=1, sigma=1)),
    "Maximum-likelihood naive Bayes": (like_cardio, fit_and_predict(helpers.gnb_mle_train)),
    "Bernoulli naive Bayes": (like_spam, fit_and_predict(helpers.bernoulli_nb_train)),
    "k-NN, 1,000 queries, bits": (like_spam, knn_for_1000_queries),
    "k-NN, 1,000 queries, real": (like_cardio, knn_for_1000_queries),
}


def measure(job: Callable[[], Any], rounds: int) -> str:
    timing = alternate({"job": job}, rounds)["job"]
    return f"{1e3 * timing.seconds:,.1f} ms, {timing.megabytes:,.1f} MB"


def main() -> None:
    print(f"| Model | {' | '.join(SCALES)} |\n|---|{'--:|' * len(SCALES)}")
    for name, (make, job) in MODELS.items():
        cells = [measure(partial(job, *make(*scale)), rounds=3) for scale in SCALES.values()]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
    print()
    for name, (X, y) in {"185 bits": like_spam(50, 1), "22 real features": like_cardio(40, 1)}.items():
        job = partial(helpers.knn_loo_predict, X[:50_000], y[:50_000], range(1, 30, 2))
        print(f"k-NN, 50,000 × 50,000 on {name}: {measure(job, rounds=1)}")


if __name__ == "__main__":
    main()
