"""A1's objective for logistic regression."""

from collections.abc import Callable, Iterator

import numpy as np

from helpers.arrays import Array

from .logreg import LOG_LOSS_SLIPS, OVERFLOW, Objective, log_loss, rounded
from .task import BlindSpot, Case, Result, Slip, bits, labels, numbers, sizes


def objective(
    theta: Array,
    X: Array,
    y: Array,
    lam: float,
    *,
    variant: str = "",
    bias: str = "first",
    penalty: Callable[[Array], Array] = np.abs,
    slope: Callable[[Array], Array] = np.sign,
    bias_penalised: tuple[bool, bool] = (False, False),
    summed: tuple[bool, bool] = (False, False),
    penalty_averaged: bool = False,
    signs: tuple[int, int] = (1, 1),
    penalty_signs: tuple[int, int] = (1, 1),
    decimals: int | None = None,
) -> tuple[float, Array]:
    """Each pair of keywords is for the objective and for the gradient."""
    rows = np.insert(X, X.shape[1] if bias == "last" else 0, float(bias != "unused"), axis=1)
    loss, errors = log_loss(rows @ theta, y, variant)
    fit = -np.array(signs) / np.where(summed, 1, len(X))
    strength = lam * np.array(penalty_signs) / len(X) ** penalty_averaged
    costs, slopes = penalty(theta), slope(theta)
    costs[0] *= bias_penalised[0]
    slopes[0] *= bias_penalised[1]
    value = fit[0] * loss - strength[0] * costs.sum()
    return rounded(value, fit[1] * rows.T @ errors - strength[1] * slopes, decimals)


def cases(rng: np.random.Generator) -> Iterator[Case]:
    for (n, d, classes), lam in zip(sizes(), [0.5] * 7 + [0.0] * 7 + [0.1] * 7, strict=True):
        yield {"theta": numbers(rng, d + 1, classes), "X": bits(rng, n, d), "y": labels(rng, n, classes), "lam": lam}
    yield {"theta": numbers(rng, 4, 2), "X": numbers(rng, 6, 3), "y": labels(rng, 6, 2), "lam": 0.5}
    X, y = np.array([[1.0, 0], [1, 1], [0, 1], [0, 0]]), np.array([0, 1, 1, 1])
    yield {"theta": np.array([[0.5, 0], [0, -1], [2, 0]]), "X": X, "y": y, "lam": 0.5}
    for theta in [[0.5, 1], [800, 1], [1, 2]], [[0.5, 1], [-800, -801], [1, 2]]:
        yield {"theta": np.array(theta), "X": X, "y": y, "lam": 0.0}


class WithKink(Objective):
    """Where a weight is zero the penalty has no derivative, and any slope between −λ and λ is right."""

    def wrong_parts(self, case: Case, actual: Result, **changes: object) -> list[int]:
        (value, gradient), (_, expected) = actual, self.expected(case, **changes)
        if gradient.shape == expected.shape:
            at_kink = case["theta"] == 0
            at_kink[0] &= "bias_penalised" in changes
            freedom = case["lam"] * at_kink * (len(case["X"]) if changes else 1)
            gradient = gradient - np.clip(gradient - expected, -freedom, freedom)
        return super().wrong_parts(case, (value, gradient), **changes)

    def remark(self, case: Case) -> str:
        return "Where a weight is zero, its gradient may differ from this by up to λ." * (0 in case["theta"][1:])


OBJECTIVE = WithKink(
    name="l1_log_likelihood",
    description="""A1's objective, which is to be maximised, and its gradient with respect to theta.

The objective is the average of log p(y | x), minus lam times the sum of the weights' absolute values.
theta is (d + 1, C), with the bias in row 0. The bias is not penalised.
X is (n, d) and has no constant column. y holds n class indices.
Return the pair (objective, gradient): a number, and an array of shape (d + 1, C).
Both must stay finite and right when scores are as large as 800.""",
    returns=["the objective", "the gradient"],
    question="A1-3.3a",
    make_cases=cases,
    imitate=objective,
    slips=[
        Slip("You penalise the bias. Row 0 of theta is exempt.", bias_penalised=(True, True)),
        Slip("Your objective penalises the bias. Row 0 of theta is exempt.", bias_penalised=(True, False)),
        Slip("Your gradient penalises the bias. Row 0 of theta is exempt.", bias_penalised=(False, True)),
        Slip("You add up the examples' log likelihoods. A1 averages them.", summed=(True, True)),
        Slip("Your objective adds up the examples. A1 averages them.", summed=(True, False)),
        Slip("Your gradient adds up the examples. A1 averages them.", summed=(False, True)),
        Slip("You divide the penalty by n too. Only the log likelihood is averaged.", penalty_averaged=True),
        Slip("You add the penalty. This objective is maximised, so subtract it.", penalty_signs=(-1, -1)),
        Slip("Your objective adds the penalty. It is maximised, so subtract it.", penalty_signs=(-1, 1)),
        Slip("The penalty has the wrong sign in your gradient.", penalty_signs=(1, -1)),
        Slip("Your gradient has the penalty, but your objective does not.", penalty_signs=(0, 1)),
        Slip("Your objective has the penalty, but your gradient does not.", penalty_signs=(1, 0)),
        Slip("The penalty is missing from both your objective and your gradient.", penalty_signs=(0, 0)),
        Slip("You halve the penalty. A1's has no half.", penalty_signs=(0.5, 0.5)),
        Slip("Both results have the wrong sign: this objective is maximised.", signs=(-1, -1), penalty_signs=(-1, -1)),
        Slip("Your gradient has the wrong sign: it should point uphill.", signs=(1, -1), penalty_signs=(1, -1)),
        Slip("Your objective has the wrong sign: it is to be maximised.", signs=(-1, 1), penalty_signs=(-1, 1)),
        Slip("In your gradient, the data's term has the wrong sign.", signs=(1, -1)),
        Slip("You use the negative log likelihood where A1 has the log likelihood.", signs=(-1, -1)),
        Slip("Your penalty adds up the weights with their signs, not their absolute values.", penalty=np.copy),
        Slip("In your gradient the penalty grows with a weight's size. Only its sign matters.", slope=np.copy),
        *(
            Slip(
                "You penalise the squares of the weights. A1 penalises their absolute values.",
                penalty=lambda theta, scale=scale: scale * theta**2,
                slope=lambda theta, scale=scale: 2 * scale * theta,
            )
            for scale in (0.5, 1)
        ),
        Slip("You put the constant feature last, but the bias is row 0 of theta.", bias="last"),
        Slip("Your scores leave out the bias in row 0 of theta.", bias="unused"),
        *LOG_LOSS_SLIPS,
    ],
    blind_spots=[
        BlindSpot(OVERFLOW, lambda case: abs(case["theta"]).max() > 100, is_extreme=True),
        BlindSpot("It is wrong only when a weight is exactly zero.", lambda case: 0 in case["theta"]),
        BlindSpot("It is right when λ = 0, so look at the penalty.", lambda case: case["lam"] > 0),
        BlindSpot(
            "It is right with two classes, but can fail with more. Take C from theta.",
            lambda case: case["theta"].shape[1] != 2,
        ),
    ],
)
