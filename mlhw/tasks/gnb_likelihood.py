"""A1's Gaussian naive Bayes: its log likelihood, the derivatives of that, and its maximum."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy.special import logsumexp

from helpers.arrays import Array

from .task import BlindSpot, Case, Slip, Task, labels, numbers, priors, sizes

LOG_2PI = np.log(2 * np.pi)
CONVENTIONS = "X is (n, d), and y holds n class indices from 0 to C - 1, all present."
PARAMETERS = "means and variances are (C, d): row k holds class k's μ and σ² for each feature."
SPREAD_SLIPS = [
    Slip("You square the variances, but they are σ² already.", spread=np.square),
    Slip("You use σ where the variance σ² belongs.", spread=np.sqrt),
]
BLIND_SPOTS = [
    BlindSpot("It is right with one feature, but can fail with more.", lambda case: case["X"].shape[1] > 1),
    BlindSpot(
        "It is right with two classes, but can fail with more. Take C from the input.",
        lambda case: case["y"].max() != 1,
    ),
]


def data_cases(rng: np.random.Generator) -> Iterator[Case]:
    """Each class has two rows or more, and no feature is constant within one."""
    for n, d, classes in sizes(2):
        y = rng.permutation(np.r_[np.arange(classes), labels(rng, n, classes)])
        X = numbers(rng, len(y), d)
        if all(X[y == k].var(axis=0).min() > 1e-3 for k in range(classes)):
            yield {"X": X, "y": y}


def derivative_cases(rng: np.random.Generator) -> Iterator[Case]:
    """The variances are so wide that even a product of all the densities does not round to 0."""
    for data in data_cases(rng):
        shape = data["y"].max() + 1, data["X"].shape[1]
        yield {"means": numbers(rng, *shape), "variances": rng.choice([0.5, 0.8, 1.5, 2, 3], shape)} | data


def likelihood_cases(rng: np.random.Generator) -> Iterator[Case]:
    return ({"prior": priors(rng, len(case["means"]))} | case for case in derivative_cases(rng))


def log_likelihood(
    prior: Array,
    means: Array,
    variances: Array,
    X: Array,
    y: Array,
    *,
    spread: Callable[[Array], Array] = np.asarray,
    weight: Callable[[Array, Array, int], Array] = lambda prior, counts, d: np.log(prior),
    constant: Callable[[int], float] = lambda d: d * LOG_2PI / 2,
    width: Callable[[Array], Array] = lambda variances: np.log(variances) / 2,
    distance: Callable[[Array, Array], Array] = lambda gaps, variances: gaps**2 / (2 * variances),
    pick: Callable[[Array, Array], Array] = lambda own, joint: own,
    total: Callable[[Array], Array] = np.sum,
) -> Array:
    variances, d = spread(variances), X.shape[1]
    costs = np.sum(width(variances) + distance(X[:, None] - means, variances), axis=2) + constant(d)
    joint = weight(prior, np.bincount(y), d) - costs
    return total(pick(joint[np.arange(len(y)), y], joint))


LOG_LIKELIHOOD = Task(
    name="gnb_log_likelihood",
    description=f"""A1's log likelihood ℓ of the labels and features together, under Gaussian naive Bayes.

prior is (C,), and holds the class probabilities α.
{PARAMETERS}
{CONVENTIONS}
Return a number. Use natural logarithms, and keep every constant.""",
    returns=["the log likelihood"],
    question="A1-2a",
    make_cases=likelihood_cases,
    imitate=log_likelihood,
    blind_spots=BLIND_SPOTS,
    slips=[
        *SPREAD_SLIPS,
        Slip("You leave out the probability of the labels.", weight=lambda p, n, d: 0 * p),
        Slip("You add the prior itself to a log density. It needs a logarithm too.", weight=lambda p, n, d: p),
        Slip("You count the prior once for each feature. A case has one label.", weight=lambda p, n, d: d * np.log(p)),
        Slip("You count the prior once for each class, not for each case.", weight=lambda p, n, d: np.log(p) / n),
        Slip("You take the prior from y. Use the one that is given.", weight=lambda p, n, d: np.log(n / n.sum())),
        Slip("You drop the density's constant, the one with π. Keep it here.", constant=lambda d: 0),
        Slip("You count the constant with π once for each case, not for each feature.", constant=lambda d: LOG_2PI / 2),
        Slip("The 2 that goes with π is missing.", constant=lambda d: d * np.log(np.pi) / 2),
        Slip("You leave out the factor in front of the exponential.", constant=lambda d: 0, width=np.zeros_like),
        Slip("You leave out the variance in front of the exponential.", width=np.zeros_like),
        Slip("You lose the square root in front of the exponential.", constant=lambda d: d * LOG_2PI, width=np.log),
        Slip("In front of the exponential you have σ² where σ belongs.", width=np.log),
        Slip("In front of the exponential you have σ where σ² belongs.", width=lambda v: np.log(v) / 4),
        Slip(
            "The term from the factor in front of the exponential has the wrong sign.",
            constant=lambda d: -d * LOG_2PI / 2,
            width=lambda v: -np.log(v) / 2,
        ),
        Slip(
            "Your squared distance counts twice too much: the density's 2 is missing.", distance=lambda g, v: g**2 / v
        ),
        Slip("The squared distance has the wrong sign.", distance=lambda g, v: -(g**2) / (2 * v)),
        Slip("You multiply by σ² where you should divide. Check your brackets.", distance=lambda g, v: g**2 / 2 * v),
        Slip("In the exponent you square the variance, but it is σ² already.", distance=lambda g, v: (g / v) ** 2 / 2),
        Slip("You do not square the distance from the mean.", distance=lambda g, v: g / (2 * v)),
        Slip("You score each case under every class, not just its own.", pick=lambda own, joint: joint),
        Slip("That is log p(x), which ignores the labels.", pick=lambda own, joint: logsumexp(joint, axis=1)),
        Slip("That is log p(y | x). A1 asks for log p(y, x).", pick=lambda own, joint: own - logsumexp(joint, axis=1)),
        Slip("You average over the cases. ℓ is that of the whole data set.", total=np.mean),
        Slip("You return the negative log likelihood.", total=lambda each: -each.sum()),
        Slip("You return the likelihood, not its logarithm.", total=lambda each: np.exp(each.sum())),
        Slip("You add the cases' probabilities, but they are independent.", total=logsumexp),
        Slip("You return a value for each case. One step is left.", total=np.asarray),
    ],
)


def derivatives(
    means: Array,
    variances: Array,
    X: Array,
    y: Array,
    *,
    spread: Callable[[Array], Array] = np.asarray,
    in_mean: Callable[[Array, Array], Array] = lambda gaps, variances: gaps / variances,
    in_spread: Callable[[Array, Array], Array] = lambda squares, counts: (squares - 1) / 2,
    chain: Callable[[Array], Array | float] = lambda variances: 1,
    members: Callable[[Array], Array] = np.asarray,
) -> tuple[Array, Array]:
    variances, gaps = spread(variances), X[:, None] - means
    own = np.eye(len(means))[y][:, :, None]
    terms = in_mean(gaps, variances), in_spread(gaps**2 / variances, own.sum(axis=0)) * chain(variances)
    return np.sum(members(own) * terms[0], axis=0), np.sum(members(own) * terms[1], axis=0)


DERIVATIVES = Task(
    name="gnb_derivatives",
    description=f"""The derivatives of A1's log likelihood ℓ in each mean, and in the logarithm of each variance.

{PARAMETERS}
{CONVENTIONS}
Return the pair (∂ℓ/∂μ, ∂ℓ/∂ log σ²), each (C, d). The logarithm is natural.""",
    returns=["the derivatives in μ", "the derivatives in log σ²"],
    question="A1-2b",
    make_cases=derivative_cases,
    imitate=derivatives,
    tolerance=1e-4,  # leaves room for finite differences
    blind_spots=BLIND_SPOTS,
    slips=[
        *SPREAD_SLIPS,
        Slip("You differentiate in σ², not in log σ².", chain=lambda v: 1 / v),
        Slip("You differentiate in σ, not in log σ².", chain=lambda v: 2 / np.sqrt(v)),
        Slip("Your derivative in log σ² is twice too large, as one in log σ would be.", chain=lambda v: 2),
        Slip("Your chain rule from σ² to log σ² is upside down.", chain=lambda v: 1 / v**2),
        Slip("You apply the chain rule from σ² to log σ² once too often.", chain=lambda v: v),
        Slip("Your derivative in log σ² has the wrong sign.", chain=lambda v: -1),
        Slip("You forget that the factor in front of the exponential depends on σ².", in_spread=lambda s, n: s / 2),
        Slip(
            "You count the factor in front of the exponential once for each class, not for each of its cases.",
            in_spread=lambda s, n: (s - 1 / n) / 2,
        ),
        Slip(
            "You count the factor in front of the exponential for all N cases, not for those of the class.",
            in_spread=lambda s, n: (s - n.sum() / n) / 2,
        ),
        *(
            Slip("One of the two terms of your derivative in log σ² has the wrong sign.", in_spread=terms)
            for terms in (lambda s, n: (s + 1) / 2, lambda s, n: -(s + 1) / 2)
        ),
        *(
            Slip("One of the two terms of your derivative in log σ² is twice too large.", in_spread=terms)
            for terms in (lambda s, n: s - 1 / 2, lambda s, n: s / 2 - 1)
        ),
        Slip("Your derivative in μ has the wrong sign.", in_mean=lambda g, v: -g / v),
        Slip("Your derivative in μ is half its size. The square brings down a 2.", in_mean=lambda g, v: g / (2 * v)),
        Slip("Your derivative in μ is twice too large.", in_mean=lambda g, v: 2 * g / v),
        Slip("Your derivative in μ ignores the variance.", in_mean=lambda g, v: g),
        Slip("Your derivative in μ has σ where σ² belongs.", in_mean=lambda g, v: g / np.sqrt(v)),
        Slip("Your derivative in μ squares the variance, which is σ² already.", in_mean=lambda g, v: g / v**2),
        Slip("You sum over all the cases. A class's parameters meet only its own.", members=np.ones_like),
        Slip("You average over all the cases, but ℓ is a total.", members=lambda own: own / len(own)),
        Slip("You average within each class, but ℓ is a total.", members=lambda own: own / own.sum(axis=0)),
    ],
)


def mle(
    X: Array,
    y: Array,
    *,
    prior: Callable[[Array], Array] = lambda counts: counts / counts.sum(),
    mean: Callable[[Array, Array], Array] = lambda rows, X: rows.mean(axis=0),
    centre: Callable[[Array, Array], Array | float] = lambda own, X: own,
    divisor: Callable[[Array], Array] = lambda counts: counts,
    report: Callable[[Array, Array], Array] = lambda variances, counts: variances,
    by_appearance: bool = False,
) -> tuple[Array, Array, Array]:
    groups = [X[y == k] for k in (dict.fromkeys(y) if by_appearance else np.unique(y))]
    counts, means = np.array([len(rows) for rows in groups]), np.array([mean(rows, X) for rows in groups])
    squares = [np.sum((rows - centre(own, X)) ** 2, axis=0) for rows, own in zip(groups, means, strict=True)]
    return prior(counts), means, report(squares / divisor(counts[:, None]), counts)


MLE = Task(
    name="gnb_mle",
    description=f"""The parameters that maximise A1's log likelihood for Gaussian naive Bayes.

{CONVENTIONS} No feature is constant within a class.
Return (prior, means, variances). prior is (C,), and holds the class probabilities α.
{PARAMETERS}""",
    returns=["the prior", "the means", "the variances"],
    question="A1-2d",
    make_cases=data_cases,
    imitate=mle,
    blind_spots=BLIND_SPOTS,
    slips=[
        Slip(
            "Your variances divide by one case too few. That is unbiased, but it does not maximise ℓ.",
            divisor=lambda n: n - 1,
        ),
        Slip("Your variances divide by the size of the data set, not of the class.", divisor=np.sum),
        Slip("You add up the squared distances, but never divide.", divisor=np.ones_like),
        Slip("Your variances are half their size.", divisor=lambda n: 2 * n),
        Slip("Your variances are twice too large.", divisor=lambda n: n / 2),
        Slip("You return standard deviations, not variances.", report=lambda v, n: np.sqrt(v)),
        Slip("You return the logarithms of the variances.", report=lambda v, n: np.log(v)),
        Slip("Your classes share their variances. Each has its own.", report=lambda v, n: 0 * v + n @ v / n.sum()),
        Slip("Your features share a variance. Each has its own.", report=lambda v, n: 0 * v + v.mean(1)[:, None]),
        Slip("You measure the spread around the mean of all the rows, not the class's.", centre=lambda m, X: X.mean(0)),
        Slip("You measure the spread around 0, not around the class's mean.", centre=lambda m, X: 0),
        Slip("You divide each class's sum by n, not by the size of the class.", mean=lambda r, X: r.sum(0) / len(X)),
        Slip("Each of your means is that of all the rows, not of one class.", mean=lambda r, X: X.mean(0)),
        Slip("You smooth the prior, but maximum likelihood adds no counts.", prior=lambda n: (n + 1) / np.sum(n + 1)),
        Slip("Your prior holds counts. The multiplier must make it add up to 1.", prior=lambda n: n),
        Slip("Your prior is negative. Check the sign of your multiplier.", prior=lambda n: -n / n.sum()),
        Slip("Your prior is the same for every class.", prior=lambda n: np.full(len(n), 1 / len(n))),
        Slip("You return the logarithm of the prior.", prior=lambda n: np.log(n / n.sum())),
        Slip("Your classes come in the order in which y meets them. Row k should be class k.", by_appearance=True),
    ],
)
