"""Newton's method for `logreg_nll`, in coordinates that make it fast and indifferent to the features' units.

Two changes of variable leave the optimum where it is:

- The optimal class vectors sum to zero (HW2-W1), so only their differences from the last class are unknown.
- A QR factorisation whitens the features, so that huge, tiny and far-off columns all look alike.

The unknown Z has shape (C − 1, d).
"""

import numpy as np
from scipy.linalg import cho_factor, cho_solve, qr, solve_triangular
from scipy.sparse.linalg import LinearOperator, cg

from ..arrays import Array
from .softmax import label_indicators, softmax_loss

GRADIENT_TOLERANCE = 1e-8  # times the root of the objective, which bounds the size of the residuals
MAX_HESSIAN_SIDE = 600
MAX_PAIR_PRODUCTS = 2**23  # 64 MB
RANK_TOLERANCE = 1e-13
JITTER = 1e-13  # keeps the Hessian invertible at λ = 0


class WhitenedProblem:
    def __init__(self, X: Array, index: Array, penalised: Array, smallest_lam: float) -> None:
        self.is_label = label_indicators(index)
        n_classes = len(self.is_label)
        self.whiten, self.unwhiten = _whitening(np.vstack([X, np.diag(np.sqrt(smallest_lam * penalised))]))
        self.features = self.unwhiten.T @ X.T
        d, n = self.features.shape
        self.penalty_root = penalised[:, None] * self.unwhiten
        self.feature_penalty = self.penalty_root.T @ self.penalty_root
        self.class_penalty = np.eye(n_classes - 1) - 1 / n_classes
        pairs = (d * (d + 1) + n_classes * (n_classes - 1)) // 2
        small = 0 < d * (n_classes - 1) <= MAX_HESSIAN_SIDE and n * pairs <= MAX_PAIR_PRODUCTS
        self.hessian = PackedHessian(self) if small else None

    def from_weights(self, W: Array) -> Array:
        return (self.whiten @ (W[:, :-1] - W[:, -1:])).T

    def to_weights(self, Z: Array) -> Array:
        W = np.column_stack([self.unwhiten @ Z.T, np.zeros(len(self.unwhiten))])
        return W - W.mean(axis=1, keepdims=True)

    def evaluate(self, Z: Array, lam: float) -> tuple[float, Array, Array]:
        """The objective, its gradient and the class probabilities."""
        loss, p = softmax_loss(Z @ self.features, self.is_label)
        weights = Z @ self.penalty_root.T
        pull = lam * self.class_penalty @ weights
        gradient = (p - self.is_label[:-1]) @ self.features.T + pull @ self.penalty_root
        return loss + np.vdot(pull, weights) / 2, gradient, p

    def minimise(self, Z: Array, lam: float, max_iter: int) -> tuple[Array, list[float], bool]:
        """The last point, the objective at every point, and whether the gradient vanished."""
        value, gradient, p = self.evaluate(Z, lam)
        history = [value]
        while np.abs(gradient).max(initial=0) > GRADIENT_TOLERANCE * np.sqrt(max(value, 1e-12)):
            if len(history) > max_iter:
                return Z, history, False
            step = self.hessian.step(gradient, p, lam) if self.hessian else self.cg_step(gradient, p, lam)
            for _ in range(80):
                trial = self.evaluate(Z + step, lam)
                rounding = 1e-13 * (1 + value)  # the last steps gain less than a float can show
                if trial[0] <= value + 1e-4 * np.vdot(gradient, step) + rounding:
                    break
                step /= 2
            else:
                return Z, history, False
            Z, (value, gradient, p) = Z + step, trial
            history.append(value)
        return Z, history, True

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

    It is symmetric in c, k and in j, l, so a quarter of it is enough, and that is one matrix product.
    """

    def __init__(self, problem: WhitenedProblem) -> None:
        features = problem.features
        self.classes, class_slot = _unordered_pairs(len(problem.class_penalty))
        (first, second), feature_slot = _unordered_pairs(len(features))
        self.products = features[first]
        self.products *= features[second]
        self.penalty = np.outer(problem.class_penalty[self.classes], problem.feature_penalty[first, second])
        slots = class_slot[:, None, :, None] * len(first) + feature_slot[None, :, None, :]
        self.slots = slots.reshape(len(class_slot) * len(features), -1)

    def step(self, gradient: Array, p: Array, lam: float) -> Array:
        c, k = self.classes
        packed = (p[c] * ((c == k)[:, None] - p[k])) @ self.products.T + lam * self.penalty
        hessian = packed.take(self.slots)
        hessian.flat[:: len(hessian) + 1] += JITTER * (1 + hessian.diagonal())
        factor = cho_factor(hessian.T, lower=True, overwrite_a=True, check_finite=False)
        return -cho_solve(factor, gradient.ravel(), check_finite=False).reshape(gradient.shape)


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
