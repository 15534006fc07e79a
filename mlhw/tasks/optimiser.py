"""A1's optimiser. Any method is right that climbs a model like the spam model about as high as A1's does."""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from helpers.arrays import Array

from .overrun import Overrun
from .real_size import MAILS, WORDS
from .task import ByProperties, Case, Unreadable

LAM = 0.001
SHORTFALL = 0.008  # of a climb of 0.5 or more. It leaves room for the kinks to stall each method at its own point
WATCHED_CALLS = 300
MOST_CALLS = 30_000  # A1's steps need a few hundred


def is_along(step: Array, gradient: Array) -> bool:
    return bool(np.vdot(step, gradient) > (1 - 1e-9) * np.linalg.norm(step) * np.linalg.norm(gradient))


class MadeUpSpam:
    """A1's objective on sparse bits. At the real size, a method that stops early loses a little less than on A1's."""

    def __init__(self, rng: np.random.Generator, n: int, d: int, classes: int) -> None:
        y = np.arange(n) % classes
        rates = rng.beta(1, 15, d) * np.exp(rng.normal(0, 0.7, (classes, d)))
        X = rng.random((n, d)) < rates[y] * rng.gamma(2, 1 / 2, (n, 1))  # some e-mails are longer than others
        self.rows, self.is_label, self.calls = np.c_[np.ones(n), X], np.eye(classes)[y], 0
        self.start = rng.integers(-20, 21, (d + 1, classes)) / 1000
        self.visits: list[tuple[Array, float, Array]] = []  # the first thetas, with their values and gradients

    def __call__(self, theta: Array) -> tuple[float, Array]:
        self.calls += 1
        if self.calls > MOST_CALLS:
            raise Overrun(
                f"It called objective {MOST_CALLS:,} times, and had not stopped. A few hundred calls are enough. "
                "The gradient never reaches 0 at a kink of the penalty, so stop when the step size is tiny. "
                "It must shrink after every step that does not help. If you use SciPy, give it the gradient."
            )
        if np.shape(theta) != self.start.shape:
            raise Unreadable(
                f"It gave objective a theta of shape {np.shape(theta)}, but the shape must stay {self.start.shape}."
            )
        value, gradient = self.evaluate(np.asarray(theta))
        if self.calls <= WATCHED_CALLS:
            self.visits.append((np.array(theta), value, gradient.copy()))
        return value, gradient

    def __repr__(self) -> str:
        return f"...  # l1_log_likelihood on {len(self.rows)} made-up e-mails, with lam = {LAM}"

    def evaluate(self, theta: Array) -> tuple[float, Array]:
        scores = self.rows @ theta
        log_p = scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
        gradient = self.rows.T @ (self.is_label - np.exp(log_p)) / len(scores)
        gradient[1:] -= LAM * np.sign(theta[1:])
        return np.vdot(self.is_label, log_p) / len(scores) - LAM * abs(theta[1:]).sum(), gradient

    @cached_property
    def summit(self) -> float:
        """The value that A1's five steps reach."""
        return self.evaluate(five_steps(self.evaluate, self.start))[0]


def five_steps(objective: Callable[[Array], tuple[float, Array]], theta: Array) -> Array:
    step, (value, gradient) = 1.0, objective(theta)
    while step > 1e-3:
        trial = theta + step * gradient
        new_value, new_gradient = objective(trial)
        if new_value > value:
            theta, value, gradient, step = trial, new_value, new_gradient, 1.1 * step
        else:
            step = step / 2
    return theta


def flaws(case: Case, theta: Array) -> Iterator[str]:
    objective = case["objective"]
    start, reached = objective.evaluate(case["theta"])[0], objective.evaluate(theta)[0]
    values = (
        f"The objective starts at {start:.4g}, is {reached:.4g} at your theta, and can reach {objective.summit:.4g}."
    )
    if np.allclose(theta, case["theta"], atol=1e-4):
        yield (
            "You return the theta that you were given, or nearly. Step along the gradient, not against it, "
            "keep a step that raises the objective, and return the theta that you reach."
        )
    if not reached >= start:
        yield f"You go downhill, but this objective is to be maximised. SciPy's optimisers minimise. {values}"
    if len(objective.rows) == MAILS and reached < objective.summit - SHORTFALL:
        if is_along(theta - case["theta"], objective.evaluate(case["theta"])[1]):
            yield f"You move only along the first gradient. Take many steps, with a new gradient for each. {values}"
        yield (
            f"You go uphill, but end too low to train the spam model. {values} "
            "Compare how you change the step size, and when you stop, with A1's adaptive gradient procedure."
        )


def keeps_worse_steps(arguments: Case) -> str:
    visits = arguments["objective"].visits
    for (start, before, old), (theta, after, new), (onward, _, _) in zip(visits, visits[1:], visits[2:], strict=False):
        overshot = after < before and is_along(theta - start, old)
        if overshot and (is_along(onward - theta, old) or is_along(onward - theta, new)):
            return "After a step that lowers the objective, you go on from the worse theta. Go back to the old one."
    return ""


def cases(rng: np.random.Generator) -> Iterator[Case]:
    """Only on the last does the height count: a rule for stopping that suits it need not suit a small model."""
    for shape in (40, 12, 2), (45, 15, 3), (MAILS, WORDS, 2):
        objective = MadeUpSpam(rng, *shape)
        yield {"objective": objective, "theta": objective.start}


MAXIMISE = ByProperties(
    name="maximise",
    description=f"""The theta at which objective is highest, found by climbing from the theta that is given.

theta is a matrix. objective(theta) returns a pair: the value, and a gradient of theta's shape.
It is concave, with kinks, as l1_log_likelihood is, so do not wait for the gradient to reach 0.
A1's adaptive gradient procedure works: start with Δ = 1, say, and stop when Δ is below 1e-8.
Any other method that climbs as high is right too, such as those of scipy.optimize.minimize.
Call objective at most {MOST_CALLS:,} times. Return only the theta that you reach, in the same shape.""",
    returns=["theta"],
    question="A1-3.3a",
    make_cases=cases,
    imitate=five_steps,
    flaws=flaws,
    most_seconds=30,
    habit=keeps_worse_steps,
)
