"""Read a MATLAB file."""

from pathlib import Path
from typing import Any

from scipy.io import loadmat


def read_mat(path: Path) -> dict[str, Any]:
    """Return the variables of a .mat file by name.

    Axes of length one are squeezed out: labels come back flat, and so does a one-feature matrix.
    """
    with path.open("rb") as file:
        try:
            variables = loadmat(file, simplify_cells=True)
        except NotImplementedError as error:
            raise ValueError(
                f"{path.name} is a MATLAB v7.3 file, which cannot be read here. "
                "Save it again in MATLAB with save(filename, '-v7')."
            ) from error
        except Exception as error:  # SciPy reports damage with half a dozen unrelated types.
            raise ValueError(
                f"{path.name} is cut short, damaged or not a MATLAB file ({error}). "
                "Download it again, or save it again with save(filename, '-v7')."
            ) from error
    return {name: value for name, value in variables.items() if not name.startswith("__")}
