"""What chapter 7 works by hand, finds at its default settings, and gives as a reason."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.special import log_softmax

from helpers import (
    bernoulli_nb_train,
    extremes,
    knn_loo_predict,
    knn_predict,
    l1_log_likelihood,
    load_spamassassin,
    logreg_l1_path,
    logreg_l1_train,
    maximise,
    score_posteriors,
)
from helpers import experiments as ex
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


def naive_bayes(mail):
    return ex.evaluate("naive Bayes", bernoulli_nb_train(*mail.train), *mail.test)


def neighbours_of(mail, ks, seed=0):
    votes = knn_predict(*mail.train, mail.X_test, ks, seed)
    return {k: ex.Result("k-NN", mail.y_test, row) for k, row in zip(ks, votes, strict=True)}


def exact_fit(mail):
    logistic = logreg_l1_train(*mail.train, LAM)
    return np.vstack([logistic.intercept, logistic.weights])


def flagged_and_missed(result):
    return tuple(ex.mistakes({"": result}).iloc[0, 1:])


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


def test_naive_bayes_is_a_softmax_of_linear_scores(mail):
    bayes = bernoulli_nb_train(*mail.train)
    bias, weights = np.log(bayes.prior) + np.log(1 - bayes.eta).sum(axis=1), np.log(bayes.eta / (1 - bayes.eta))
    assert_allclose(
        log_softmax(bias + mail.X_test @ weights.T, axis=1), bayes.predict_log_proba(mail.X_test), atol=1e-9
    )


def test_the_default_errors_and_their_order(spam):
    neighbours, bayes = neighbours_of(spam, [1]), naive_bayes(spam)
    logistic = ex.evaluate("", logreg_l1_train(*spam.train, LAM), *spam.test)
    assert (logistic.error.count, bayes.error.count) == (213, 251)
    assert logistic.against(bayes).first_wins and bayes.against(neighbours[1]).first_wins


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


@pytest.mark.parametrize("seed", [0, 3])
def test_many_neighbours_favour_the_shorter_class_until_lengths_are_scaled(mail, seed):
    shorter = np.argmin([mail.X_train[mail.y_train == k].sum(axis=1).mean() for k in (0, 1)])
    plain, scaled = (neighbours_of(split, [1, 29], seed) for split in (mail, ex.unit_length(mail)))

    def lean(result):
        return np.mean(result.predicted[~result.hits] == shorter)

    assert lean(plain[29]) > max(0.9, lean(plain[1]), lean(scaled[29]))
    assert plain[1].against(plain[29]).first_wins and scaled[29].against(plain[29]).first_wins


def test_absent_words_point_both_ways_and_on_balance_to_spam(spam):
    result = naive_bayes(spam)
    prior, eta = result.model.prior, result.model.eta
    assert (np.sum(eta[1] < eta[0]), np.sum(eta[1] > eta[0])) == (116, 69)
    present_only = replace(result, predicted=(np.log(prior) + spam.X_test @ np.log(eta).T).argmax(axis=1))
    assert flagged_and_missed(result) == (235, 16) and flagged_and_missed(present_only) == (35, 187)


def test_naive_bayes_is_overconfident_and_its_confident_mistakes_make_the_log_loss(mail):
    bayes = bernoulli_nb_train(*mail.train)
    each = log_likelihoods(bayes, *mail.test)
    assert np.median(each) > -0.01 and each[each < np.log(0.01)].sum() / each.sum() > 0.5
    bins = ex.calibration(bayes, *mail.test)
    assert bins.stated.iloc[-1] > bins.observed.iloc[-1] + 0.05 and bins.stated.iloc[0] < bins.observed.iloc[0]


def test_naive_bayes_leans_towards_the_class_with_the_better_mean(mail):
    result = naive_bayes(mail)
    _, means = score_posteriors(result.model.predict_log_proba(mail.X_test), mail.y_test)
    assert np.argmax(means) == np.argmin(flagged_and_missed(result))


@pytest.mark.slow
def test_proximal_gradient_steps_climb_to_the_exact_fit_and_rest_there(spam):
    def step(theta):
        moved = theta + l1_log_likelihood(theta, *spam.train, 0)[1]
        return np.vstack([moved[0], np.sign(moved[1:]) * np.maximum(np.abs(moved[1:]) - LAM, 0)])

    theta, exact = np.zeros((186, 2)), exact_fit(spam)
    for _ in range(4000):
        theta = step(theta)
    reached, top = (l1_log_likelihood(fit, *spam.train, LAM)[0] for fit in (theta, exact))
    assert top - 1e-4 < reached <= top
    assert_allclose(step(exact), exact, atol=1e-8)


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


def test_the_path_runs_from_underfitting_to_overfitting(mail):
    models = logreg_l1_path(*mail.train, np.logspace(-4.5, -0.5, 9))
    train, test = (np.array([np.mean(model.predict(X) != y) for model in models]) for X, y in (mail.train, mail.test))
    assert not models[-1].weights.any() and train.argmin() == 0 and 0 < test.argmin() < len(test) - 1
    assert (test - train)[0] > (test - train)[4] > (test - train)[-2]


@pytest.mark.slow
def test_the_marking_scheme_accepts_tie_breaks_that_it_did_not_measure(spam):
    measured = ex.knn_draws(spam, KS, range(50), afresh=False)
    for afresh in True, False:
        for known, new in zip(measured, ex.knn_draws(spam, KS, range(100, 140), afresh), strict=True):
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

    measured, fresh = [exact_fit(spam), *ex.l1_fits(spam, LAM)], ex.l1_fits(spam, LAM, 1) + ex.l1_fits(spam, LAM, 2)
    known, new = (np.array([results(theta) for theta in fits]) for fits in (measured, fresh))
    margins = np.array([np.ptp(known[:, 0]), 0.005, 0.01, 0.01, 0.005, 0.01, 0.01])
    assert np.all((known.min(axis=0) - margins <= new) & (new <= known.max(axis=0) + margins))
    for sign in 1, -1:
        known, new = (
            pd.DataFrame([theta[1:] @ [sign, -sign] for theta in fits]).rank(axis=1) for fits in (measured, fresh)
        )
        listed = new <= 5
        assert listed.loc[:, known.max() <= 3].all(axis=None) and listed.loc[:, known.min() > 8].sum(axis=1).max() <= 1
