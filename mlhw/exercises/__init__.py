"""The checker, and the edition of the notebooks in which a student does the homework."""
