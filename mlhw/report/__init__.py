"""The report and its editions, from a project's notebooks."""
