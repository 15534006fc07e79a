"""What only the notebooks and programs of earlier releases use. `helpers.forwarded` keeps their imports working."""
