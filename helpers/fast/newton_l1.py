"""Solvers for A1's L1 objective that reach exact zeros. `l1_log_likelihood` supplies the loss and its gradient.

Once the signs of the weights are fixed, λ|θ| is linear and the objective is smooth. So the active-set method
guesses the signs, takes a Newton step, and pins at zero each weight that would change sign. Where the Hessian
would be large, L-BFGS-B tries first, on θ = θ⁺ − θ⁻ with θ⁺, θ⁻ ≥ 0. It is quick unless features are correlated.

The features are standardised and each one's λ rescaled to match, which leaves the optimum where it is. The
unknown Z has a row per class (a single row, θ₀ − θ₁, for two classes) and the bias in column 0.
"""

from collections.abc import Callable

import numpy as np
from scipy.linalg.lapack import dposv

from ..arrays import Array
from .softmax import probabilities

TARGET_GAP = 1e-9
ACCEPTED_GAP = 1e-6  # L-BFGS-B compares objective values, and those run out of digits before TARGET_GAP
MAX_LBFGS_STEPS = 500
MAX_HESSIAN_SIDE = 2000
MAX_HESSIAN_INPUT = 2**25  # examples × unknowns: 256 MB
MAX_FREE_WEIGHTS = 4000  # a Hessian of 128 MB

Objective = Callable[[Array, Array, Array, float], tuple[float, Array]]


def violations(Z: Array, gradient: Array, lams: Array) -> Array:
    """The size of each entry of the smallest subgradient, given the gradient of the loss alone."""
    return np.where(Z == 0, np.maximum(np.abs(gradient) - lams, 0), np.abs(gradient + lams * np.sign(Z)))


class StandardisedProblem:
    def __init__(self, log_likelihood: Objective, X: Array, index: Array) -> None:
        self.log_likelihood, self.index, self.counts = log_likelihood, index, np.bincount(index)
        self.features = np.ones((X.shape[1] + 1, len(X)))
        columns = self.features[1:]
        np.subtract(X.T, X[0][:, None], out=columns)  # makes a constant column exactly zero
        shift = columns.mean(axis=1)
        columns -= shift[:, None]
        spread = np.sqrt(np.einsum("ji,ji->j", columns, columns) / len(X))
        self.mean, self.scale = X[0] + shift, np.where(spread > 0, spread, 1)
        columns /= self.scale[:, None]
        self.rough_features = self.features.astype(np.float32)

    def bias_only(self) -> Array:
        """The optimum under an infinite penalty."""
        log_counts = np.log(self.counts)
        bias = (log_counts - log_counts[-1])[: 1 if len(log_counts) == 2 else None]
        return np.column_stack([bias, np.zeros((len(bias), len(self.scale)))])

    def to_weights(self, Z: Array) -> tuple[Array, Array]:
        Z = _all_classes(Z)
        weights = (Z[:, 1:] / self.scale).T + 0.0  # turns -0.0 into 0.0
        bias = Z[:, 0] - self.mean @ weights
        return weights, bias - bias.mean()

    def evaluate(self, Z: Array) -> tuple[float, Array]:
        """The mean loss and its gradient, without the penalty, whose kink is the solvers' business."""
        value, gradient = self.log_likelihood(_all_classes(Z).T, self.features[1:].T, self.index, 0)
        return -value, -gradient.T[: len(Z)]

    def minimise(self, Z: Array, lam: float, max_iter: int) -> tuple[Array, list[float], bool]:
        """The last point, the objective at every point, and whether the optimality conditions hold."""
        lams = np.tile(np.r_[0, lam / self.scale], (len(Z), 1))
        history: list[float] = []
        if Z.size > MAX_HESSIAN_SIDE or Z.size * len(self.index) > MAX_HESSIAN_INPUT:
            Z, history = self.split_weights(Z, lams, min(max_iter, MAX_LBFGS_STEPS))
            if violations(Z, self.evaluate(Z)[1], lams).max() <= ACCEPTED_GAP:
                return Z, history, True
        return self.active_set(Z, lams, max_iter, history)

    def active_set(self, Z: Array, lams: Array, max_iter: int, history: list[float]) -> tuple[Array, list[float], bool]:
        loss, gradient = self.evaluate(Z)
        history = [*history[:-1], loss + float(np.vdot(lams, np.abs(Z)))]
        caution = 0.1
        while (gap := (violation := violations(Z, gradient, lams)).max()) > TARGET_GAP and len(history) <= max_iter:
            # More new weights than the rows can determine would only be pinned again, one solve after another.
            entering = _largest(violation * (Z == 0), max(10, len(self.index) * len(Z) // 4))
            free = _largest((violation + TARGET_GAP) * ((Z != 0) | entering), MAX_FREE_WEIGHTS)
            signs = (np.where(Z != 0, np.sign(Z), -np.sign(gradient)) * (lams > 0))[free]
            # Far from the optimum the damping dwarfs float32's rounding, and float32 halves the Hessian's cost.
            features = self.rough_features if caution * gap > 1e-6 else self.features
            slope, hessian = gradient[free] + lams[free] * signs, self.hessian(free, Z, features)
            # Damping shortens the step and turns it towards the gradient, so enough of it always descends.
            for _ in range(30):
                trial = Z.copy()
                trial[free] += _step_within_signs(Z[free], signs, slope, hessian, caution * gap + 1e-12)
                loss, trial_gradient = self.evaluate(trial)
                value = loss + float(np.vdot(lams, np.abs(trial)))
                if value <= history[-1] + 1e-15 and (trial != Z).any():
                    break
                caution *= 10
            else:
                break
            Z, gradient, caution = trial, trial_gradient, max(caution / 3, 1e-3)
            history.append(value)
        return Z, history, gap <= ACCEPTED_GAP

    def hessian(self, free: Array, Z: Array, features: Array) -> Array:
        """H[(c, j), (k, l)] = mean_i p_ci (I(c = k) − p_ki) x_ij x_il, for the free weights alone."""
        p = probabilities(Z.astype(features.dtype) @ features, len(self.counts)).astype(features.dtype)
        classes, columns = np.nonzero(free)
        edges = np.searchsorted(classes, np.arange(len(p) + 1))
        hessian = np.zeros((len(classes), len(classes)))
        size = MAX_HESSIAN_INPUT // len(classes)
        for start in range(0, p.shape[1], size):
            x, chances = features[columns, start : start + size], p[:, start : start + size]
            block = np.empty(hessian.shape, features.dtype)
            if len(p) > 1:
                weighted = x * chances[classes]
                block = -(weighted @ weighted.T)
            for p_c, first, last in zip(chances, edges, edges[1:], strict=False):
                x[first:last] *= np.sqrt(p_c * (1 - p_c))
                block[first:last, first:last] = x[first:last] @ x[first:last].T
            hessian += block
        return hessian / p.shape[1]

    def split_weights(self, Z: Array, lams: Array, max_iter: int) -> tuple[Array, list[float]]:
        from scipy.optimize import Bounds, minimize  # slow to import, and seldom needed

        def joined(parts: Array) -> Array:
            return (parts[: Z.size] - parts[Z.size :]).reshape(Z.shape)

        def objective(parts: Array) -> tuple[float, Array]:
            loss, gradient = self.evaluate(joined(parts))
            return loss + both_lams @ parts, np.r_[gradient.ravel(), -gradient.ravel()] + both_lams

        both_lams = np.tile(lams.ravel(), 2)
        start = np.maximum(np.r_[Z.ravel(), -Z.ravel()], 0)
        history = [objective(start)[0]]
        result = minimize(
            objective,
            start,
            jac=True,
            method="L-BFGS-B",
            bounds=Bounds(0, np.inf),
            callback=lambda intermediate_result: history.append(intermediate_result.fun),
            options={"maxiter": max_iter, "ftol": 0, "gtol": ACCEPTED_GAP / 10, "maxcor": 20},
        )
        return joined(result.x), history


def _largest(values: Array, count: int) -> Array:
    """A mask of the positive values, or of the `count` largest if there are more."""
    return (values > 0) & (values >= np.sort(values, axis=None)[-count:][0])


def _all_classes(Z: Array) -> Array:
    return np.vstack([Z, -Z]) / 2 if len(Z) == 1 else Z


def _step_within_signs(z: Array, signs: Array, slope: Array, hessian: Array, damping: float) -> Array:
    """The damped Newton step, solved again with each weight that would change sign pinned at zero."""
    step = np.zeros_like(z)
    moving = np.arange(len(z))
    while len(moving):
        step[moving] = 0
        system = hessian.take(moving, axis=0).take(moving, axis=1)
        system.flat[:: len(moving) + 1] += damping
        _, solution, failed = dposv(system.T, -(slope + hessian @ step)[moving], lower=True, overwrite_a=True)
        if failed:
            return np.zeros_like(z)
        crossed = (z[moving] + solution) * signs[moving] < 0
        step[moving] = np.where(crossed, -z[moving], solution)
        if not crossed.any():
            break
        moving = moving[~crossed]
    return step
