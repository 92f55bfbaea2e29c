"""The last bits of a matrix product depend on the number of threads, so the methods run on one."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from threadpoolctl import threadpool_limits


@contextmanager
def one_thread() -> Iterator[None]:
    """Decorate each job and evaluation with it, and again each method that is first to import scikit-learn.

    The limit binds only the libraries that are loaded when it is entered. SciPy has a BLAS of its own.
    """
    import_module("scipy.linalg")
    with threadpool_limits(1):
        yield
