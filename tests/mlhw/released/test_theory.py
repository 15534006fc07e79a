import pytest

from mlhw.released.neighbours import knn_error_chances


def test_knn_chances_worked_by_hand():
    # One right vote is certain. Two more are drawn from four, of which three are wrong: C(3,2) / C(4,2).
    chances = knn_error_chances([[0], [1], [1], [1], [1]], [0, 0, 1, 1, 1], [1, 3, 5], ([[0]], [0]))
    assert chances[:, 0] == pytest.approx([0, 0.5, 1])
    with pytest.raises(ValueError, match="odd K"):
        knn_error_chances([[0], [1], [2]], [0, 1, 1], [2])


def test_wrong_votes_that_are_certain_leave_fewer_to_draw():
    # K = 3: one wrong vote is certain, and two of four draws miss the other wrong row in C(3,2) / C(4,2) of cases.
    # K = 5: the two wrong votes lose to the three right ones.
    chances = knn_error_chances([[0], [1], [1], [1], [1]], [1, 0, 0, 0, 1], [1, 3, 5], ([[0]], [0]))
    assert chances[:, 0] == pytest.approx([1, 0.5, 0])


@pytest.mark.parametrize("ks", [[1, 2], [-1, 1], [1, 3]])
def test_one_unusable_k_among_several_is_refused(ks):
    with pytest.raises(ValueError, match="odd K"):  # a row that is left out has only two neighbours
        knn_error_chances([[0], [1], [2]], [0, 1, 1], ks)
