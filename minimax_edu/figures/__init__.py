"""A tree or a run becomes one scene of shapes, which each format then paints."""
