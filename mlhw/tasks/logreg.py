"""HW2's objective for logistic regression."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy.special import expit

from helpers.arrays import Array

from .showing import show_case
from .task import BlindSpot, Case, Result, Slip, Task, labels, numbers, sizes

OVERFLOW = (
    "It is wrong only when the scores are far apart or far from zero. There exp overflows, or a probability "
    "rounds to 0, and a logarithm taken afterwards comes too late. Stay with logarithms throughout "
    "(the log-sum-exp trick, for each example), and do not clip."
)
FEW_DIGITS = (
    "Its results keep only about 7 digits, or fewer. An optimiser and a gradient check compare values that are "
    "nearly equal, so they need all 16. Remove any float32, rounding or small added constant."
)


class Objective(Task):
    """A value and its gradient, for an optimiser. Both need every digit, unless the gradient is by differences."""

    def further_fault(self, call: Callable[[Case], Result]) -> tuple[str, str] | None:
        results = [call(case) for case in self.cases]
        slopes = np.concatenate([gradient.ravel() for _, gradient in results])
        is_rounded = np.all(slopes == slopes.astype(np.float32)) or np.all(slopes == slopes.round(8))
        for case, result in zip(self.cases, results, strict=True):
            expected = self.expected(case)
            for part in (0, 1) if is_rounded else (0,):
                if (gap := np.max(abs(result[part] - expected[part]))) > 1e-9 * (1 + np.max(abs(expected[part]))):
                    evidence = f"{show_case(case)}\nYou have {self.returns[part]} wrong by {gap:.1g}."
                    return evidence, f"Your formula is right. {FEW_DIGITS}"
        return None


def rounded(value: float, gradient: Array, decimals: int | None) -> tuple[float, Array]:
    return (value, gradient) if decimals is None else (round(value, decimals), gradient.round(decimals))


def log_loss(scores: Array, y: Array, variant: str = "") -> tuple[float, Array]:
    """−Σ log p(y | x), and its derivative in each score."""
    is_label = np.eye(scores.shape[1])[y - (variant == "from 1")]
    log_p = scores - np.logaddexp.reduce(scores, axis={"columns": 0, "all": None}.get(variant, 1), keepdims=True)
    if variant == "sigmoid":
        log_p = np.log(expit(scores))
    losses, errors = -np.sum(is_label * log_p, axis=1), np.exp(log_p) - is_label
    if variant == "skip last":
        losses[-1], errors[-1] = 0, 0
    if variant == "shifted":
        losses -= scores.max(axis=1)
    if variant == "no indicator":
        errors += is_label
    if variant == "true class only":
        errors *= is_label
    return losses.sum() / np.log({"base 2": 2, "base 10": 10}.get(variant, np.e)), errors


LOG_LOSS_SLIPS = [
    Slip("Your softmax adds up over the examples. It should add up over the classes.", variant="columns"),
    Slip("Your softmax adds up the whole table of scores. Each example needs its own sum.", variant="all"),
    Slip("You pass each score through a sigmoid. The model is a softmax over the classes.", variant="sigmoid"),
    Slip("You leave out the last example.", variant="skip last"),
    Slip("You take each row's largest score out of the sum of exponentials, but never put it back.", variant="shifted"),
    Slip("Your gradient lacks the term that marks each example's true class.", variant="no indicator"),
    Slip("Each example adds only to its own class's gradient. It should add to all.", variant="true class only"),
    Slip("You use logarithms to base 2. Use natural ones.", variant="base 2"),
    Slip("You use logarithms to base 10. Use natural ones.", variant="base 10"),
    Slip("You count the classes from 1, as the handout does. Here they start at 0.", variant="from 1"),
    *(Slip(FEW_DIGITS, decimals=decimals) for decimals in (2, 3, 4)),
]


def objective(
    W: Array,
    X: Array,
    y: Array,
    lam: float,
    *,
    variant: str = "",
    penalty: Callable[[Array], float] = lambda W: np.sum(W**2) / 2,
    slope: Callable[[Array], Array] = lambda W: W,
    penalty_each_row: tuple[bool, bool] = (False, False),
    averaged: tuple[bool, bool] = (False, False),
    penalty_averaged: bool = False,
    signs: tuple[int, int] = (1, 1),
    penalty_signs: tuple[int, int] = (1, 1),
    decimals: int | None = None,
) -> tuple[float, Array]:
    """Each pair of keywords is for the objective and for the gradient."""
    loss, errors = log_loss(X @ W, y, variant)
    fit = np.array(signs) / np.where(averaged, len(X), 1)
    strength = lam * np.array(penalty_signs) * np.where(penalty_each_row, len(X), 1) / len(X) ** penalty_averaged
    value = fit[0] * loss + strength[0] * penalty(W)
    return rounded(value, fit[1] * X.T @ errors + strength[1] * slope(W), decimals)


def cases(rng: np.random.Generator) -> Iterator[Case]:
    for (n, d, classes), lam in zip(sizes(), [0.5] * 7 + [0.0] * 7 + [3.0] * 7, strict=True):
        yield {"W": numbers(rng, d, classes), "X": numbers(rng, n, d), "y": labels(rng, n, classes), "lam": lam}
    yield {"W": np.zeros((2, 3)), "X": numbers(rng, 4, 2), "y": labels(rng, 4, 3), "lam": 1.0}
    for W in [[800.0, 0], [0, 1], [1, 0]], [[-800.0, -801], [0, 1], [1, 0]]:
        X = np.array([[1.0, 0, 0], [1, 1, 0], [-1, 0, 1], [0, 1, 1]])
        yield {"W": np.array(W), "X": X, "y": np.array([0, 1, 1, 0]), "lam": 0.0}


OBJECTIVE = Objective(
    name="logreg_nll",
    description="""HW2's regularised negative log likelihood L, and its gradient with respect to W.

W is (d, C), X is (n, d), y holds n class indices, and lam is the penalty's strength λ.
Return the pair (L, gradient): a number, and an array of shape (d, C).
Both must stay finite and right when scores are as large as 800.""",
    returns=["the objective", "the gradient"],
    question="HW2-T3",
    make_cases=cases,
    imitate=objective,
    slips=[
        Slip("Your gradient has the penalty, but your objective does not.", penalty_signs=(0, 1)),
        Slip("Your objective has the penalty, but your gradient does not.", penalty_signs=(1, 0)),
        Slip("The penalty is missing from both your objective and your gradient.", penalty_signs=(0, 0)),
        Slip("The penalty in your objective is twice too large: it lacks the half.", penalty_signs=(2, 1)),
        Slip("The penalty in your gradient is twice too large: the half cancels the 2.", penalty_signs=(1, 2)),
        Slip("The penalty in your gradient is half its right size: the 2 cancels the half.", penalty_signs=(1, 0.5)),
        Slip("Your penalty is twice too large, in the gradient too: it lacks the half.", penalty_signs=(2, 2)),
        Slip("You subtract the penalty. This objective is minimised, so add it.", penalty_signs=(-1, -1)),
        Slip("The penalty has the wrong sign in your gradient.", penalty_signs=(1, -1)),
        Slip("The penalty has the wrong sign in your objective.", penalty_signs=(-1, 1)),
        Slip("Your penalty uses the norm of W, not its square.", penalty=lambda W: np.linalg.norm(W) / 2),
        Slip("Your penalty squares the sum of the weights, not each weight.", penalty=lambda W: W.sum() ** 2 / 2),
        Slip(
            "Your penalty uses the spectral norm of W. The handout uses the Frobenius norm.",
            penalty=lambda W: np.linalg.norm(W, 2) ** 2 / 2,
        ),
        *(
            Slip(
                "You penalise the absolute values of the weights. HW2 penalises their squares.",
                penalty=lambda W, scale=scale: scale * abs(W).sum(),
                slope=lambda W, scale=scale: scale * np.sign(W),
            )
            for scale in (0.5, 1)
        ),
        Slip(
            "You leave row 0 of W out of the penalty, but this model has no bias.",
            penalty=lambda W: np.sum(W[1:] ** 2) / 2,
            slope=lambda W: np.vstack([0 * W[0], W[1:]]),
        ),
        *(
            Slip("You add the penalty once for each example. It counts once in all.", penalty_each_row=where)
            for where in [(True, True), (True, False), (False, True)]
        ),
        *(
            Slip("You average over the examples. HW2 adds them up.", averaged=(True, True), penalty_averaged=too)
            for too in (False, True)
        ),
        Slip("Your objective averages over the examples. HW2 adds them up.", averaged=(True, False)),
        Slip("Your gradient averages over the examples. HW2 adds them up.", averaged=(False, True)),
        Slip("In your gradient, the data's term has the wrong sign.", signs=(1, -1)),
        Slip("Your objective has the log likelihood where it needs the negative one.", signs=(-1, 1)),
        Slip("You use the log likelihood where the negative one is needed, in the gradient too.", signs=(-1, -1)),
        Slip("Your gradient has the wrong sign: it should point uphill.", signs=(1, -1), penalty_signs=(1, -1)),
        Slip("Both results have the wrong sign: this objective is minimised.", signs=(-1, -1), penalty_signs=(-1, -1)),
        *LOG_LOSS_SLIPS,
    ],
    blind_spots=[
        BlindSpot(OVERFLOW, lambda case: abs(case["W"]).max() > 100, is_extreme=True),
        BlindSpot("It is right when λ = 0, so look at the penalty.", lambda case: case["lam"] > 0),
        BlindSpot(
            "It is right with two classes, but can fail with more. Take C from W.", lambda case: case["W"].shape[1] != 2
        ),
        BlindSpot(
            "It is right with four classes, but can fail with other numbers. Take C from W.",
            lambda case: case["W"].shape[1] != 4,
        ),
    ],
)
