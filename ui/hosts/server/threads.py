"""Fits are small, and many visitors may fit at once: one thread each is faster."""

import os


def one_thread_each() -> None:
    """The numerical libraries read these when they are first imported, so call it before that."""
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
