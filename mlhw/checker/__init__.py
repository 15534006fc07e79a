"""The verdict on one function. It knows nothing of notebooks."""
