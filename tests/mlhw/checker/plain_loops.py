"""The programming tasks as a beginner writes them: loops over single numbers, and lists."""

import math


def linear_predict(W, X):
    answers = []
    for x in X:
        scores = [sum(W[j][c] * x[j] for j in range(len(x))) for c in range(len(W[0]))]
        answers.append(scores.index(max(scores)))
    return answers


def perceptron_update(W, x, label):
    guess = linear_predict(W, [x])[0]
    if guess != label:
        for j in range(len(x)):
            W[j][label] += x[j]
            W[j][guess] -= x[j]
    return W


def logreg_nll(W, X, y, lam):
    d, classes = W.shape
    value = lam / 2 * sum(w * w for row in W for w in row)
    gradient = [[lam * w for w in row] for row in W]
    for x, label in zip(X, y, strict=True):
        scores = [sum(W[j, c] * x[j] for j in range(d)) for c in range(classes)]
        top = max(scores)
        total = top + math.log(sum(math.exp(score - top) for score in scores))
        value += total - scores[label]
        for c in range(classes):
            error = math.exp(scores[c] - total) - (c == label)
            for j in range(d):
                gradient[j][c] += error * x[j]
    return value, gradient


def gnb_estimate(X, y, alpha):
    classes = max(y) + 1
    prior, means = [], []
    for c in range(classes):
        rows = [x for x, label in zip(X, y, strict=True) if label == c]
        prior.append((len(rows) + alpha) / (len(X) + alpha * classes))
        means.append([sum(row[j] for row in rows) / len(rows) for j in range(X.shape[1])])
    return prior, means


def gnb_predict(prior, means, sigma, X):
    answers = []
    for x in X:
        scores = []
        for c in range(len(prior)):
            distance = sum((x[j] - means[c, j]) ** 2 for j in range(len(x)))
            scores.append(math.log(prior[c]) - distance / (2 * sigma**2))
        answers.append(scores.index(max(scores)))
    return answers


def knn_classify(X, y, queries, k, rng):
    answers = []
    for query in queries:
        rows = []
        for x, label in zip(X, y, strict=True):
            rows.append((sum(1 for j in range(len(x)) if x[j] != query[j]), rng.random(), label))
        votes = [label for _, _, label in sorted(rows)[:k]]
        answers.append(max(set(votes), key=lambda c: (votes.count(c), list(y).count(c))))
    return answers


def bernoulli_estimate(X, y):
    classes, d = max(y) + 1, X.shape[1]
    prior, eta = [], []
    for c in range(classes):
        rows = [x for x, label in zip(X, y, strict=True) if label == c] + [[0] * d, [1] * d]
        prior.append(len(rows) / (len(X) + 2 * classes))
        eta.append([sum(row[j] for row in rows) / len(rows) for j in range(d)])
    return prior, eta


def bernoulli_log_posterior(prior, eta, X):
    answers = []
    for x in X:
        joint = []
        for c in range(len(prior)):
            chances = [eta[c, j] if x[j] else 1 - eta[c, j] for j in range(len(x))]
            joint.append(math.log(prior[c]) + sum(map(math.log, chances)))
        top = max(joint)
        total = top + math.log(sum(math.exp(value - top) for value in joint))
        answers.append([value - total for value in joint])
    return answers


def l1_log_likelihood(theta, X, y, lam):
    size, classes = theta.shape
    value, gradient = 0, [[0.0] * classes for _ in range(size)]
    for features, label in zip(X, y, strict=True):
        x = [1, *features]
        scores = [sum(theta[j, c] * x[j] for j in range(size)) for c in range(classes)]
        top = max(scores)
        total = top + math.log(sum(math.exp(score - top) for score in scores))
        value += (scores[label] - total) / len(X)
        for c in range(classes):
            error = ((c == label) - math.exp(scores[c] - total)) / len(X)
            for j in range(size):
                gradient[j][c] += error * x[j]
    for j in range(1, size):
        for c in range(classes):
            value -= lam * abs(theta[j, c])
            gradient[j][c] -= lam if theta[j, c] >= 0 else -lam
    return value, gradient


def bayes_error_uniform(l0, u0, l1, u1):
    return (u0 - l1) * min(1 / (u0 - l0), 1 / (u1 - l1)) / 2


def bayes_error_gaussian(mu0, sigma0, mu1, sigma1):
    def density(x, mu, sigma):
        return math.exp(-(((x - mu) / sigma) ** 2) / 2) / (sigma * math.sqrt(2 * math.pi))

    low = min(mu0 - 8 * sigma0, mu1 - 8 * sigma1)
    step = (max(mu0 + 8 * sigma0, mu1 + 8 * sigma1) - low) / 5000
    points = [low + i * step for i in range(5000)]
    return sum(min(density(x, mu0, sigma0), density(x, mu1, sigma1)) for x in points) * step / 2


def separable_data(points, rng):
    while True:
        W = [[rng.uniform(-1, 1) for _ in range(4)] for _ in range(2)]
        X = [[rng.uniform(-1, 1), rng.uniform(-1, 1)] for _ in range(2 * points)]
        y = list(linear_predict(W, X))
        if all(10 * half.count(c) >= points for half in (y[:points], y[points:]) for c in range(4)):
            return X, y, W


def noisy_labels(y, share, rng):
    new, changed = list(y), 0
    while changed < round(share * len(y)):
        row, label = rng.integers(len(y)), rng.integers(max(y) + 1)
        if new[row] == y[row] and label != y[row]:
            new[row], changed = label, changed + 1
    return new


def perceptron_curves(X, y, X_test, y_test, epochs, every):
    W, train, test = [[0.0] * (max(y) + 1) for _ in X[0]], [], []
    for seen in range(1, epochs * len(X) + 1):
        W = perceptron_update(W, X[(seen - 1) % len(X)], y[(seen - 1) % len(X)])
        if seen % every == 0:
            for curve, rows, labels in (train, X, y), (test, X_test, y_test):
                curve.append(sum(a == b for a, b in zip(linear_predict(W, rows), labels, strict=True)) / len(rows))
    return train, test


def logreg_accuracies(X, y, X_test, y_test, lams):
    from helpers import logreg_train

    train, test = [], []
    for lam in lams:
        W = logreg_train(X, y, lam).weights
        for results, rows, labels in (train, X, y), (test, X_test, y_test):
            results.append(sum(a == b for a, b in zip(linear_predict(W, rows), labels, strict=True)) / len(rows))
    return train, test


def gnb_accuracies(X, y, X_test, y_test, alphas, sigmas):
    import numpy as np

    def accuracy(alpha, sigma, rows, labels):
        prior, means = gnb_estimate(X, y, alpha)
        guesses = gnb_predict(prior, np.array(means), sigma, rows)
        return sum(a == b for a, b in zip(guesses, labels, strict=True)) / len(rows)

    train = [[accuracy(alpha, sigma, X, y) for sigma in sigmas] for alpha in alphas]
    return train, [[accuracy(alpha, sigma, X_test, y_test) for sigma in sigmas] for alpha in alphas]


def knn_leave_one_out(X, y, ks, rng):
    errors = []
    for k in ks:
        mistakes = 0
        for row in range(len(X)):
            others = [i for i in range(len(X)) if i != row]
            mistakes += knn_classify(X[others], y[others], X[[row]], k, rng)[0] != y[row]
        errors.append(mistakes / len(X))
    return errors


def extremes(values, count):
    indices = range(len(values))
    return sorted(indices, key=lambda i: -values[i])[:count], sorted(indices, key=lambda i: values[i])[:count]


def score_posteriors(log_posterior, y):
    mistakes, own = 0, [[] for _ in log_posterior[0]]
    for row, label in zip(log_posterior, y, strict=True):
        mistakes += list(row).index(max(row)) != label
        own[label].append(row[label])
    return mistakes / len(y), [sum(entries) / len(entries) for entries in own]


def maximise(objective, theta):
    step = 0.1
    value, gradient = objective(theta)
    while step > 1e-8:
        trial = theta.copy()
        for i in range(len(theta)):
            for c in range(len(theta[0])):
                trial[i][c] += step * gradient[i][c]
        new_value, new_gradient = objective(trial)
        if new_value > value:
            theta, value, gradient, step = trial, new_value, new_gradient, 1.1 * step
        elif new_value < value:
            step = 0.5 * step
    return theta
