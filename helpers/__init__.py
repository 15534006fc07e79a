"""Classifiers, data and experiments for the notebooks."""
