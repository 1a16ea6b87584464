"""Build, read and annotate game trees as networkx graphs."""
