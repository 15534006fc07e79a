"""Newton's method for `logreg_nll`, which supplies every value and gradient. Only the Hessian is made here.

Each step is solved in coordinates Z, of shape (C − 1, d), that make it fast and indifferent to the features' units:

- The optimal class vectors sum to zero (HW2-W1), so only their differences from the last class are unknown.
- A QR factorisation whitens the features, so that huge, tiny and far-off columns all look alike.
"""

from collections.abc import Callable

import numpy as np
from scipy.linalg import block_diag, qr, solve_triangular
from scipy.linalg.lapack import dposv
from scipy.sparse.linalg import LinearOperator, cg

from ..arrays import Array
from .softmax import probabilities

# Both are multiplied by the root of the objective, which bounds the size of the residuals.
TARGET_GRADIENT = 1e-8
ACCEPTED_GRADIENT = 1e-5  # where rounding stops the descent first
MAX_HESSIAN_SIDE = 600
MAX_PAIR_PRODUCTS = 2**23  # 64 MB
RANK_TOLERANCE = 1e-13
JITTER = 1e-13  # keeps the Hessian invertible at λ = 0

Objective = Callable[[Array, float], tuple[float, Array]]


class Newton:
    """Starts at W, and then each `minimise` where the last one ended. With `has_bias`, row 0 of W is not penalised."""

    def __init__(self, X: Array, W: Array, has_bias: bool, smallest_lam: float) -> None:
        n, n_classes = len(X), W.shape[1]
        penalised = np.arange(len(W))[:, None] >= has_bias
        basis = block_diag(np.eye(int(has_bias)), _row_space(X[:, int(has_bias) :]))
        whiten, unwhiten = _whitening(np.vstack([X @ basis, np.sqrt(smallest_lam) * penalised * basis]))
        self.unwhiten = basis @ unwhiten
        self.features = self.unwhiten.T @ X.T
        self.feature_penalty = self.unwhiten.T @ (penalised * self.unwhiten)
        self.class_penalty = np.eye(n_classes - 1) - 1 / n_classes
        self.to_classes = np.eye(n_classes - 1, n_classes) - 1 / n_classes
        self.Z = (whiten @ basis.T @ (W[:, :-1] - W[:, -1:])).T
        d = len(self.features)
        pairs = (d * (d + 1) + n_classes * (n_classes - 1)) // 2
        small = 0 < self.Z.size <= MAX_HESSIAN_SIDE and n * pairs <= MAX_PAIR_PRODUCTS
        self.step = PackedHessian(self).step if small else self.cg_step

    def minimise(self, objective: Objective, lam: float, max_iter: int) -> tuple[Array, list[float], bool]:
        """The last weights, the objective at every point, and whether its gradient vanishes at those weights."""

        def evaluate(Z: Array) -> tuple[Array, float, Array, float]:
            W = self.unwhiten @ Z.T @ self.to_classes
            value, gradient = objective(W, lam)
            gradient = self.to_classes @ gradient.T @ self.unwhiten
            return W, value, gradient, np.abs(gradient).max(initial=0) / np.sqrt(max(value, 1e-12))

        W, value, gradient, steepness = evaluate(self.Z)
        history = [value]
        while steepness > TARGET_GRADIENT:
            if len(history) > max_iter:
                return W, history, False
            step = self.step(gradient, probabilities(self.Z @ self.features, len(self.Z) + 1), lam)
            for _ in range(80):
                trial = _, trial_value, _, trial_steepness = evaluate(self.Z + step)
                descends = trial_value < value + 1e-4 * np.vdot(gradient, step)
                # The last steps gain less than rounding can show, so there the gradient is the judge.
                if descends or (trial_value < value + 1e-7 * (1 + value) and trial_steepness < steepness / 2):
                    break
                step /= 2
            else:
                break
            self.Z, (W, value, gradient, steepness) = self.Z + step, trial
            history.append(value)
        return W, history, steepness <= ACCEPTED_GRADIENT

    def cg_step(self, gradient: Array, p: Array, lam: float) -> Array:
        """The Newton step by conjugate gradients, which needs only products with the Hessian."""

        def times_hessian(flat: Array) -> Array:
            V = flat.reshape(gradient.shape)
            change = p * (V @ self.features)
            change -= p * change.sum(axis=0)
            penalty = lam * self.class_penalty @ V @ self.feature_penalty
            return (change @ self.features.T + penalty + JITTER * V).ravel()

        diagonal = (p * (1 - p)) @ (self.features**2).T + lam * self.feature_penalty.diagonal() + JITTER
        shape = (gradient.size, gradient.size)
        step, _ = cg(
            LinearOperator(shape, times_hessian, dtype=float),
            -gradient.ravel(),
            rtol=min(0.1, np.sqrt(np.abs(gradient).max())),  # precision pays only near the optimum
            maxiter=500,
            M=LinearOperator(shape, lambda flat: flat / diagonal.ravel(), dtype=float),
        )
        return step.reshape(gradient.shape)


class PackedHessian:
    """H[(c, j), (k, l)] = Σ_i p_ci (I(c = k) − p_ki) x_ij x_il, plus the penalty's.

    It is symmetric in c, k and in j, l, so a quarter of it is enough, and that is one matrix product. The product is
    kept until some probability moves by 1%, which spares it at the first step of each new λ.
    """

    def __init__(self, problem: Newton) -> None:
        features = problem.features
        self.classes, class_slot = _unordered_pairs(len(problem.class_penalty))
        (first, second), feature_slot = _unordered_pairs(len(features))
        self.products = features[first]
        self.products *= features[second]
        self.penalty = np.outer(problem.class_penalty[self.classes], problem.feature_penalty[first, second])
        slots = class_slot[:, None, :, None] * len(first) + feature_slot[None, :, None, :]
        self.slots = slots.reshape(len(class_slot) * len(features), -1)
        self.p = self.packed = np.zeros(1)

    def step(self, gradient: Array, p: Array, lam: float) -> Array:
        if (np.abs(p - self.p) >= 0.01 * p).any():
            c, k = self.classes
            curvature = -p[k]
            curvature[c == k] += 1
            curvature *= p[c]
            self.p, self.packed = p, curvature @ self.products.T
        hessian = (self.packed + lam * self.penalty).take(self.slots)
        hessian.flat[:: len(hessian) + 1] += JITTER * (1 + hessian.diagonal())
        _, solution, failed = dposv(hessian.T, -gradient.ravel(), lower=True, overwrite_a=True)
        return -gradient if failed else solution.reshape(gradient.shape)


def _row_space(X: Array) -> Array:
    """An orthonormal basis that spans the rows, and so the optimal weights: at most n vectors, however wide X is."""
    if X.shape[1] <= len(X):
        return np.eye(X.shape[1])
    Q, R, order = qr(X.T, mode="economic", pivoting=True)
    # A repeated row leaves a direction of pure rounding error, which whitening would magnify.
    return Q[:, np.abs(R.diagonal()) > RANK_TOLERANCE * np.linalg.norm(X, axis=1)[order]]


def _whitening(A: Array) -> tuple[Array, Array]:
    """Matrices R and T such that AT has orthonormal columns and RT = I.

    Columns that others already span, as can happen at λ = 0, get no weight: whitening would magnify their noise.
    """
    R = qr(A, mode="raw", overwrite_a=True)[1]
    kept, lengths = np.arange(len(R)), np.linalg.norm(R, axis=0)
    if (np.abs(R.diagonal()) <= RANK_TOLERANCE * lengths).any():
        Q, pivoted, order = qr(R / np.where(lengths > 0, lengths, 1), pivoting=True)
        kept = order[np.abs(pivoted.diagonal()) > RANK_TOLERANCE]
        R = Q[:, : len(kept)].T @ R
    T = np.zeros(R.T.shape)
    T[kept] = solve_triangular(R[:, kept], np.eye(len(kept)))
    return R, T


def _unordered_pairs(size: int) -> tuple[tuple[Array, Array], Array]:
    """The pairs a ≤ b, and a table that gives the position of (a, b) or (b, a) among them."""
    first, second = np.triu_indices(size)
    slot = np.empty((size, size), dtype=np.intp)
    slot[first, second] = slot[second, first] = np.arange(len(first))
    return (first, second), slot
