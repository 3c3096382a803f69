"""Every Python that a test starts runs this first. `tests/cores.py` puts it on their path."""

import atexit
import gc

# By default, Python spends a fifth of a short life in looking for garbage, and looks once more
# when it ends.
gc.set_threshold(1_000_000, 100, 100)
atexit.register(gc.freeze)
