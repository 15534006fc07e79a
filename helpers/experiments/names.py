"""What the tables and the figures call each classifier."""

PERCEPTRON = "Perceptron"
LOGREG = "L2 logistic regression"
LOGREG_L1 = "L1 logistic regression"
GNB = "Gaussian naive Bayes"
BERNOULLI_NB = "Bernoulli naive Bayes"
NEIGHBOURS = "k-NN"
BASELINE = "Majority class"
