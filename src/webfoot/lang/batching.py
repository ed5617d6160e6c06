"""Cutting a stream into batches of about one size."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

BATCH = 1 << 20  # Characters, for the analyser. Larger batches are no faster.


def batches(items: Iterable[T], size: Callable[[T], int], limit: int = BATCH) -> Iterator[list[T]]:
    """Group items, in order, into lists in which their `size` adds up to about `limit`."""
    batch: list[T] = []
    total = 0
    for item in items:
        batch.append(item)
        total += size(item) + 1
        if total >= limit:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
