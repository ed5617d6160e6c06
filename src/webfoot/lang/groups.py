"""Group-by over NumPy arrays. A group is a number from 0, and every number up to the last is in use."""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from webfoot.lang.analysis import Flags, Ints, bounds_of

Floats = NDArray[np.floating]


def numbered(keys: NDArray[Any]) -> Ints:
    """The group of each key, in order of appearance.

    >>> numbered(np.array([7, 3, 7])).tolist()
    [0, 1, 0]
    """
    return np.asarray(pa.array(keys).dictionary_encode().indices, np.intp)


def distinct(values: NDArray[Any]) -> NDArray[Any]:
    """The sorted distinct values. Asked for counts, `np.unique` sorts, which is ten times as fast as its hashing."""
    return np.unique(values, return_counts=True)[0]


def totals(group: Ints, values: NDArray[Any]) -> Ints:
    return np.bincount(group, values).astype(np.int64)


def best(group: Ints, *criteria: NDArray[Any]) -> Ints:
    """The first index in each group with the greatest first criterion, then the greatest second, and so on.

    >>> best(np.array([0, 1, 0, 0]), np.array([2, 1, 5, 5])).tolist()
    [2, 1]
    """
    first = np.full(group.max(initial=-1) + 1, len(group))
    left = np.arange(len(group))
    for criterion in criteria:
        values = criterion.take(left)
        most = np.full(len(first), values.min(initial=0), values.dtype)
        np.maximum.at(most, group, values)
        kept = np.flatnonzero(values == most.take(group))
        left, group = left.take(kept), group.take(kept)
        if len(left) == len(first):
            break
    np.minimum.at(first, group, left)
    return first


def tally(group: Ints, values: NDArray[np.uint32]) -> tuple[Ints, Ints]:
    """For each distinct pair of a group and a value: the group, and how often the pair occurs."""
    pairs, counts = np.unique(group.astype(np.uint64) << np.uint64(32) | values, return_counts=True)
    return (pairs >> np.uint64(32)).astype(np.int64), counts


def counts_before(flags: Flags) -> Ints:
    """How many flags are set before each index, and then in all."""
    return bounds_of(flags.view(np.uint8))


def counts_within(flags: Flags, bounds: Ints) -> Ints:
    """How many flags are set between each bound and the next."""
    return np.diff(counts_before(flags)[bounds])


def in_order(group: NDArray[Any]) -> Ints:
    """The indexes that sort numbers below 2**32, keeping equals in order.

    NumPy sorts numbers of 16 bits by counting, several times as fast as others. So this takes one half after the other.
    """
    order = np.argsort(group.astype(np.uint16), kind="stable")
    high = group >> 16
    top = high.max(initial=0)
    return order.take(np.argsort(high.astype(np.min_scalar_type(top)).take(order), kind="stable")) if top else order


def as_lists(items: Any, sizes: Ints) -> pa.ListArray:
    """Consecutive runs of `items` as an Arrow column."""
    return pa.ListArray.from_arrays(bounds_of(sizes).astype(np.int32), items)


def as_bytes(items: NDArray[Any], sizes: Ints) -> pa.Array:
    """Consecutive runs of `items` as a binary column, which Parquet writes several times as fast as lists."""
    offsets = (bounds_of(sizes) * items.itemsize).astype(np.int32)
    return pa.Array.from_buffers(pa.binary(), len(sizes), [None, pa.py_buffer(offsets), pa.py_buffer(items)])


def from_bytes(column: pa.ChunkedArray, dtype: np.dtype[Any]) -> tuple[NDArray[Any], Ints]:
    """The items of a column made by `as_bytes`, end to end, and the size of each run."""
    array = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    _, offsets, data = array.buffers()
    bounds = np.frombuffer(offsets, np.int32, len(array) + 1, 4 * array.offset) // dtype.itemsize
    return np.frombuffer(data, dtype, bounds[-1])[bounds[0] :], np.diff(bounds)
