"""A progress bar shows only on a slow machine, so it would make outputs differ."""

import os

os.environ["TQDM_DISABLE"] = "1"  # kernels inherit it
