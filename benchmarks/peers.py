"""Our models against their peers, on the course data. Each race first checks that both give the same answer."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from scipy.special import log_expit
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import NearestNeighbors
from threadpoolctl import ThreadpoolController
from timing import alternate

import helpers
from tests.references import knn_error_chances

HEAT_ROUNDS, ROUNDS = 3, 15
TOLERANCES = [digit * 10.0**power for power in range(-3, -10, -1) for digit in (3, 1)]

Job = Callable[[], Any]


@dataclass(frozen=True)
class Race:
    work: str
    ours: Job
    peers: dict[str, Job]
    agree: Callable[[Any, Any], bool]


def knn_race(spam: helpers.Split) -> Race:
    (X, y), ks = spam.train, np.arange(1, 30, 2)
    chances = np.hstack([knn_error_chances(X, y, ks), knn_error_chances(X, y, ks, spam.test)])
    certain = (chances == 0) | (chances == 1)

    def ours() -> np.ndarray:
        return np.hstack([helpers.knn_loo_predict(X, y, ks), helpers.knn_predict(X, y, spam.X_test, ks)])

    def peer(dtype: type) -> np.ndarray:
        index = NearestNeighbors(n_neighbors=29, algorithm="brute", metric="sqeuclidean").fit(X.astype(dtype, "C"))
        queries = None, spam.X_test.astype(dtype, "C")
        nearest = np.vstack([index.kneighbors(rows, return_distance=False) for rows in queries])
        return (2 * y[nearest].cumsum(axis=1)[:, ks - 1] > ks).T

    def agree(ours: np.ndarray, theirs: np.ndarray) -> bool:
        """Wherever the way that ties are broken cannot matter."""
        return certain.mean() > 0.5 and (ours == theirs)[certain].all()

    peers = {f"NearestNeighbors, {dtype.__name__}": partial(peer, dtype) for dtype in (np.float32, np.float64)}
    return Race("Spam k-NN, 15 values of K", ours, peers, agree)


def l2_race(cardio: helpers.Split) -> Race:
    (X, y), lams = cardio.train, np.logspace(3, -3, 13)

    def ours() -> list[np.ndarray]:
        return [model.weights for model in helpers.logreg_path(X, y, lams)]

    def peer(solver: str, tol: float) -> list[np.ndarray]:
        model = LogisticRegression(solver=solver, fit_intercept=False, warm_start=True, tol=tol, max_iter=100_000)
        return [model.set_params(C=1 / lam).fit(X, y).coef_.T.copy() for lam in lams]

    def objectives(path: list[np.ndarray]) -> np.ndarray:
        return np.array([helpers.logreg_nll(W, X, y - 1, lam)[0] for W, lam in zip(path, lams, strict=True)])

    def agree(ours: list[np.ndarray], theirs: list[np.ndarray]) -> bool:
        excess = objectives(theirs) / objectives(ours) - 1
        return bool(((excess > -1e-12) & (excess < 1e-6)).all())

    peers = {solver: partial(peer, solver) for solver in ("newton-cholesky", "newton-cg", "lbfgs")}
    return Race("Cardio L2 path, 13 values of λ", ours, at_loosest_tolerance(peers, partial(agree, ours())), agree)


def l1_race(spam: helpers.Split) -> Race:
    (X, y), lam = spam.train, 0.001

    def objective(w: np.ndarray, b: float) -> float:
        return lam * np.abs(w).sum() - log_expit((2 * y - 1) * (X @ w + b)).mean()

    def ours() -> float:
        model = helpers.logreg_l1_train(X, y, lam)
        return objective(model.weights @ [-1, 1], model.intercept @ [-1, 1])

    def peer(solver: str, tol: float) -> float:
        # liblinear penalises the bias, unless its constant column is huge.
        model = LogisticRegression(
            solver=solver,
            tol=tol,
            C=1 / (lam * len(y)),
            l1_ratio=1,
            intercept_scaling=1e4,
            max_iter=100_000,
            random_state=0,
        ).fit(X, y)
        return objective(model.coef_[0], model.intercept_[0])

    def agree(ours: float, theirs: float) -> bool:
        return -1e-12 < theirs - ours < 1e-8

    peers = {solver: partial(peer, solver) for solver in ("liblinear", "saga")}
    return Race("Spam L1 fit", ours, at_loosest_tolerance(peers, partial(agree, ours())), agree)


def at_loosest_tolerance(peers: dict[str, Callable[[float], Any]], is_right: Callable[[Any], bool]) -> dict[str, Job]:
    """A peer should not spend time on digits that nobody asked for."""
    loosest = {name: next(tol for tol in TOLERANCES if is_right(peer(tol))) for name, peer in peers.items()}
    return {f"{name}, tol {tol:.0e}": partial(peers[name], tol) for name, tol in loosest.items()}


def run(race: Race) -> str:
    """A short heat finds the peer's best settings and number of threads, and then that one is timed against ours."""
    controller = ThreadpoolController()

    def on_threads(threads: int, peer: Job) -> Any:
        with controller.limit(limits=threads):
            return peer()

    entrants = {
        f"{name} ({threads})": partial(on_threads, threads, peer)
        for (name, peer), threads in product(race.peers.items(), sorted({1, os.cpu_count() or 1}))
    }
    heat = alternate(entrants, HEAT_ROUNDS)
    best = min(heat, key=lambda name: heat[name].seconds)
    ours, peer = alternate({"ours": race.ours, "peer": entrants[best]}, ROUNDS, pause=0.15).values()
    if not race.agree(ours.answer, peer.answer):
        raise SystemExit(f"{race.work}: our answer differs from that of {best}.")
    return (
        f"| {race.work} | {best} | {1e3 * ours.seconds:.1f} | {1e3 * peer.seconds:.1f} "
        f"| {peer.seconds / ours.seconds:.2f}× | {ours.megabytes:.1f} | {peer.megabytes:.1f} |"
    )


def main() -> None:
    spam, cardio = helpers.load_spam(), helpers.load_cardio()
    print("| Work | Fastest peer (threads) | Ours, ms | Peer, ms | Ratio | Ours, MB | Peer, MB |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for race in knn_race(spam), l2_race(cardio), l1_race(spam):
        print(run(race), flush=True)


if __name__ == "__main__":
    main()
