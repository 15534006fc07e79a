"""What A1 asks to be reported of each model: the telling features, and the scores of its posteriors."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy.special import log_softmax

from helpers.arrays import Array

from .task import BlindSpot, Case, Result, Slip, Task, labels, sizes


def extremes(
    values: Array,
    count: int,
    *,
    key: Callable[[Array], Array] = np.copy,
    top: Callable[[Array], Array] = np.copy,
    bottom: Callable[[Array], Array] = np.copy,
    give: Callable[[Array, Array], Array] = lambda indices, values: indices,
    length: Callable[[int], int] = int,
) -> tuple[Array, Array]:
    order = np.argsort(key(values))
    return give(top(order[::-1][: length(count)]), values), give(bottom(order[: length(count)]), values)


def extremes_cases(rng: np.random.Generator) -> Iterator[Case]:
    for n, count in [(3, 1), (4, 2), (4, 4), (5, 3), (7, 2), (9, 4), (30, 5), (30, 8)]:
        for shift in n / 2 - 0.2, -1, n:  # both signs, all positive, all negative
            yield {"values": (rng.permutation(n) - shift) / 2, "count": count}
    for count in 2, 3:
        yield {"values": np.array([2.0, -1, 2, 0, -1, 0, 1]), "count": count}


class InAnyOrderIfEqual(Task):
    def wrong_parts(self, case: Case, actual: Result, **changes: object) -> list[int]:
        def is_as_good(indices: Array, ours: Array) -> bool:
            values, found = case["values"], set(indices.ravel().tolist())
            is_valid = len(found) == indices.size and found <= set(range(len(values)))
            return is_valid and np.array_equal(values[indices.astype(int)], values[ours])

        wrong = super().wrong_parts(case, actual, **changes)
        return [part for part in wrong if changes or not is_as_good(actual[part], self.expected(case)[part])]

    def remark(self, case: Case) -> str:
        return "Equal values may come in any order." * _has_equals(case)


def _has_equals(case: Case) -> bool:
    return len(set(case["values"])) < len(case["values"])


EXTREMES = InAnyOrderIfEqual(
    name="extremes",
    description="""Where the largest and the smallest values are.

values is (d,), and count is from 1 to d. Signs matter: -3 is smaller than 1.
Return the pair (largest, smallest), each of `count` indices into values, counted from 0.
`largest` starts with the largest value's index, and `smallest` with the smallest value's.
Equal values may come in any order, but neither list may hold an index twice.""",
    returns=["the indices of the largest", "the indices of the smallest"],
    question="A1-3.2b",
    make_cases=extremes_cases,
    imitate=extremes,
    slips=[
        Slip("Your list of the largest is in reverse. The largest value comes first.", top=np.flip),
        Slip("Your list of the smallest is in reverse. The smallest value comes first.", bottom=np.flip),
        Slip("Your lists are in the order of the indices, not of the values.", top=np.sort, bottom=np.sort),
        Slip("You return the values themselves, not their indices.", give=lambda indices, values: values[indices]),
        Slip("You count the indices from 1. Here they start at 0.", give=lambda indices, values: indices + 1),
        Slip("You compare the sizes of the values, without their signs.", key=np.abs),
        Slip("You always return five of each, whatever count is.", length=lambda count: 5),
        Slip("Your lists have one entry too many.", length=lambda count: count + 1),
        Slip("Your list of the largest has one entry too few.", top=lambda indices: indices[:-1]),
    ],
    blind_spots=[
        BlindSpot("It is wrong only when values are equal. Each has an index of its own.", _has_equals, True),
        BlindSpot("It is right when count = 1, so look at the order of each list.", lambda case: case["count"] > 1),
    ],
)


def score(
    log_posterior: Array,
    y: Array,
    *,
    choose: Callable[..., Array] = np.argmax,
    measure: Callable[[Array], float] = np.mean,
    group: Callable[[Array, Array], Array] = lambda y, guess: y,
    entries: Callable[[Array, Array, int], Array] = lambda table, rows, c: table[rows, c],
    average: Callable[[Array, int], float] = lambda own, n: np.sum(own) / own.size,
    pool: Callable[[Array, int], Array] | None = None,
) -> tuple[float, Array]:
    guess, classes = choose(log_posterior, axis=1), range(log_posterior.shape[1])
    means = [average(entries(log_posterior, group(y, guess) == c, c), len(y)) for c in classes]
    overall = log_posterior[np.arange(len(y)), y].mean()
    return measure(guess != y), pool(overall, len(classes)) if pool else np.array(means)


def score_cases(rng: np.random.Generator) -> Iterator[Case]:
    for n, _, classes in sizes(2):
        yield {"log_posterior": log_softmax(rng.normal(size=(n, classes)), axis=1), "y": labels(rng, n, classes)}
    yield {"log_posterior": np.array([[0, -800.0], [-900, 0], [0, -750]]), "y": np.array([1, 1, 0])}


SCORE = Task(
    name="score_posteriors",
    description="""A classifier's error rate, and its average conditional log likelihood in each class.

log_posterior is (n, C), and entry [i, k] is log p(y = k | x_i). Each row's prediction is its most probable class.
y holds the n true class indices, from 0 to C - 1, all present. C may exceed 2.
Return the pair (error, means). error is the share of the rows that are predicted wrongly, from 0 to 1.
means is (C,). means[k] is the average of log p(y = k | x) over the rows whose true class is k.""",
    returns=["the error rate", "the means"],
    question="A1-3.2c",
    make_cases=score_cases,
    imitate=score,
    slips=[
        Slip("You return the accuracy, not the error rate.", measure=lambda wrong: np.mean(~wrong)),
        Slip("Your error rate is a percentage. Return a share, from 0 to 1.", measure=lambda w: 100 * np.mean(w)),
        Slip("You count the mistakes, but never divide.", measure=np.sum),
        Slip("You predict the least probable class, not the most probable.", choose=np.argmin),
        *(
            Slip("You take one mean over all the rows. Each class needs its own.", pool=pool)
            for pool in (lambda mean, C: mean, lambda mean, C: np.full(1, mean), lambda mean, C: np.full(C, mean))
        ),
        Slip("You group the rows by their predicted class, not their true one.", group=lambda y, guess: guess),
        Slip("You average only the rows that are predicted rightly.", group=lambda y, g: np.where(y == g, y, -1)),
        Slip("You average each column over all rows, not over those of its class.", entries=lambda t, r, c: t[:, c]),
        Slip("You take each row's largest entry, not its true class's.", entries=lambda t, r, c: t[r].max(axis=1)),
        Slip("You average all of a row's entries, not just its true class's.", entries=lambda t, rows, c: t[rows]),
        Slip("You add up each class's entries, but never divide.", average=lambda own, n: own.sum()),
        Slip("You divide each class's sum by n, not by the size of the class.", average=lambda own, n: own.sum() / n),
        Slip("Your means have the wrong sign. A log probability is at most 0.", average=lambda o, n: -o.sum() / o.size),
        Slip("You average probabilities, not their logarithms.", average=lambda own, n: np.exp(own).sum() / own.size),
        Slip(
            "You take the logarithm of the average probability. Average the logarithms.",
            average=lambda own, n: np.log(np.exp(own).sum() / own.size),
        ),
    ],
    blind_spots=[
        BlindSpot(
            "It is wrong only when a probability is so small that exp rounds it to 0. Stay with the logarithms.",
            lambda case: case["log_posterior"].min() < -700,
            is_extreme=True,
        ),
        BlindSpot(
            "It is right with two classes, but can fail with more. Take C from log_posterior.",
            lambda case: case["y"].max() != 1,
        ),
    ],
)
