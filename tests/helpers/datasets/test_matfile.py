import numpy as np
import pytest
from scipy.io import savemat

from helpers.datasets.matfile import read_mat


def test_returns_only_the_variables_squeezed(tmp_path):
    savemat(tmp_path / "a.mat", {"X": np.eye(2), "y": np.array([[1], [2]])})
    variables = read_mat(tmp_path / "a.mat")
    assert {name: value.tolist() for name, value in variables.items()} == {"X": [[1, 0], [0, 1]], "y": [1, 2]}


def test_version_7_3_says_how_to_save(tmp_path):
    (tmp_path / "a.mat").write_bytes(b"MATLAB 7.3 MAT-file".ljust(124) + b"\x00\x02IM" + bytes(400))
    with pytest.raises(ValueError, match=r"v7\.3.*'-v7'"):
        read_mat(tmp_path / "a.mat")


@pytest.mark.parametrize("compress", [False, True])
@pytest.mark.parametrize("length", [0, 10, 127, 132, 150, -20])
def test_truncated_file_is_refused(tmp_path, compress, length):
    path = tmp_path / "a.mat"
    savemat(path, {"X": np.arange(100.0)}, do_compression=compress)
    path.write_bytes(path.read_bytes()[:length])
    with pytest.raises(ValueError, match="cut short"):
        read_mat(path)


def test_web_page_is_refused(tmp_path):
    (tmp_path / "a.mat").write_bytes(b"<html>Not found</html>" * 20)
    with pytest.raises(ValueError, match="not a MATLAB file"):
        read_mat(tmp_path / "a.mat")
