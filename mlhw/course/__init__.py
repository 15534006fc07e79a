"""What the files of a course say: sections, questions, marking schemes and the cells that we supplied."""
