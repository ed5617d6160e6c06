"""Work on a stream of resources, in batches."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from webfoot.lang.batching import batches
from webfoot.parallel import map_in_order
from webfoot.sources import Resource

T = TypeVar("T")


def map_batches(
    function: Callable[[list[Resource]], Iterable[T]],
    resources: Iterable[Resource],
    workers: int = 1,
    batch_bytes: int = 1 << 20,
) -> Iterator[T]:
    """Yield, in order, all that `function` gives for each batch of resources. `map_in_order` says how."""
    return map_in_order(function, batches(resources, lambda one: len(one.content) + 200, batch_bytes), workers)
