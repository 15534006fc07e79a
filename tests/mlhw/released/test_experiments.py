import numpy as np

from helpers import make_nonseparable, perceptron_train
from mlhw.released.selection import cross_validate
from mlhw.released.sweeps import sweep_perceptron
from mlhw.study.families import knn_family

NOISY = make_nonseparable()


def test_the_trace_scores_every_point_after_every_example():
    trace, final = sweep_perceptron(NOISY), perceptron_train(*NOISY.train)
    assert trace.seen.tolist() == list(range(1001))
    assert trace.test.iloc[-1] == np.mean(final.predict(NOISY.X_test) == NOISY.y_test)
    assert trace.train.iloc[0] == np.mean(NOISY.y_train == 0)


def test_cross_validation_never_prepares_or_trains_on_a_held_out_row():
    parts = []
    result = cross_validate(knn_family([1]), NOISY, prepare=lambda part: parts.append(part) or part)
    assert len(parts) == 5 * (3 + 2) and len(result.predicted) == 200 and 0.6 < result.accuracy.value < 0.95
    assert len(result.curve) == 5 and (result.curve.train == 1).all()
    for *inner, outer, _ in (parts[i : i + 5] for i in range(0, 25, 5)):
        used = np.concatenate([outer.X_train[:, 0], *(part.pooled[0][:, 0] for part in inner)])
        assert not np.isin(outer.X_test[:, 0], used).any()
