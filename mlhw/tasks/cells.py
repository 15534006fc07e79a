"""The short cells whose variables feed our tables and captions: ranges, results, and the best of those results.

Each is judged against our own functions, so a slip in a task does not count again here.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

import helpers
from helpers.arrays import Array

MOST_VALUES = 200
EPOCHS = 10  # of the perceptron, in HW2-T5
FORM = '{"epochs": 2, "lam": 1, "alpha": 1, "sigma": 1}'
POWERS = "In Python a power is written 10**2, and 10^2 means something else."


@dataclass(frozen=True)
class ShortCell:
    """`flaws` takes the variables that the cell `sets` and those that it `needs`. Only its first flaw is asked for."""

    question: str
    sets: tuple[str, ...]
    flaws: Callable[..., Iterator[str]]
    needs: tuple[str, ...] = ()


def range_flaws(**lists: Any) -> Iterator[str]:
    for name, given in lists.items():
        values = _numbers(given)
        if values.ndim != 1 or not 2 <= len(values) <= MOST_VALUES:
            yield f"{name} must be a list of 2 to {MOST_VALUES} numbers, such as [0.1, 1, 10]. It is {given!r:.80}."
        shown = f"It is {_listed(values)}."
        if all(isinstance(each, int) for each in given) and (values.min() < 0 or np.any(np.diff(values) <= 0)):
            shown += f" {POWERS}"
        if not np.isfinite(values).all() or values.min() < 0 or (name == "sigmas" and values.min() == 0):
            yield f"Each value in {name} must be finite, and {'above 0' if name == 'sigmas' else '0 or more'}. {shown}"
        if np.any(np.diff(values) <= 0):
            yield f"{name} is not rising: each value must be larger than the one before. {shown}"


def result_flaws(by_epoch: Any, by_lam: Any, by_pair: Any, data: Any, **lists: Any) -> Iterator[str]:
    yield from _pair_flaws(by_epoch=by_epoch, by_lam=by_lam, by_pair=by_pair)
    yield from _list_flaws(lists)
    sets, n, epochs = _sets(data), len(data.y_train), np.shape(by_epoch)[1]
    if epochs > 1000:
        yield f"by_epoch has {epochs:,} scores. Score once per epoch, with every = {n}, for at most 1,000 epochs."
    results = {
        "by_epoch": (by_epoch, helpers.perceptron_curves(*sets, epochs, n), f"perceptron_curves with every = {n}"),
        "by_lam": (by_lam, helpers.logreg_accuracies(*sets, lists["lams"]), "logreg_accuracies for lams"),
        "by_pair": (
            by_pair,
            helpers.gnb_accuracies(*sets, lists["alphas"], lists["sigmas"]),
            "gnb_accuracies for alphas and sigmas",
        ),
    }
    for name, (theirs, ours, source) in results.items():
        if np.shape(theirs) != np.shape(ours) or not np.allclose(theirs, ours, rtol=0, atol=0.005):
            yield (
                f"{name} is not the pair (train, test) of {source}, on *data.train, *data.test. "
                f"Its test accuracies are {_listed(theirs[1])}, and should be {_listed(ours[1])}. "
                "If you have changed a list since, run this cell again."
            )


def best_of_results_flaws(best: Any, by_epoch: Any, by_lam: Any, by_pair: Any, **lists: Any) -> Iterator[str]:
    """The winners are judged by the student's own results, which have a check of their own."""
    yield from _form_flaws("best", best)
    yield from _pair_flaws(by_epoch=by_epoch, by_lam=by_lam, by_pair=by_pair)
    yield from _list_flaws(lists)
    epochs = np.arange(1, len(by_epoch[1]) + 1)
    yield from _winner_flaws("best", best, by_epoch[1], epochs=epochs)
    yield from _winner_flaws("best", best, by_lam[1], lam=lists["lams"])
    yield from _winner_flaws("best", best, by_pair[1], alpha=lists["alphas"], sigma=lists["sigmas"])


def best_of_both_flaws(best: Any, clean: Any, noisy: Any, **lists: Any) -> Iterator[str]:
    yield from _list_flaws(lists)
    lams, alphas, sigmas = lists["lams"], lists["alphas"], lists["sigmas"]
    for data in clean, noisy:
        if not isinstance(best, Mapping) or data.name not in best:
            yield f'best must be a dictionary, with an entry of the form best["{data.name}"] = {FORM}.'
        name, winners = f'best["{data.name}"]', best[data.name]
        yield from _form_flaws(name, winners)
        sets, n = _sets(data), len(data.y_train)
        _, by_moment = helpers.perceptron_curves(*sets, EPOCHS, 1)
        yield from _winner_flaws(name, winners, by_moment, epochs=np.arange(1, EPOCHS * n + 1) / n)
        yield from _winner_flaws(name, winners, helpers.logreg_accuracies(*sets, lams)[1], lam=lams)
        _, by_pair = helpers.gnb_accuracies(*sets, alphas, sigmas)
        yield from _winner_flaws(name, winners, by_pair, alpha=alphas, sigma=sigmas)


def _sets(data: Any) -> tuple[Array, Array, Array, Array]:
    return data.X_train, data.y_train, data.X_test, data.y_test


def _list_flaws(lists: dict[str, Any]) -> Iterator[str]:
    """A list that is merely out of order has failed its own check, and can still be chosen from."""
    for name, given in lists.items():
        values = _numbers(given)
        is_usable = values.ndim == 1 and values.size and np.isfinite(values).all() and values.min() >= 0
        if not is_usable or len(values) > MOST_VALUES or (name == "sigmas" and values.min() == 0):
            yield f"Mend {name} first, as its own check says."


def _pair_flaws(**pairs: Any) -> Iterator[str]:
    for name, pair in pairs.items():
        if (values := _numbers(pair)).ndim < 2 or len(values) != 2 or not values.size:
            yield f"{name} must be the whole pair (train, test) that your function returns. It is {pair!r:.80}."


def _form_flaws(name: str, winners: Any) -> Iterator[str]:
    if not isinstance(winners, Mapping) or set(winners) != {"epochs", "lam", "alpha", "sigma"}:
        yield f"{name} must be a dictionary with exactly the keys of {FORM}. It is {winners!r:.120}."
    for key, value in winners.items():
        if not isinstance(value, Real):
            yield f'{name}["{key}"] must be one number. It is {value!r:.80}.'


def _winner_flaws(name: str, winners: Mapping[str, float], scores: Any, **axes: Any) -> Iterator[str]:
    """`scores` has an axis for each setting. Any of the settings that tie for the highest score is right."""
    scores, places = np.asarray(scores), []
    if scores.shape != tuple(len(candidates) for candidates in axes.values()):
        yield f"Your results do not have one accuracy for each {' and '.join(axes)}. Mend or rerun their cell first."
    for key, candidates in axes.items():
        places.append(np.flatnonzero(np.isclose(list(candidates), winners[key], rtol=1e-6, atol=0)))
        if not places[-1].size:
            yield (
                f'{name}["{key}"] is {winners[key]:g}, which is not among the candidates, {_listed(candidates)}. '
                "np.argmax gives a position, which counts from 0. Store the setting at that position."
            )
    if (reached := scores[np.ix_(*places)].max()) < scores.max() - 1e-9:
        setting = " and ".join(f"{key} = {winners[key]:g}" for key in axes)
        yield (
            f"In {name}, {setting} is not the best of the candidates. Its test accuracy is {reached:.1%}, "
            f"and the highest is {scores.max():.1%}. Choose by the test accuracies, and store the setting itself, "
            "not its position."
        )


def _numbers(value: Any) -> Array:
    """The value as an array of real numbers, or else a single NaN."""
    try:
        array = np.asarray(value)
    except (TypeError, ValueError):
        return np.array(np.nan)
    return array.astype(float) if array.dtype.kind in "iuf" else np.array(np.nan)


def _listed(values: Sequence[float] | Array) -> str:
    shown = np.array2string(np.asarray(values), separator=", ", threshold=15, formatter={"all": "{:.4g}".format})
    return " ".join(shown.split())


LISTS = ("lams", "alphas", "sigmas")
RESULTS = ("by_epoch", "by_lam", "by_pair")
SHORT_CELLS = {
    f"{cell.question}:{cell.sets[0]}": cell
    for cell in (
        ShortCell("HW2-T3", ("lams",), range_flaws),
        ShortCell("HW2-T4", ("alphas", "sigmas"), range_flaws),
        ShortCell("HW2-T5", LISTS, range_flaws),
        ShortCell("HW2-T5", ("best",), best_of_both_flaws, needs=("clean", "noisy", *LISTS)),
        ShortCell("HW2-T6", LISTS, range_flaws),
        ShortCell("HW2-T6", RESULTS, result_flaws, needs=("data", *LISTS)),
        ShortCell("HW2-T6", ("best",), best_of_results_flaws, needs=(*RESULTS, *LISTS)),
    )
}
