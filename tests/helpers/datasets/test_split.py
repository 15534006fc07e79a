import numpy as np

from helpers.datasets.split import Split

SPLIT = Split(
    *(np.array([[-2.0], [0], [2], [2]]), np.array([0, 0, 0, 1])),
    *(np.array([[0.0], [0.4], [0.8], [3]]), np.array([0, 1, 1, 1])),
    *(("x",), "", ""),
)
