"""The tooling around the homework: the `mlhw` command, the exporter, the table reader and the study."""
