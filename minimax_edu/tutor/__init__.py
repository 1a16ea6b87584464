"""Set exercises, mark answers and diagnose functions. No widgets."""
