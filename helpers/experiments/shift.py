"""Is a change in the mix of classes all that separates the test rows from the training rows?"""

import numpy as np
import pandas as pd

from ..datasets.split import Split
from ..models.base import Classifier, ProbabilisticClassifier


def recalls(model: Classifier, split: Split) -> pd.DataFrame:
    """The share of each class's rows that the model recognises, in each part. NaN where a part has none."""
    parts = {"Train": split.train, "Test": split.test}
    shares = {part: pd.Series(model.predict(X) == y).groupby(y).mean() for part, (X, y) in parts.items()}
    return pd.DataFrame(shares).rename(index=split.class_name).rename_axis("Class")


def accuracy_with_test_priors(model: ProbabilisticClassifier, split: Split) -> float:
    """Test accuracy after each p(c | x) is multiplied by class c's test share over its training share."""
    train, test = (np.mean(y[:, None] == model.classes, axis=0) for y in (split.y_train, split.y_test))
    corrected = np.exp(model.predict_log_proba(split.X_test)) * test / train
    return float(np.mean(model.classes[corrected.argmax(axis=1)] == split.y_test))
