"""The classifiers: NumPy and SciPy only, with no input, output or plotting."""
