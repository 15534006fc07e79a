import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy.io import savemat
from scipy.sparse import csc_matrix

from mlhw.tables import load_table, read_table


@pytest.fixture
def mat(tmp_path):
    def write(**variables):
        savemat(tmp_path / "t.mat", variables)
        return tmp_path / "t.mat"

    return write


@pytest.mark.parametrize("shape", [(3, 2), (3, 3), (3, 1), (1, 3), (1, 1)])
def test_layouts_keep_their_orientation(mat, shape):
    X, y = np.arange(np.prod(shape)).reshape(shape) + 0.5, np.arange(shape[0])
    rows = load_table(mat(data_train=X, labels_train=y, data_valid=-X, labels_valid=y), None)
    columns = load_table(mat(trainData=X.T, trainLabels=y, testData=-X.T, testLabels=y), "trainlabels")
    raw = load_table(mat(rawData=csc_matrix(X.T), rawLabels=y), None)
    for table in rows, columns, raw:
        assert_array_equal(table.features, X)
        assert_array_equal(table.labels, y)
    assert_array_equal(rows.test_features, -X)
    assert_array_equal(columns.test_features, -X)
    assert raw.test_features is None


def test_names_text_labels_and_gaps(mat):
    names, labels = np.array(["free", "money"], object), np.array(["ham", "", "spam"], object)
    path = mat(data_train=[[1, np.nan], [2, 3], [4, 5]], labels_train=labels, feature_names=names)
    X, y = read_table(path, None)
    assert (list(X), y.tolist()) == (["free", "money"], ["ham", "spam"])
    assert_array_equal(X, [[1, np.nan], [4, 5]])


def test_refusals(mat):
    with pytest.raises(ValueError, match="The variables are 'X'"):
        load_table(mat(X=[1]), None)
    with pytest.raises(ValueError, match="labels variables are 'rawLabels'"):
        load_table(mat(rawData=[[1]], rawLabels=[1]), "y")
    with pytest.raises(ValueError, match="has 3 labels"):
        load_table(mat(rawData=np.eye(2), rawLabels=[1, 2, 3]), None)


@pytest.mark.parametrize(
    ("name", "shape"),
    [("a1spam.mat", (1000, 185)), ("processedCardio.mat", (1276, 22)), ("Cardiotocography.mat", (2126, 23))],
)
def test_course_files(course_file, name, shape):
    assert read_table(course_file(name), None)[0].shape == shape
