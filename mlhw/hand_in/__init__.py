"""From a student's notebooks to their verdicts and their PDF."""
