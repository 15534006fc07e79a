"""`mlhw upgrade`: today's edition, with the work that a user did in an earlier one. Only this knows of old formats."""
