"""Accelerations. Each is tested against the plain definition in `models`, and none is needed to follow it."""
