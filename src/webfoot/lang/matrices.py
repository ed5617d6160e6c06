"""Matrix products that stay on one thread, also in a user's program, whose BLAS settings we leave as we find them."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

_MOST_ROWS = 32
_MOST_MULTIPLICATIONS = 1 << 18
"""Above this OpenBLAS wakes its threads, which then spin idle and double the CPU time."""

_lock, _limit = threading.Lock(), ExitStack()
_holders = 0


def product(rows: NDArray[np.float32], weights: NDArray[Any]) -> NDArray[np.float32]:
    """`rows @ weights`, a few rows at a time."""
    step = min(max(_MOST_MULTIPLICATIONS // (weights.size + 1), 1), _MOST_ROWS)
    result = np.empty((len(rows), weights.shape[1]), np.float32)
    even = len(rows) - len(rows) % step
    stacked, out = (part[:even].reshape(-1, step, part.shape[1]) for part in (rows, result))
    np.matmul(stacked, weights, out=out)
    np.matmul(rows[even:], weights, out=result[even:])
    return result


@contextmanager
def one_thread() -> Iterator[None]:
    """Hold BLAS to one thread, for products too wide for `product`. The last block to end lifts the limit."""
    global _holders
    with _lock:
        if not _holders:
            _limit.enter_context(_libraries().limit(limits=1))
        _holders += 1
    try:
        yield
    finally:
        with _lock:
            _holders -= 1
            if not _holders:
                _limit.close()


@cache
def _libraries() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")
