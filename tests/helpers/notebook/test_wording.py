from helpers.notebook.wording import change, count, ranking


def test_the_verb_follows_the_printed_digits():
    assert change(0.84, 0.87) == "rises from 84% to 87%"
    assert change(0.87, 0.84) == "falls from 87% to 84%"
    assert change(0.841, 0.839) == "stays at 84%"


def test_equal_scores_share_a_place():
    scores = {"B": 0.8, "A": 0.9, "C": 0.8}
    assert ranking(scores) == "A (90%), then B and C (both 80%)"
    assert ranking(scores, lowest_first=True) == "B and C (both 80%), then A (90%)"
    assert ranking(dict.fromkeys("ABC", 1)) == "A, B and C (all 100%)"


def test_one_is_singular():
    assert [count(1, "point"), count(1000, "point")] == ["1 point", "1,000 points"]
