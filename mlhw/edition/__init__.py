"""From solved notebooks to those that a student fills in."""
