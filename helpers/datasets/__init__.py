"""Where examples come from: generators, the courses' files, embedded data sets and users' tables."""
