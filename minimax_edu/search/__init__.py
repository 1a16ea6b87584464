"""The textbook: one algorithm a file, with nothing in it but the algorithm."""
