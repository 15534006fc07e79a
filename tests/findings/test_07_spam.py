"""What chapter 7 works by hand, finds at its default settings, and gives as a reason."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.special import log_softmax

from helpers import (
    Split,
    bernoulli_nb_train,
    extremes,
    knn_classify,
    knn_loo_predict,
    knn_predict,
    l1_log_likelihood,
    load_spamassassin,
    logreg_l1_path,
    logreg_l1_train,
    logreg_train,
    maximise,
    score_posteriors,
)
from helpers.statistics import Rate, mcnemar
from tests.definitions import defined_in
from tests.references import expected_knn, l1_violation, log_likelihoods

KS, LAM = list(range(1, 30, 2)), 0.001
TOY = [[1, 1, 0], [1, 0, 0], [0, 0, 1], [1, 0, 1], [0, 1, 1]], [1, 1, 0, 0, 0]


@pytest.fixture(scope="module")
def public():
    return load_spamassassin()


@pytest.fixture(params=["spam", "public"])
def mail(request):
    """Each corpus in turn, since the chapter's Markdown must be true of both."""
    return request.getfixturevalue(request.param)


def exact_fit(mail):
    logistic = logreg_l1_train(*mail.train, LAM)
    return np.vstack([logistic.intercept, logistic.weights])


def chapter(mail):
    """The chapter's own functions and its marking schemes', on these e-mails."""
    X, y = mail.train
    return defined_in("07_*", "teaching/07_*", X=X, y=y, y_test=mail.y_test, lam=LAM)


def cuts(mail, count=3):
    """The given split, and others of the same sizes at random."""
    yield mail
    for seed in range(count):
        yield mail.take(*np.split(np.random.default_rng(seed).permutation(5000), [1000]))


def shuffled_within_classes(X, y):
    X, rng = X.copy(), np.random.default_rng(0)
    for k in 0, 1:
        X[y == k] = rng.permuted(X[y == k], axis=0)
    return X


def traded_within_classes(X, y):
    """Pairs of e-mails deal out afresh the words that only one of them has, so each keeps its length."""
    X, rng = X.copy(), np.random.default_rng(0)
    for k in 0, 1:
        for a, b in rng.choice(np.flatnonzero(y == k), size=(8 * np.sum(y == k), 2)):
            differing = np.flatnonzero(X[a] != X[b])
            dealt = rng.permutation(X[a, differing])
            X[a, differing], X[b, differing] = dealt, 1 - dealt
    return X


def bits(X, y, X_test, y_test):
    return Split(X, y, X_test, y_test, tuple("abcdef"[: X.shape[1]]), "bits", "")


def test_the_toy_mailbox():
    assert knn_predict(*TOY, [[1, 1, 1]], [3]) == 0 and knn_loo_predict(*TOY, [1])[0, 2] == 0
    bayes = bernoulli_nb_train(*TOY)
    assert_allclose(bayes.prior, [5 / 9, 4 / 9])
    assert_allclose(bayes.eta, [[2 / 5, 2 / 5, 4 / 5], [3 / 4, 2 / 4, 1 / 4]])
    assert np.exp(bayes.predict_log_proba([[0, 1, 0]])[0, 1]) == pytest.approx(0.61, abs=0.005)
    theta = np.array([[0, -1], [0, 2], [0, 1], [0, -3]], dtype=float)
    for x, chance in ([1, 1, 0], 0.88), ([1, 1, 1], 0.27):
        assert np.exp(l1_log_likelihood(theta, np.array([x]), np.array([1]), 0)[0]) == pytest.approx(chance, abs=0.005)


def test_label_one_is_spam(spam, public):
    for mail, junk, genuine in (spam, "viagra", "thesis"), (public, "mortgage", "redhat"):
        bits = pd.DataFrame(mail.X_train, columns=mail.feature_names)
        assert list(bits[[junk, genuine]].groupby(mail.y_train).sum().idxmax()) == [1, 0]


def test_few_neighbours_follow_the_noise_and_many_lose_the_circle():
    dice = np.random.default_rng(0)
    points = dice.uniform(-2.3, 2.3, size=(150, 2))
    inside = np.linalg.norm(points, axis=1) < 1.7
    labels = np.where(dice.permutation(150) < 15, ~inside, inside).astype(int)
    plane = dice.uniform(-2.3, 2.3, size=(4000, 2))
    one, nine, many = np.mean(knn_predict(points, labels, plane, [1, 9, 99]) != (np.hypot(*plane.T) < 1.7), axis=1)
    assert nine < 0.12 and nine < one < many and many > 0.35


def test_the_nearest_of_1000_random_mails_is_about_70_away():
    distances = np.random.default_rng(0).binomial(185, 0.5, size=(200, 1000))
    assert distances.min(axis=1).mean() == pytest.approx(70, abs=1)


@pytest.mark.slow
def test_one_neighbour_is_best_on_average(spam):
    expected = expected_knn(spam, KS)
    assert list(expected[["loo", "test"]].idxmin()) == [1, 1]
    assert_allclose(expected.loc[1, ["loo", "loo_sd", "test", "test_sd"]], [0.119, 0.0045, 0.120, 0.0023], atol=5e-4)


def test_both_curves_climb_and_differ_by_no_more_than_chance(mail):
    for cut in cuts(mail):
        loo = np.mean(knn_loo_predict(*cut.train, KS) != cut.y_train, axis=1)
        test = np.mean(knn_predict(*cut.train, cut.X_test, KS) != cut.y_test, axis=1)
        assert loo[-1] > loo[0] + 0.015 and test[-1] > test[0] + 0.015
        deviation = np.sqrt(test * (1 - test) * (1 / 1000 + 1 / 4000))
        assert np.all(np.abs(loo - test) < 3 * deviation) and np.median(2 * deviation) == pytest.approx(0.02, abs=0.007)


def test_farther_neighbours_are_shorter_and_real_mails_lie_close(mail):
    X, queries = mail.X_train, mail.X_test[:500]
    distances = queries @ (1 - X).T + (1 - queries) @ X.T
    lengths = X.sum(axis=1)[np.argsort(distances)]
    assert X.sum(axis=1).mean() > lengths[:, 0].mean() > lengths[:, 8].mean() > lengths[:, 28].mean()
    assert distances.min(axis=1).mean() < 15


def test_the_default_errors(spam):
    models = logreg_l1_train(*spam.train, LAM), bernoulli_nb_train(*spam.train)
    counts = [chapter(spam).mistakes(model.predict(spam.X_test)) for model in models]
    assert [list(count.values()) for count in counts] == [[Rate(213, 4000), 147, 66], [Rate(251, 4000), 235, 16]]


def test_the_order_of_the_three_holds_on_other_cuts(spam):
    for cut in cuts(spam):
        logistic = logreg_l1_train(*cut.train, LAM).predict(cut.X_test) == cut.y_test
        bayes = bernoulli_nb_train(*cut.train).predict(cut.X_test) == cut.y_test
        neighbours = knn_classify(*cut.train, cut.X_test, 1, np.random.default_rng(0)) == cut.y_test
        assert mcnemar(logistic, bayes).first_wins and mcnemar(bayes, neighbours).first_wins


def test_the_two_kinds_of_mistake_are_kept_apart():
    mistakes = defined_in("07_*", y_test=np.array([0, 0, 0, 1, 1, 1])).mistakes
    assert mistakes(np.array([1, 1, 0, 0, 1, 1])) == {"Test error": Rate(3, 6), "Ham flagged": 2, "Spam missed": 1}


def test_the_word_lists_stand_largest_first():
    shown = defined_in("07_*").side_by_side(pd.Series({"meeting": 3.0}), pd.Series({"free": -2.0}))
    assert list(shown.columns) == ["Value", "Largest", "Value", "Smallest"]
    assert shown.to_numpy().tolist() == [[3.0, "`meeting`", -2.0, "`free`"]]


def test_the_default_word_lists(spam):
    eta = bernoulli_nb_train(*spam.train).eta
    difference = logreg_l1_train(*spam.train, LAM).weights @ [1, -1]
    lists = [
        list(np.take(spam.feature_names, end))
        for values in (np.log(eta[0] / eta[1]), difference)
        for end in extremes(values, 5)
    ]
    assert lists == [
        ["statistical", "graduate", "faculty", "sam", "professor"],
        ["unsubscribe", "2_parts", "customers", "sales", "investment"],
        ["climbing", "sam", "cheers", "eugene", "graduate"],
        ["unsubscribe", "watch", "priority", "alternative", "prices"],
    ]


def test_many_neighbours_favour_whichever_class_is_shorter_and_less_so_once_lengths_are_scaled(mail):
    book, rng = chapter(mail), np.random.default_rng(0)
    for cut in cuts(mail):
        (X, y), (X_test, y_test) = cut.train, cut.test
        longer = np.argmax([X[y == k].sum(axis=1).mean() for k in (0, 1)])
        variants = [
            (X, X_test),
            (book.unit_length(X), book.unit_length(X_test)),
            (book.thinned(X, y == longer, rng), book.thinned(X_test, y_test == longer, rng)),
        ]
        plain, scaled, thinned = (y_test[knn_predict(a, y, b, [29])[0] != y_test] == longer for a, b in variants)
        assert plain.mean() > max(0.9, scaled.mean()) and thinned.mean() < 0.5
        assert len(scaled) < 0.65 * len(plain)


def test_the_squared_distance_at_length_one_follows_the_cosine():
    query, other = defined_in("07_*").unit_length(np.array([[1.0, 1, 1, 0], [0, 0, 1, 1]]))
    assert np.sum((query - other) ** 2) == pytest.approx(2 - 2 / np.sqrt(3 * 2))


def test_scaling_gives_length_one_and_spares_an_empty_mail():
    scaled = defined_in("07_*").unit_length(np.array([[0.0, 1, 0], [1, 1, 1], [0, 0, 0]]))
    assert_allclose(np.linalg.norm(scaled, axis=1), [1, 1, 0])


def test_confident_mistakes_make_naive_bayes_s_means_and_go_when_the_features_are_independent(mail):
    for cut in cuts(mail):
        bayes = bernoulli_nb_train(*cut.train)
        real = log_likelihoods(bayes, *cut.test)
        assert np.median(real) > -0.01 and real[real < np.log(0.01)].sum() / real.sum() > 0.5
        independent = log_likelihoods(bayes, shuffled_within_classes(*cut.test), cut.y_test)
        assert np.mean(real < np.log(0.5)) > 0.05 and np.mean(independent < np.log(0.5)) < 0.005


def test_groups_of_words_cause_some_confident_mistakes_and_short_mails_the_rest(mail):
    bayes, (X, y) = bernoulli_nb_train(*mail.train), mail.test
    traded = traded_within_classes(X, y)
    assert (traded.sum(axis=1) == X.sum(axis=1)).all() and (traded[y == 0].sum(axis=0) == X[y == 0].sum(axis=0)).all()
    real, no_groups, independent = (
        log_likelihoods(bayes, rows, y) < np.log(0.01) for rows in (X, traded, shuffled_within_classes(X, y))
    )
    assert real.sum() / 2 > no_groups.sum() > independent.sum() + 5
    assert np.median(X[no_groups].sum(axis=1)) < np.median(X.sum(axis=1)) / 2


def test_logistic_regression_makes_far_fewer_confident_mistakes(mail):
    for cut in cuts(mail):
        models = logreg_l1_train(*cut.train, LAM), bernoulli_nb_train(*cut.train)
        logistic, bayes = (log_likelihoods(model, *cut.test) for model in models)
        assert np.sum(logistic < np.log(0.01)) < np.sum(bayes < np.log(0.01)) / 4
        harder = min((cut.y_test == k for k in (0, 1)), key=lambda rows: bayes[rows].mean())
        assert logistic[harder].mean() > 0.7 * bayes[harder].mean()


def test_a_word_listed_twice_counts_twice_for_naive_bayes_and_once_for_logistic_regression(public):
    X, y = public.train
    twice = np.hstack([X, X])
    once, doubled = (logreg_l1_train(rows, y, LAM).predict_log_proba(rows) for rows in (X, twice))
    assert_allclose(doubled, once, atol=1e-3)
    once, doubled = (bernoulli_nb_train(rows, y).predict_log_proba(rows) @ [-1, 1] for rows in (X, twice))
    assert_allclose(doubled - doubled[0], 2 * (once - once[0]), atol=1e-8)


def test_l1_drops_words_and_l2_drops_none(mail):
    assert np.mean(logreg_l1_train(*mail.train, LAM).weights == 0) > 0.5
    assert logreg_train(*mail.train, 1, intercept=True).weights.all()


def test_the_soft_threshold():
    weights = np.array([0.05, 0.0004, -0.0004, -0.05])
    assert_allclose(defined_in("07_*").soft_threshold(weights, 0.001), [0.049, 0, 0, -0.049])


@pytest.mark.slow
def test_the_proximal_step_cures_the_stall_and_rests_at_the_exact_fit(mail):
    for seed, cut in enumerate(cuts(mail, count=1)):
        book, exact = chapter(cut), exact_fit(cut)
        start, top = np.random.default_rng(seed).normal(scale=0.01, size=(186, 2)), book.objective(exact)[0]
        stalled, (reached, values) = maximise(book.objective, start), book.proximal_climb(start, 600)
        assert values[-1] == pytest.approx(book.objective(reached)[0], abs=1e-12)
        assert 0 < top - values[-1] < (top - book.objective(stalled)[0]) / 20 and np.mean(reached == 0) > 0.5
        assert book.violation(exact) < 1e-8 and book.violation(stalled) > LAM / 2
        assert_allclose(book.proximal_climb(exact, 5)[0], exact, atol=1e-7)


def test_the_adaptive_procedure_does_not_stall_on_a_penalty_with_no_corner(public):
    def objective(theta):
        value, gradient = l1_log_likelihood(theta, *public.train, 0)
        return value - LAM * np.sum(theta**2), gradient - 2 * LAM * theta

    assert np.abs(objective(maximise(objective, np.zeros((186, 2))))[1]).max() < 1e-6


def test_the_l1_fit_is_the_optimum_and_its_differences_are_unique(mail):
    logistic = logreg_l1_train(*mail.train, LAM)
    used = np.column_stack([np.ones(len(mail.y_train)), mail.X_train[:, logistic.weights[:, 0] != 0]])
    assert l1_violation(logistic, *mail.train, LAM) < 1e-8 and np.linalg.matrix_rank(used) == used.shape[1]


@pytest.mark.slow
def test_the_adaptive_procedure_is_stopped_by_weights_that_hop_across_zero(mail):
    start = np.random.default_rng(0).normal(scale=0.01, size=(186, 2))
    theta = maximise(lambda theta: l1_log_likelihood(theta, *mail.train, LAM), start)
    value, gradient = l1_log_likelihood(theta, *mail.train, LAM)
    assert value < l1_log_likelihood(exact_fit(mail), *mail.train, LAM)[0] - 1e-3 and theta.all()
    stepped = theta + 1e-5 * gradient
    without_hops = np.where(np.sign(stepped) == np.sign(theta), stepped, theta)
    assert (
        l1_log_likelihood(stepped, *mail.train, LAM)[0] < value < l1_log_likelihood(without_hops, *mail.train, LAM)[0]
    )


def test_a_heavier_penalty_keeps_fewer_words_and_a_very_light_one_overfits(mail):
    for cut in cuts(mail):
        models = logreg_l1_path(*cut.train, [10**-4.5, LAM, 0.01, 0.3])
        kept = [np.count_nonzero(model.weights[:, 0]) for model in models]
        assert kept[0] > kept[1] > kept[2] > kept[3] == 0
        train, test = ([np.mean(model.predict(X) != y) for model in models] for X, y in (cut.train, cut.test))
        assert train[0] < train[1] and test[0] > test[1]


def test_one_order_for_all_queries_averages_to_the_exact_expected_error():
    rng, ks = np.random.default_rng(0), [1, 3, 7]
    y = rng.integers(2, size=100)
    X = (rng.random((100, 6)) < 0.3 + 0.3 * y[:, None]).astype(float)
    mail = bits(X[:40], y[:40], X[40:], y[40:])
    loo, test = chapter(mail).knn_errors_in_one_order(*mail.train, *mail.test, ks, range(400))
    assert_allclose(np.c_[loo.mean(), test.mean()], expected_knn(mail, ks)[["loo", "test"]], atol=0.008)


def test_one_order_for_all_queries_gives_equal_queries_the_same_label():
    twins = bits(np.eye(2), np.arange(2), np.zeros((50, 2)), np.ones(50))
    _, test = chapter(twins).knn_errors_in_one_order(*twins.train, *twins.test, [1], range(20))
    assert set(test[1]) == {0, 1}


@pytest.mark.slow
def test_the_marking_scheme_accepts_tie_breaks_that_it_did_not_measure(spam):
    loo, test = chapter(spam).knn_errors_in_one_order(*spam.train, *spam.test, KS, range(80))
    afresh_loo = [np.mean(knn_loo_predict(*spam.train, KS, seed) != spam.y_train, axis=1) for seed in range(5)]
    afresh_test = [np.mean(knn_predict(*spam.train, spam.X_test, KS, seed) != spam.y_test, axis=1) for seed in range(5)]
    for draws, afresh in (loo, afresh_loo), (test, afresh_test):
        known, new = draws[:50], pd.concat([draws[50:], pd.DataFrame(afresh, columns=KS)])
        for old, fresh in (known[1], new[1]), (known[29], new[29]), (known.min(axis=1), new.min(axis=1)):
            assert (fresh - old.mean()).abs().max() < 4 * old.std()


@pytest.mark.slow
def test_the_marking_scheme_accepts_fits_that_it_did_not_measure(spam):
    def results(theta):
        scored = (
            score_posteriors(log_softmax(theta[0] + X @ theta[1:], axis=1), y) for X, y in (spam.train, spam.test)
        )
        return np.hstack(
            [l1_log_likelihood(theta, *spam.train, LAM)[0], *(np.r_[error, means] for error, means in scored)]
        )

    book = chapter(spam)
    measured, fresh = (book.students_fits(book.objective, (186, 2), seed) for seed in (0, 1))
    measured.append(exact_fit(spam))
    assert len(fresh) == 20
    known, new = (np.array([results(theta) for theta in fits]) for fits in (measured, fresh))
    margins = np.array([np.ptp(known[:, 0]), 0.005, 0.01, 0.01, 0.005, 0.01, 0.01])
    assert np.all((known.min(axis=0) - margins <= new) & (new <= known.max(axis=0) + margins))
    for sign in 1, -1:
        known, new = (
            pd.DataFrame([theta[1:] @ [sign, -sign] for theta in fits]).rank(axis=1) for fits in (measured, fresh)
        )
        listed = new <= 5
        assert listed.loc[:, known.max() <= 3].all(axis=None) and listed.loc[:, known.min() > 8].sum(axis=1).max() <= 1
