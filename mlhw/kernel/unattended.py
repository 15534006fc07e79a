"""Our own runs import this first. Nobody is there to answer Colab's dialogues, and `exit()` must end only its cell."""

import sys
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from unittest.mock import MagicMock

from IPython import get_ipython

sys.modules["google"] = import_module("google") if find_spec("google") else ModuleType("google")
sys.modules["google.colab"] = vars(sys.modules["google"])["colab"] = MagicMock()
get_ipython().ask_exit = lambda: None
