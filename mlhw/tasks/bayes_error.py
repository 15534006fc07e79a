"""A1's two Bayes errors."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy.special import erf, ndtr

from helpers.arrays import Array

from .task import BlindSpot, Case, Slip, Task

TOLERANCE = 5e-4  # leaves room for numerical integration on a grid
NO_PRIOR = "You do not halve the overlap, so your result is twice too large: each class has probability one half."
ACCURACY = "You return the chance of being right, not of being wrong."


def uniform(
    l0: float,
    u0: float,
    l1: float,
    u1: float,
    *,
    width: Callable[[float, float, float], float] = lambda first, second, overlap: max(first, second),
    prior: float = 0.5,
    accuracy: bool = False,
) -> float:
    error = prior * (u0 - l1) / width(u0 - l0, u1 - l1, u0 - l1)
    return 1 - error if accuracy else error


def uniform_cases(_: np.random.Generator) -> Iterator[Case]:
    """Only A1's order of the ends, l0 < l1 < u0 < u1."""
    for ends in [(0, 2, 1, 5), (0, 4, 3, 5), (0, 2, 1, 3), (-3, 1, -2, 7), (-5, -1, -1.5, -0.5), (0.1, 0.5, 0.2, 0.9)]:
        yield dict(zip(("l0", "u0", "l1", "u1"), map(float, ends), strict=True))


UNIFORM = Task(
    name="bayes_error_uniform",
    description="""The Bayes error of two equally likely classes, uniform on [l0, u0] and on [l1, u1].

You may assume that l0 < l1 < u0 < u1. Return a number.""",
    returns=["the Bayes error"],
    question="A1-1b",
    make_cases=uniform_cases,
    imitate=uniform,
    tolerance=TOLERANCE,
    slips=[
        Slip(NO_PRIOR, prior=1),
        Slip("Your result is half its right size: the class's probability counts only once.", prior=0.25),
        Slip(ACCURACY, accuracy=True),
        Slip("In the overlap your rule chooses the class with the lower density.", width=lambda a, b, _: min(a, b)),
        Slip("In the overlap your rule always chooses class 1, whatever the widths.", width=lambda a, b, _: a),
        Slip("In the overlap your rule always chooses class 0, whatever the widths.", width=lambda a, b, _: b),
        *(
            Slip(
                "You count errors of both classes in the overlap. The best rule chooses one class for all of it.",
                width=lambda a, b, _, share=share: 1 / (share / a + share / b),
            )
            for share in (0.5, 1)
        ),
        Slip("You measure the overlap against the whole range, but x is not uniform.", width=lambda a, b, c: a + b - c),
        Slip(
            "You average the two widths, but the best rule errs on one class only.", width=lambda a, b, _: (a + b) / 2
        ),
        Slip("You use the overlap's length, but not the density there.", width=lambda *_: 1),
    ],
    blind_spots=[
        BlindSpot(
            "It is wrong only when the widths are equal. Either class may then be chosen in the overlap.",
            lambda case: case["u0"] - case["l0"] == case["u1"] - case["l1"],
        )
    ],
)


def gaussian(
    mu0: float,
    sigma0: float,
    mu1: float,
    sigma1: float,
    *,
    spread: Callable[[float], float] = float,
    cuts: str = "crossings",
    cdf: Callable[[Array], Array] = ndtr,
    prior: float = 0.5,
    accuracy: bool = False,
) -> float:
    s0, s1, middle = spread(sigma0), spread(sigma1), (mu0 + mu1) / 2
    if cuts == "first":
        s1 = s0
    if cuts == "pooled":
        s0 = s1 = (s0 + s1) / 2
    if cuts == "pooled variance":
        s0 = s1 = np.sqrt((s0**2 + s1**2) / 2)
    log_ratio = np.poly([mu0, mu0]) / s0**2 - np.poly([mu1, mu1]) / s1**2 + [0, 0, 2 * np.log(s0 / s1)]
    edges = sorted(np.roots(log_ratio).real, key=lambda x: abs(x - middle))
    edges = {"midpoint": [middle], "one": edges[:1]}.get(cuts, edges)
    bounds = np.array([-np.inf, *sorted(edges), np.inf])
    error = prior * np.minimum(np.diff(cdf((bounds - mu0) / s0)), np.diff(cdf((bounds - mu1) / s1))).sum()
    return 1 - error if accuracy else error


def gaussian_cases(_: np.random.Generator) -> Iterator[Case]:
    equal_spreads = [(0, 1, 2, 1), (0, 2, 1, 2), (3, 0.5, 2, 0.5), (1, 2, 1, 2)]
    unequal = [(0, 1, 1, 2), (0, 3, 2, 1), (2, 0.5, -1, 3), (1, 2, -0.5, 0.7), (0, 1, 0, 2), (1, 3, 1, 0.5)]
    for values in [*equal_spreads, *unequal, (-2, 1, 3, 1.5), (0, 1, 1, 1.05), (12, 2, 15, 4)]:
        yield dict(zip(("mu0", "sigma0", "mu1", "sigma1"), map(float, values), strict=True))


def are_identical(case: Case) -> bool:
    return bool(case["mu0"] == case["mu1"] and case["sigma0"] == case["sigma1"])


UNLIKE_GAUSSIANS = [
    BlindSpot("It is wrong only when class 0 has the larger mean.", lambda case: case["mu0"] > case["mu1"]),
    BlindSpot("It is wrong only when class 0 is the wider one.", lambda case: case["sigma0"] > case["sigma1"]),
    BlindSpot("It is wrong only when class 1 is the wider one.", lambda case: case["sigma0"] < case["sigma1"]),
    BlindSpot(
        "It is right when the spreads are equal, so look at where unequal densities cross.",
        lambda case: case["sigma0"] != case["sigma1"],
    ),
]

GAUSSIAN = Task(
    name="bayes_error_gaussian",
    description="""The Bayes error of two equally likely Gaussian classes.

sigma0 and sigma1 are standard deviations. They may be equal, and the means may be equal or in either order.
Return a number. math.erf is the error function.""",
    returns=["the Bayes error"],
    question="A1-1d",
    make_cases=gaussian_cases,
    imitate=gaussian,
    tolerance=TOLERANCE,
    slips=[
        Slip(NO_PRIOR, prior=1),
        Slip(ACCURACY, accuracy=True),
        Slip("You put one threshold halfway between the means. That is best only for equal spreads.", cuts="midpoint"),
        Slip("You use one threshold, but densities with unequal spreads cross twice.", cuts="one"),
        *(
            Slip(
                "Your result is as if both classes had their average spread. The wider density has a lower peak, "
                "and that moves the thresholds.",
                cuts=cuts,
            )
            for cuts in ("pooled", "pooled variance")
        ),
        Slip("You give both classes the spread of class 0.", cuts="first"),
        Slip("You treat sigma as a variance. It is a standard deviation.", spread=np.sqrt),
        Slip("You use the variance where the standard deviation belongs.", spread=np.square),
        Slip("The √2 is missing where you turn erf into a normal probability.", cdf=lambda z: (1 + erf(z)) / 2),
    ],
    blind_spots=[
        BlindSpot("It is wrong only for identical classes, which no rule can tell apart.", are_identical, True),
        BlindSpot(
            "It is wrong only when the spreads are equal. The equation for the thresholds is then not quadratic.",
            lambda case: case["sigma0"] == case["sigma1"],
        ),
        BlindSpot("It is wrong only when the means are equal.", lambda case: case["mu0"] == case["mu1"]),
        *UNLIKE_GAUSSIANS,
    ],
)
