"""A1's Bayes rules, and the chance that such a rule makes no error."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from .bayes_error import UNLIKE_GAUSSIANS, are_identical, uniform_cases
from .task import BlindSpot, Case, Result, Slip, Task


def uniform_rule(
    x: float,
    l0: float,
    u0: float,
    l1: float,
    u1: float,
    *,
    overlap: Callable[[float, float], bool] = lambda width0, width1: width1 < width0,
    cut: Callable[[float, float, float, float], float] | None = None,
    everywhere: bool = False,
    name: Callable[[int], int] = int,
) -> int:
    choice = x > cut(l0, u0, l1, u1) if cut else overlap(u0 - l0, u1 - l1)
    return name(int(choice if everywhere or l1 < x < u0 else x > u0))


def uniform_rule_cases(rng: np.random.Generator) -> Iterator[Case]:
    """No x is at an end of an interval, where the density is a matter of convention."""
    lopsided = [dict(l0=0.0, u0=10.0, l1=1.0, u1=10.5), dict(l0=-9.0, u0=-2.0, l1=-8.5, u1=6.0)]
    for ends in [*uniform_cases(rng), *lopsided]:
        edges = sorted(ends.values())
        for share in 0.4, 0.05, 0.95, 0.6:
            yield from ({"x": round(x, 6)} | ends for x in (edges[:-1] + share * np.diff(edges)).tolist())


def _in_overlap(case: Case) -> bool:
    return bool(case["l1"] < case["x"] < case["u0"])


def _is_tie(case: Case) -> bool:
    return _in_overlap(case) and case["u0"] - case["l0"] == case["u1"] - case["l1"]


class EitherAtATie(Task):
    def wrong_parts(self, case: Case, actual: Result, **changes: object) -> list[int]:
        is_class = actual[0].tolist() in (0, 1)
        return [] if _is_tie(case) and is_class else super().wrong_parts(case, actual, **changes)

    def remark(self, case: Case) -> str:
        return "The classes tie here, so 0 and 1 are both right." if _is_tie(case) else ""


UNIFORM_RULE = EitherAtATie(
    name="bayes_rule_uniform",
    description="""The Bayes rule's class for x, when two equally likely classes are uniform on [l0, u0] and [l1, u1].

You may assume that l0 < l1 < u0 < u1, and that x is one number between l0 and u1.
Return 0 or 1. Wherever the two are equally good, either will do.""",
    returns=["the class"],
    question="A1-1a",
    make_cases=uniform_rule_cases,
    imitate=uniform_rule,
    slips=[
        Slip("In the overlap you choose the class with the lower density.", overlap=lambda a, b: a < b),
        Slip("In the overlap you always choose class 0. Compare the densities there.", overlap=lambda *_: False),
        Slip("In the overlap you always choose class 1. Compare the densities there.", overlap=lambda *_: True),
        Slip("You choose a class even where it cannot occur.", everywhere=True),
        *(
            Slip("You put a threshold halfway. Does either density change there?", cut=cut, everywhere=everywhere)
            for cut, everywhere in [
                (lambda l0, u0, l1, u1: (l1 + u0) / 2, True),
                (lambda l0, u0, l1, u1: (l0 + u1) / 2, True),
                (lambda *ends: sum(ends) / 4, True),
                (lambda *ends: sum(ends) / 4, False),
            ]
        ),
        Slip("Your two classes are swapped.", name=lambda c: 1 - c),
        Slip("You call the classes -1 and +1. Here they are 0 and 1.", name=lambda c: 2 * c - 1),
        Slip("You call the classes 1 and 2. Here they are 0 and 1.", name=lambda c: c + 1),
    ],
    blind_spots=[
        BlindSpot("It is wrong only where the classes tie. Return either of them there.", _is_tie, is_extreme=True),
        BlindSpot("It is wrong only in the overlap. Compare the two densities there.", _in_overlap),
        BlindSpot("It is wrong only outside the overlap, where one class cannot occur.", lambda c: not _in_overlap(c)),
    ],
)


def no_error(error: float, N: int, *, chance: Callable[[float, int], float] = lambda e, N: (1 - e) ** N) -> float:
    return chance(error, N)


def no_error_cases(_: np.random.Generator) -> Iterator[Case]:
    for error, N in [(0.1, 3), (0.25, 2), (0.2, 1), (0.5, 4), (0.3, 10), (0.05, 25), (0.001, 500)]:
        yield {"error": error, "N": N}


NO_ERROR = Task(
    name="chance_of_no_error",
    description="""The probability that the Bayes rule has training error zero, on N cases drawn from the model.

error is the Bayes error, from 0 to 0.5. N is the whole number of cases, of both classes together.
Return a number from 0 to 1.""",
    returns=["the probability"],
    question="A1-1c",
    make_cases=no_error_cases,
    imitate=no_error,
    slips=[
        Slip("That is the chance that every case is wrong.", chance=lambda e, N: e**N),
        Slip("That is the chance that at least one case is right.", chance=lambda e, N: 1 - e**N),
        Slip("That is the chance of at least one error.", chance=lambda e, N: 1 - (1 - e) ** N),
        Slip("That is the chance for one case. All N must be right.", chance=lambda e, N: 1 - e),
        Slip("That is the expected number of right cases, not a probability.", chance=lambda e, N: N * (1 - e)),
        *(
            Slip("You add up the cases' chances of an error, but several can be wrong at once.", chance=chance)
            for chance in (lambda e, N: 1 - N * e, lambda e, N: max(0, 1 - N * e))
        ),
        Slip("That approximation holds only for small errors. Be exact.", chance=lambda e, N: np.exp(-N * e)),
        Slip("You double the error, but it already covers both classes.", chance=lambda e, N: (1 - 2 * e) ** N),
        Slip("You halve the error, but it already includes the priors.", chance=lambda e, N: (1 - e / 2) ** N),
        *(
            Slip("You count the wrong number of cases. There are N in all.", chance=chance)
            for chance in (
                lambda e, N: (1 - e) ** (N - 1),
                lambda e, N: (1 - e) ** (N + 1),
                lambda e, N: (1 - e) ** (2 * N),
                lambda e, N: (1 - e) ** (N / 2),
            )
        ),
        Slip("You return the logarithm of the probability.", chance=lambda e, N: N * np.log(1 - e)),
        Slip("You return a percentage, not a number from 0 to 1.", chance=lambda e, N: 100 * (1 - e) ** N),
    ],
)


def thresholds(
    mu0: float,
    sigma0: float,
    mu1: float,
    sigma1: float,
    *,
    spread: Callable[[float], float] = float,
    peaks: float = 1,
    solve: Callable[[float, float, float], Sequence[float]] = lambda a, centre, gap: [centre - gap, centre + gap],
    cut: Callable[[float, float, float, float], float] | None = None,
) -> Sequence[float]:
    s0, s1 = spread(sigma0), spread(sigma1)
    if s0 == s1:
        return [] if mu0 == mu1 else [(mu0 + mu1) / 2]
    a, b, c = np.poly([mu0, mu0]) / s0**2 - np.poly([mu1, mu1]) / s1**2 + [0, 0, 2 * peaks * np.log(s0 / s1)]
    return [cut(mu0, s0, mu1, s1)] if cut else solve(a, -b / (2 * a), np.sqrt(b**2 - 4 * a * c) / abs(2 * a))


def _between_means(mu0: float, sigma0: float, mu1: float, sigma1: float) -> float:
    return min(thresholds(mu0, sigma0, mu1, sigma1), key=lambda x: abs(x - (mu0 + mu1) / 2))


def threshold_cases(_: np.random.Generator) -> Iterator[Case]:
    """Unequal means are far enough apart that each slip still has real roots."""
    unequal = [(0, 1, 3, 2), (0, 2, 4, 1), (2, 0.5, -1, 1.5), (1, 2, -2.5, 0.7), (1, 1, 2, 1.2), (12, 2, 18, 4)]
    for values in [(1, 1, 3, 1), (3, 0.5, -2, 0.5), *unequal, (0, 1, 0, 2), (1, 3, 1, 0.5), (1, 2, 1, 2)]:
        yield dict(zip(("mu0", "sigma0", "mu1", "sigma1"), map(float, values), strict=True))


class ListOrNumber(Task):
    def wrong_parts(self, case: Case, actual: Result, **changes: object) -> list[int]:
        return super().wrong_parts(case, (np.atleast_1d(actual[0]),), **changes)

    def flaw(self, case: Case, actual: Result) -> str:
        found = np.atleast_1d(actual[0])
        if self.wrong_parts(case, actual) and not self.wrong_parts(case, (np.sort(found),)):
            return f"Your thresholds are right, but not in rising order: {found.round(4).tolist()}. Sort them."
        return ""

    def remark(self, case: Case) -> str:
        return "A single number counts as a list of one." if len(self.expected(case)[0]) == 1 else ""


THRESHOLDS = ListOrNumber(
    name="gaussian_thresholds",
    description="""Every x at which the Bayes rule changes class, for two equally likely Gaussian classes.

sigma0 and sigma1 are standard deviations. They may be equal, and the means may be equal or in either order.
Return a list of all such points, however many or few, in rising order. If the classes tie at every x, the rule
never changes.""",
    returns=["the thresholds"],
    question="A1-1d",
    make_cases=threshold_cases,
    imitate=thresholds,
    tolerance=1e-3,  # leaves room for a numerical search
    slips=[
        Slip(
            "You put one threshold halfway between the means. That is best only for equal spreads.",
            cut=lambda m0, s0, m1, s1: (m0 + m1) / 2,
        ),
        Slip(
            "Your threshold is equally many standard deviations from each mean, but the densities differ there.",
            cut=lambda m0, s0, m1, s1: (m0 * s1 + m1 * s0) / (s0 + s1),
        ),
        *(
            Slip("You miss a threshold. Which density is higher far out on each side?", solve=solve)
            for solve in (
                lambda a, centre, gap: [centre + gap],
                lambda a, centre, gap: [centre - gap],
                lambda a, centre, gap: [centre + np.sign(a) * gap],
                lambda a, centre, gap: [centre - np.sign(a) * gap],
            )
        ),
        Slip("You find the threshold between the means, but the rule also changes elsewhere.", cut=_between_means),
        Slip("Your thresholds have the wrong sign.", solve=lambda a, centre, gap: [-centre - gap, gap - centre]),
        Slip(
            "Your thresholds are twice too large. Check how you solve the equation.",
            solve=lambda a, centre, gap: [2 * (centre - gap), 2 * (centre + gap)],
        ),
        Slip("You compare the exponents alone, but the wider density also has a lower peak.", peaks=0),
        Slip("The term that compares the heights of the two peaks has the wrong sign.", peaks=-1),
        *(Slip("The term that compares the heights of the two peaks is off by a factor 2.", peaks=p) for p in (0.5, 2)),
        Slip("You treat sigma as a variance. It is a standard deviation.", spread=np.sqrt),
        Slip("You use the variance where the standard deviation belongs.", spread=np.square),
    ],
    blind_spots=[
        BlindSpot("It is wrong only for identical classes, where the rule never changes.", are_identical, True),
        BlindSpot(
            "It is wrong only when the spreads are equal. See what becomes of your equation then.",
            lambda case: case["sigma0"] == case["sigma1"],
            is_extreme=True,
        ),
        BlindSpot("It is wrong only when the means are equal.", lambda c: c["mu0"] == c["mu1"], is_extreme=True),
        *UNLIKE_GAUSSIANS,
    ],
)
