"""Our models against their peers, on the course data. Each race first checks that both give the same answer."""

import os
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import log_expit
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import NearestNeighbors
from threadpoolctl import ThreadpoolController
from timing import alternate

import helpers
from helpers.experiments import sweep_gnb, sweep_perceptron
from helpers.theory import knn_error_chances

ROUNDS = 15


@dataclass(frozen=True)
class Race:
    work: str
    peer_name: str
    ours: Callable[[], Any]
    peer: Callable[[], Any]
    agree: Callable[[Any, Any], bool]
    rounds: int = ROUNDS


def knn_race(spam: helpers.Split) -> Race:
    (X, y), ks = spam.train, np.arange(1, 30, 2)

    def ours() -> np.ndarray:
        return np.hstack([helpers.knn_loo_predict(X, y, ks), helpers.knn_predict(X, y, spam.X_test, ks)])

    def peer() -> np.ndarray:
        index = NearestNeighbors(n_neighbors=29, algorithm="brute").fit(X)
        nearest = np.vstack([index.kneighbors(queries, return_distance=False) for queries in (None, spam.X_test)])
        return (2 * y[nearest].cumsum(axis=1)[:, ks - 1] > ks).T

    def agree(ours: np.ndarray, theirs: np.ndarray) -> bool:
        """Wherever the way that ties are broken cannot matter."""
        chances = np.hstack([knn_error_chances(X, y, ks), knn_error_chances(X, y, ks, spam.test)])
        certain = (chances == 0) | (chances == 1)
        return certain.mean() > 0.5 and (ours == theirs)[certain].all()

    return Race("Spam k-NN, 15 values of K", "NearestNeighbors", ours, peer, agree)


def l2_race(cardio: helpers.Split) -> Race:
    (X, y), lams = cardio.train, np.logspace(3, -3, 13)

    def peer() -> list[np.ndarray]:
        model = LogisticRegression(solver="newton-cholesky", fit_intercept=False, warm_start=True, tol=1e-8)
        return [model.set_params(C=1 / lam).fit(X, y).coef_.T.copy() for lam in lams]

    def agree(*paths: list[np.ndarray]) -> bool:
        values = [
            [helpers.logreg_nll(W, X, y - 1, lam)[0] for W, lam in zip(path, lams, strict=True)] for path in paths
        ]
        return np.allclose(*values, rtol=1e-6, atol=0) and (np.subtract(*values) < 1e-9).all()

    def ours() -> list[np.ndarray]:
        return [model.weights for model in helpers.logreg_path(X, y, lams)]

    return Race("Cardio L2 path, 13 values of λ", "newton-cholesky", ours, peer, agree)


def l1_races(spam: helpers.Split) -> Iterator[Race]:
    (X, y), lam = spam.train, 0.001

    def objective(w: np.ndarray, b: float) -> float:
        return lam * np.abs(w).sum() - log_expit((2 * y - 1) * (X @ w + b)).mean()

    def ours() -> float:
        model = helpers.logreg_l1_train(X, y, lam)
        return objective(model.weights @ [-1, 1], model.intercept @ [-1, 1])

    def peer(**options: Any) -> float:
        with warnings.catch_warnings(action="ignore"):  # the answer is judged by its objective
            model = LogisticRegression(C=1 / (lam * len(y)), l1_ratio=1, random_state=0, **options).fit(X, y)
        return objective(model.coef_[0], model.intercept_[0])

    def agree(ours: float, theirs: float) -> bool:
        return -1e-12 < theirs - ours < 1e-8

    liblinear = {"solver": "liblinear", "intercept_scaling": 1e4}
    yield Race("Spam L1 fit", "liblinear, tol 1e-8", ours, partial(peer, tol=1e-8, **liblinear), agree)
    # A peer can waste time on digits that nobody asked for, so it also gets the loosest tolerance that will do.
    for options in liblinear, {"solver": "saga", "max_iter": 100_000}:
        tol = next(tol for tol in np.logspace(-2, -9, 8) if agree(ours(), peer(tol=tol, **options)))
        name = f"{options['solver']}, loosest tol ({tol:.0e})"
        yield Race("Spam L1 fit", name, ours, partial(peer, tol=tol, **options), agree, rounds=5)


def grid_race(cardio: helpers.Split) -> Race:
    (X, y), alphas, sigmas = cardio.train, np.logspace(-2, 4, 15), np.logspace(-2, 1, 15)

    def fit_and_score(alpha: float, sigma: float) -> list[float]:
        classes, counts = np.unique(y, return_counts=True)
        log_prior = np.log((counts + alpha) / (len(y) + alpha * len(classes)))
        means = np.array([X[y == c].mean(axis=0) for c in classes])
        return [
            np.mean(classes[(log_prior - cdist(rows, means, "sqeuclidean") / (2 * sigma**2)).argmax(axis=1)] == truth)
            for rows, truth in (cardio.train, cardio.test)
        ]

    return Race(
        "Cardio α × σ grid, 15 × 15",
        "a fit for each pair",
        lambda: sweep_gnb(cardio, alphas, sigmas)[["train", "test"]].to_numpy(),
        lambda: [fit_and_score(*pair) for pair in product(alphas, sigmas)],
        np.array_equal,
    )


def perceptron_race(split: helpers.Split) -> Race:
    def literal_loop() -> list[list[float]]:
        W, accuracies = np.zeros((2, 4)), []
        for x, label in [*zip(*split.train, strict=True)] * 10:
            if (guess := (x @ W).argmax()) != label:
                W[:, label] += x
                W[:, guess] -= x
            accuracies.append([np.mean((X @ W).argmax(axis=1) == y) for X, y in (split.train, split.test)])
        return accuracies

    return Race(
        f"Perceptron trace, {split.name.lower()}",
        "the literal loop",
        lambda: sweep_perceptron(split),
        literal_loop,
        lambda ours, theirs: np.array_equal(ours[["train", "test"]][1:], theirs),
    )


def run(race: Race) -> str:
    controller = ThreadpoolController()

    def peer_on(threads: int) -> Any:
        with controller.limit(limits=threads):
            return race.peer()

    peers = {str(threads): partial(peer_on, threads) for threads in sorted({1, os.cpu_count() or 1})}
    timings = alternate({"ours": race.ours} | peers, race.rounds, pause=0.15)
    ours, threads = timings["ours"], min(peers, key=lambda threads: timings[threads].seconds)
    peer = timings[threads]
    if not race.agree(ours.answer, peer.answer):
        raise SystemExit(f"{race.work}: our answer differs from that of {race.peer_name}.")
    return (
        f"| {race.work} | {race.peer_name} ({threads}) | {1e3 * ours.seconds:.1f} | {1e3 * peer.seconds:.1f} "
        f"| {peer.seconds / ours.seconds:.1f}× | {ours.megabytes:.1f} | {peer.megabytes:.1f} |"
    )


def main() -> None:
    spam, cardio = helpers.load_spam(), helpers.load_cardio()
    traces = [perceptron_race(make()) for make in (helpers.make_separable, helpers.make_nonseparable)]
    print(
        "| Work | Peer (threads) | Ours, ms | Peer, ms | Ratio | Ours, MB | Peer, MB |\n|---|---|--:|--:|--:|--:|--:|"
    )
    for race in [knn_race(spam), l2_race(cardio), *l1_races(spam), grid_race(cardio), *traces]:
        print(run(race), flush=True)


if __name__ == "__main__":
    main()
