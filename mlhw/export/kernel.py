"""The script that execute.py starts as a kernel: ipykernel's own, made quicker to start and to stop."""

import sys

if __name__ == "__main__":
    if not sys.flags.safe_path:
        del sys.path[0]  # this folder, whose files would hide packages such as `markdown`

    import atexit
    import gc

    # Importing SciPy and pandas makes many objects and little garbage.
    gc.set_threshold(20_000)
    # At exit these run in reverse. One search closes the notebook's files, and Python is spared its further ones.
    atexit.register(gc.freeze)
    atexit.register(gc.collect)

    sys.modules["debugpy"] = None  # type: ignore[assignment]  # nobody can debug this run, and it is slow to load

    from ipykernel.kernelapp import IPKernelApp

    IPKernelApp.launch_instance()
    # The thread that took the request to stop still flushes output. If Python exits first, the two can deadlock.
    IPKernelApp.instance().control_thread.join(timeout=1)
