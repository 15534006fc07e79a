"""What chapter 7 works by hand, finds at its default settings, and gives as a reason."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from helpers import (
    bernoulli_nb_train,
    knn_loo_predict,
    knn_predict,
    l1_log_likelihood,
    load_spamassassin,
    logreg_l1_adaptive,
    logreg_l1_path,
    logreg_l1_train,
)
from helpers import experiments as ex
from helpers.experiments import mail as inbox
from helpers.models.logreg_l1 import l1_violation
from helpers.statistics import mcnemar, sign_test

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


def flagged_and_missed(result):
    return tuple(inbox.mistakes({"": result}).iloc[0, 1:])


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
    for mail, junk, genuine in (spam, "viagra", "thesis"), (public, "mortgage", "rpm"):
        assert list(inbox.word_counts(mail, [junk, genuine]).idxmax()) == [1, 0]


@pytest.mark.slow
def test_one_neighbour_is_best_by_default_and_on_average(spam):
    assert list(ex.sweep_knn(spam, KS).idxmin()) == [1, 1]
    assert list(ex.expected_knn(spam, KS)[["loo", "test"]].idxmin()) == [1, 1]


def test_the_default_errors_and_their_order(spam):
    neighbours, bayes = inbox.knn_on_test(spam, [1], 0), naive_bayes(spam)
    logistic = ex.evaluate("", logreg_l1_train(*spam.train, LAM), *spam.test)
    assert (logistic.error.count, bayes.error.count) == (213, 251)
    assert logistic.against(bayes).first_wins and bayes.against(neighbours[1]).first_wins


def test_the_default_word_lists(spam):
    eta = bernoulli_nb_train(*spam.train).eta
    difference = logreg_l1_train(*spam.train, LAM).weights @ [1, -1]
    lists = [
        list(side.index)
        for values in (np.log(eta[0] / eta[1]), difference)
        for side in ex.extreme_features(values, spam.feature_names)
    ]
    assert lists == [
        ["statistical", "graduate", "faculty", "sam", "professor"],
        ["unsubscribe", "2_parts", "customers", "sales", "investment"],
        ["climbing", "sam", "cheers", "eugene", "graduate"],
        ["unsubscribe", "watch", "priority", "alternative", "prices"],
    ]


def test_many_neighbours_favour_the_shorter_class_until_lengths_are_scaled(mail):
    shorter = np.argmin([mail.X_train[mail.y_train == k].sum(axis=1).mean() for k in (0, 1)])
    plain, scaled = (inbox.knn_on_test(split, [1, 29], 0) for split in (mail, inbox.unit_length(mail)))

    def lean(result):
        return np.mean(result.predicted[~result.hits] == shorter)

    assert lean(plain[29]) > max(0.9, lean(plain[1]), lean(scaled[29]))
    assert plain[1].against(plain[29]).first_wins and scaled[29].against(plain[29]).first_wins
    lengths, longer = mail.X_test.sum(axis=1), mail.y_test != shorter
    assert lengths[longer & ~plain[29].hits].mean() < lengths[longer & plain[29].hits].mean()


def test_absent_words_point_both_ways_and_tip_terse_hams(spam):
    result = naive_bayes(spam)
    prior, eta = result.model.prior, result.model.eta
    assert (np.sum(eta[1] < eta[0]), np.sum(eta[1] > eta[0])) == (116, 69)
    present_only = replace(result, predicted=(np.log(prior) + spam.X_test @ np.log(eta).T).argmax(axis=1))
    assert flagged_and_missed(result) == (235, 16) and flagged_and_missed(present_only) == (35, 187)
    lengths, hams = spam.X_test.sum(axis=1), spam.y_test == 0
    assert lengths[hams & ~result.hits].mean() < lengths[hams & result.hits].mean() / 2


def test_confident_mistakes_make_the_log_loss_and_vanish_on_independent_features(mail):
    bayes = bernoulli_nb_train(*mail.train)
    real = ex.log_likelihoods(bayes, *mail.test)
    shuffled = ex.log_likelihoods(bayes, inbox.shuffle_within_classes(*mail.test, seed=0), mail.y_test)
    blunders = real < np.log(0.01)
    assert real[blunders].sum() / real.sum() > 0.5 and np.sum(shuffled < np.log(0.01)) < blunders.sum() / 20
    assert np.sum(shuffled < np.log(0.5)) < np.sum(real < np.log(0.5)) / 2
    top = ex.calibration(bayes, *mail.test).iloc[-1]
    assert top.stated > top.observed + 0.05


def test_the_l1_fit_is_the_optimum_and_its_differences_are_unique(mail):
    logistic = logreg_l1_train(*mail.train, LAM)
    used = np.column_stack([np.ones(len(mail.y_train)), mail.X_train[:, logistic.weights[:, 0] != 0]])
    assert l1_violation(logistic, *mail.train, LAM) < 1e-8 and np.linalg.matrix_rank(used) == used.shape[1]


@pytest.mark.slow
def test_the_adaptive_procedure_is_stopped_by_weights_that_hop_across_zero(mail):
    adaptive = logreg_l1_adaptive(*mail.train, LAM)
    assert adaptive.history[-1] > logreg_l1_train(*mail.train, LAM).history[-1] + 1e-3 and adaptive.weights.all()
    theta = np.vstack([adaptive.intercept, adaptive.weights])
    value, gradient = l1_log_likelihood(theta, *mail.train, LAM)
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
def test_naive_bayes_is_ahead_on_25_mails_of_any_l1_penalty_but_not_of_l2(mail):
    def errors(family):
        return ex.over_seeds(lambda seed: ex.learning_curve([family], mail, [25], seed), range(20)).error

    bayes = errors(ex.bernoulli_nb_family())
    for lam in 1e-5, 1e-4, 1e-3, 1e-2, 1e-1:
        assert sign_test(-bayes, -errors(ex.logreg_l1_family([lam]))).first_wins
    assert errors(ex.logreg_family([1], intercept=True)).mean() < bayes.mean()
    assert ex.evaluate("", logreg_l1_train(*mail.train, LAM), *mail.test).against(naive_bayes(mail)).first_wins


def test_copies_do_not_explain_why_knn_keeps_up_on_the_public_corpus(public):
    seen = set(map(bytes, public.X_train))
    new = np.array([bytes(row) not in seen for row in public.X_test])
    neighbours, bayes = inbox.knn_on_test(public, KS, 0)[1], naive_bayes(public)
    assert np.sum(~new) == 230
    assert not bayes.against(neighbours).first_wins and not mcnemar(bayes.hits[new], neighbours.hits[new]).first_wins
