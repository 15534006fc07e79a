"""Every task as a typical student writes it: a loop over rows, with NumPy inside.

Each function needs only `np` and the other tasks, so that it can be pasted into an exercise notebook.
"""

import numpy as np


def linear_predict(W, X):
    return np.array([np.argmax(x @ W) for x in X])


def separable_data(points, rng):
    while True:
        W, X = rng.normal(size=(2, 4)), rng.uniform(-2, 2, size=(2 * points, 2))
        y = linear_predict(W, X)
        if all(np.sum(half == c) >= points / 10 for half in (y[:points], y[points:]) for c in range(4)):
            return X, y, W


def noisy_labels(y, share, rng):
    noisy = y.copy()
    for row in rng.permutation(len(y))[: round(share * len(y))]:
        noisy[row] = rng.choice([c for c in range(y.max() + 1) if c != y[row]])
    return noisy


def perceptron_update(W, x, label):
    guess = np.argmax(x @ W)
    if guess != label:
        W[:, label] += x
        W[:, guess] -= x
    return W


def perceptron_curves(X, y, X_test, y_test, epochs, every):
    W, seen, train, test = np.zeros((X.shape[1], y.max() + 1)), 0, [], []
    for _ in range(epochs):
        for x, label in zip(X, y, strict=True):
            W = perceptron_update(W, x, label)
            seen += 1
            if seen % every == 0:
                train.append(np.mean(linear_predict(W, X) == y))
                test.append(np.mean(linear_predict(W, X_test) == y_test))
    return np.array(train), np.array(test)


def logreg_nll(W, X, y, lam):
    value, gradient = lam / 2 * np.sum(W**2), lam * W
    for x, label in zip(X, y, strict=True):
        scores = x @ W
        log_p = scores - np.logaddexp.reduce(scores)
        errors = np.exp(log_p)
        errors[label] -= 1
        value -= log_p[label]
        gradient = gradient + np.outer(x, errors)
    return value, gradient


def logreg_accuracies(X, y, X_test, y_test, lams):
    from helpers import logreg_train

    train, test = [], []
    for lam in lams:
        W = logreg_train(X, y, lam, objective=logreg_nll).weights
        train.append(np.mean(linear_predict(W, X) == y))
        test.append(np.mean(linear_predict(W, X_test) == y_test))
    return np.array(train), np.array(test)


def gnb_estimate(X, y, alpha):
    counts, sums = np.zeros(y.max() + 1), np.zeros((y.max() + 1, X.shape[1]))
    for x, label in zip(X, y, strict=True):
        counts[label] += 1
        sums[label] += x
    return (counts + alpha) / np.sum(counts + alpha), sums / counts[:, None]


def gnb_predict(prior, means, sigma, X):
    return np.array([np.argmax(np.log(prior) - np.sum((x - means) ** 2, axis=1) / (2 * sigma**2)) for x in X])


def gnb_accuracies(X, y, X_test, y_test, alphas, sigmas):
    train, test = np.zeros((len(alphas), len(sigmas))), np.zeros((len(alphas), len(sigmas)))
    for i, alpha in enumerate(alphas):
        prior, means = gnb_estimate(X, y, alpha)
        for j, sigma in enumerate(sigmas):
            train[i, j] = np.mean(gnb_predict(prior, means, sigma, X) == y)
            test[i, j] = np.mean(gnb_predict(prior, means, sigma, X_test) == y_test)
    return train, test


def knn_classify(X, y, queries, k, rng):
    sizes, answers = np.bincount(y), []
    for query in queries:
        distances = np.sum(query != X, axis=1)
        nearest = np.argsort(distances + rng.random(len(X)) / 2)[:k]
        votes = np.bincount(y[nearest], minlength=len(sizes))
        answers.append(np.argmax((votes == votes.max()) * sizes))
    return np.array(answers)


def knn_leave_one_out(X, y, ks, rng):
    mistakes = np.zeros(len(ks))
    for row in range(len(X)):
        others, labels = np.delete(X, row, axis=0), np.delete(y, row)
        for position, k in enumerate(ks):
            mistakes[position] += knn_classify(others, labels, X[row : row + 1], k, rng)[0] != y[row]
    return mistakes / len(X)


def bernoulli_estimate(X, y):
    counts, on = np.full(y.max() + 1, 2.0), np.ones((y.max() + 1, X.shape[1]))
    for x, label in zip(X, y, strict=True):
        counts[label] += 1
        on[label] += x
    return counts / counts.sum(), on / counts[:, None]


def extremes(values, count):
    order = np.argsort(values)
    return order[::-1][:count], order[:count]


def bernoulli_log_posterior(prior, eta, X):
    answers = []
    for x in X:
        joint = np.log(prior) + np.log(eta) @ x + np.log(1 - eta) @ (1 - x)
        answers.append(joint - np.logaddexp.reduce(joint))
    return np.array(answers)


def score_posteriors(log_posterior, y):
    mistakes, totals = 0, np.zeros(log_posterior.shape[1])
    for row, label in zip(log_posterior, y, strict=True):
        mistakes += np.argmax(row) != label
        totals[label] += row[label]
    return mistakes / len(y), totals / np.bincount(y)


def l1_log_likelihood(theta, X, y, lam):
    value, gradient = 0.0, np.zeros(theta.shape)
    for x, label in zip(np.c_[np.ones(len(X)), X], y, strict=True):
        scores = x @ theta
        log_p = scores - np.logaddexp.reduce(scores)
        errors = -np.exp(log_p)
        errors[label] += 1
        value += log_p[label]
        gradient += np.outer(x, errors)
    gradient /= len(X)
    gradient[1:] -= lam * np.sign(theta[1:])
    return value / len(X) - lam * np.sum(np.abs(theta[1:])), gradient


def maximise(objective, theta):
    step = 1.0
    value, gradient = objective(theta)
    while step > 1e-6:
        trial = theta + step * gradient
        new_value, new_gradient = objective(trial)
        if new_value > value:
            theta, value, gradient, step = trial, new_value, new_gradient, 1.1 * step
        else:
            step = 0.5 * step
    return theta


def perceptron_loss(w, x, y):
    return max(0.0, -y * (w @ x))


def perceptron_objective(w, X, y):
    return sum(perceptron_loss(w, x, label) for x, label in zip(X, y, strict=True))


def perceptron_minimiser(X, y):
    return np.zeros(X.shape[1])


def bayes_rule_uniform(x, l0, u0, l1, u1):
    return int((l1 <= x <= u1) / (u1 - l1) > (l0 <= x <= u0) / (u0 - l0))


def bayes_error_uniform(l0, u0, l1, u1):
    return (u0 - l1) / (2 * max(u0 - l0, u1 - l1))


def chance_of_no_error(error, N):
    return (1 - error) ** N


def gaussian_thresholds(mu0, sigma0, mu1, sigma1):
    if sigma0 == sigma1:
        return [] if mu0 == mu1 else [(mu0 + mu1) / 2]
    a = 1 / sigma0**2 - 1 / sigma1**2
    b = -2 * (mu0 / sigma0**2 - mu1 / sigma1**2)
    c = mu0**2 / sigma0**2 - mu1**2 / sigma1**2 + 2 * np.log(sigma0 / sigma1)
    root = np.sqrt(b**2 - 4 * a * c)
    return sorted([(-b - root) / (2 * a), (-b + root) / (2 * a)])


def bayes_error_gaussian(mu0, sigma0, mu1, sigma1):
    from scipy.special import ndtr

    edges = np.array([-np.inf, *gaussian_thresholds(mu0, sigma0, mu1, sigma1), np.inf])
    return np.minimum(np.diff(ndtr((edges - mu0) / sigma0)), np.diff(ndtr((edges - mu1) / sigma1))).sum() / 2


def gnb_log_likelihood(prior, means, variances, X, y):
    total = 0.0
    for x, k in zip(X, y, strict=True):
        total += np.log(prior[k]) - np.sum(np.log(2 * np.pi * variances[k]) + (x - means[k]) ** 2 / variances[k]) / 2
    return total


def gnb_derivatives(means, variances, X, y):
    by_mean, by_log_variance = np.zeros(means.shape), np.zeros(means.shape)
    for x, k in zip(X, y, strict=True):
        by_mean[k] += (x - means[k]) / variances[k]
        by_log_variance[k] += ((x - means[k]) ** 2 / variances[k] - 1) / 2
    return by_mean, by_log_variance


def gnb_mle(X, y):
    groups = [X[y == k] for k in range(y.max() + 1)]
    means, variances = [rows.mean(axis=0) for rows in groups], [rows.var(axis=0) for rows in groups]
    return np.bincount(y) / len(y), np.array(means), np.array(variances)
