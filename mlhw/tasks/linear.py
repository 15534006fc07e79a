"""The linear prediction rule and the perceptron's update."""

from collections.abc import Callable, Iterator

import numpy as np

from helpers.arrays import Array

from .task import BlindSpot, Case, Slip, Task, numbers, sizes


def highest(scores: Array) -> Array:
    return scores.argmax(axis=-1)


def last_highest(scores: Array) -> Array:
    return scores.shape[-1] - 1 - scores[..., ::-1].argmax(axis=-1)


def highest_above_zero(scores: Array) -> Array:
    return np.maximum(scores, 0).argmax(axis=-1)


def clear_cut(W: Array, X: Array) -> Array:
    """The rows whose scores all differ, so that rounding decides neither the right result nor that of a slip."""
    return X[np.diff(np.sort(X @ W)).min(axis=1) > 1e-3]


def has_tie(scores: Array) -> bool:
    return bool((np.sum(scores == scores.max(axis=-1, keepdims=True), axis=-1) > 1).any())


def predict(W: Array, X: Array, *, choose: Callable[[Array], Array] = highest, first: int = 0) -> Array:
    return choose(X @ W) + first


def predict_cases(rng: np.random.Generator) -> Iterator[Case]:
    for n, d, classes in sizes():
        W = numbers(rng, d, classes)
        if len(X := clear_cut(W, numbers(rng, n, d))):
            yield {"W": W, "X": X}
        yield {"W": rng.integers(-1, 2, (d, classes)) * 1.0, "X": rng.integers(-2, 3, (n, d)) * 1.0}
    yield {"W": np.array([[-3.0, -1, -2], [-1, -1, -1]]), "X": np.array([[1.0, 2], [2, 1], [3, 1], [1, 0]])}
    yield {"W": np.array([[1.0, 2, 0], [0, 1, 4]]), "X": np.array([[9e5, 1e5], [-9e5, -8e6], [1e5, 9e5], [1e-6, 0]])}
    yield {"W": numbers(rng, 6, 3), "X": numbers(rng, 1, 6)}


PREDICT = Task(
    name="linear_predict",
    description="""The class with the highest score, for each row of X.

W is (d, C), with one column of weights for each class. X is (n, d), with one example in each row.
Return n class indices, from 0 to C - 1. When classes tie, choose the lowest index.""",
    returns=["the class indices"],
    question="HW2-T1a",
    make_cases=predict_cases,
    imitate=predict,
    slips=[
        Slip("You choose the class with the lowest score, not the highest.", choose=lambda s: s.argmin(axis=1)),
        Slip("Your ties go to the highest class index. They should go to the lowest.", choose=last_highest),
        Slip("You return the best score itself, not the class that has it.", choose=lambda s: s.max(axis=1)),
        Slip("You return all the scores. One step is left: choose a class in each row.", choose=lambda s: s),
        Slip("You find the best row for each class, not the best class for each row.", choose=lambda s: s.argmax(0)),
        Slip("You find the best entry of the whole table of scores, not of each row.", choose=np.argmax),
        Slip("You compare the sizes of the scores, without their signs.", choose=lambda s: highest(abs(s))),
        Slip("You ignore scores below zero, but even the best score can be negative.", choose=highest_above_zero),
        Slip("You count the classes from 1, as the handout does. Here they start at 0.", first=1),
    ],
    blind_spots=[
        BlindSpot(
            "It is wrong only when classes tie for the best score. The lowest index should win.",
            lambda case: has_tie(case["X"] @ case["W"]),
        ),
        BlindSpot(
            "It is wrong only when the scores are very large or very small. Compare them just as they are.",
            lambda case: case["X"].max() > 1000,
            is_extreme=True,
        ),
        BlindSpot("It is wrong only when X has a single row.", lambda case: len(case["X"]) == 1),
        BlindSpot(
            "It is right with two features, but can fail with other numbers. Take d from the input.",
            lambda case: len(case["W"]) != 2,
        ),
        BlindSpot(
            "It is right with two classes, but can fail with more. Take C from W.", lambda case: case["W"].shape[1] != 2
        ),
        BlindSpot(
            "It is right with up to four classes, but can fail with more. Take C from W.",
            lambda case: case["W"].shape[1] > 4,
        ),
        BlindSpot(
            "It is right with four classes, but can fail with other numbers. Take C from W.",
            lambda case: case["W"].shape[1] != 4,
        ),
    ],
)


def update(
    W: Array,
    x: Array,
    label: int,
    *,
    choose: Callable[[Array], Array] = highest,
    gain: float = 1,
    loss: float = 1,
    losers: str = "guess",
    when: str = "mistake",
    first: int = 0,
) -> Array:
    W, scores, label = W.copy(), x @ W, label - first
    guess = choose(scores)
    if not {"mistake": guess != label, "always": True, "behind": scores[label] < scores.max()}[when]:
        return W
    W[:, label] += gain * x
    classes = np.arange(len(scores))
    losing = {
        "guess": classes == guess,
        "others": classes != label,
        "ahead": (classes == guess) | (scores > scores[label]),
        "new guess": classes == choose(x @ W),
        "best rival": classes == choose(np.where(classes == label, -np.inf, scores)),
    }
    W[:, losing[losers]] -= loss * x[:, None]
    return W


def update_cases(rng: np.random.Generator) -> Iterator[Case]:
    for _, d, classes in sizes(2):
        W = numbers(rng, d, classes)
        for x in clear_cut(W, numbers(rng, 2, d)):
            yield from ({"W": W, "x": x, "label": label} for label in range(classes))
    for label in range(3):
        yield {"W": np.zeros((2, 3)), "x": np.array([1.0, 2]), "label": label}
        yield {"W": np.array([[0.0, 1, 1], [0, 2, 2]]), "x": np.array([1.0, 2]), "label": label}


UPDATE = Task(
    name="perceptron_update",
    description="""The weights after the perceptron has seen one example.

W is (d, C), x is (d,), and label is the true class of x, from 0 to C - 1.
The perceptron predicts as linear_predict does, so a tie goes to the lowest index.
Return the weights, (d, C). You may change W itself.""",
    returns=["the weights"],
    question="HW2-T2",
    make_cases=update_cases,
    imitate=update,
    may_update="W",
    slips=[
        Slip("The weights that you return never change, even after a mistake.", gain=0, loss=0),
        Slip("You move the true class's weights, but not those of the class that was predicted.", loss=0),
        Slip("You move the predicted class's weights, but not those of the true class.", gain=0),
        Slip("Your signs are swapped: the true class moves away from x.", gain=-1, loss=-1),
        Slip("The predicted class moves towards x too. It should move away.", loss=-1),
        Slip("The true class moves away from x too. It should move towards it.", gain=-1),
        *(
            Slip("You scale the step by a learning rate. The handout's rule has none.", gain=rate, loss=rate)
            for rate in (0.01, 0.1, 2)
        ),
        *(
            Slip("You take a step of a half. Each of the two classes moves by the whole of x.", gain=gain, loss=loss)
            for gain, loss in [(0.5, 0.5), (1, 0.5), (0.5, 1)]
        ),
        Slip("After a mistake you move every other class. Only the predicted one should move.", losers="others"),
        Slip("You move every class that beats the true one. Only the predicted one should move.", losers="ahead"),
        Slip("You predict again after changing W. Predict once, with the old weights.", losers="new guess"),
        *(
            Slip("You change the weights even when the prediction is right.", when="always", **how)
            for how in ({"losers": "best rival"}, {"losers": "others"}, {"loss": 0})
        ),
        Slip("You treat a tie as a right prediction, so from W = 0 nothing is ever learnt.", when="behind"),
        Slip("Your ties go to the highest class index. They should go to the lowest.", choose=last_highest),
        Slip("You predict the class with the lowest score, not the highest.", choose=np.argmin),
        Slip("You ignore scores below zero, but even the best score can be negative.", choose=highest_above_zero),
        Slip("You count the classes from 1, as the handout does. Here they start at 0.", first=1),
    ],
    blind_spots=[
        BlindSpot(
            "It is wrong only when classes tie for the best score. The prediction is then the lowest of them.",
            lambda case: has_tie(case["x"] @ case["W"]),
        ),
        BlindSpot(
            "It is wrong only when the prediction is right. It should then return the weights as they were.",
            lambda case: highest(case["x"] @ case["W"]) == case["label"],
        ),
    ],
)
