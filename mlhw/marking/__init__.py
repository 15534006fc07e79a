"""From a class's uploads to marks."""
