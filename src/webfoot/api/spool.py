"""Pages that a job goes through more than once, and that may be too many to keep in memory."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO

from webfoot.sources import Resource

_IN_MEMORY = 64 << 20


class Spool:
    def __init__(self, pages: Iterable[Resource], file: IO[bytes]) -> None:
        self._file = file
        self._offsets: list[int] = []
        self.names: list[str] = []
        """Each page's URL, else its id."""
        for page in pages:
            self._offsets.append(file.tell())
            self.names.append(page.url or page.id)
            pickle.dump(page, file)

    def __len__(self) -> int:
        return len(self._offsets)

    def __getitem__(self, number: int) -> Resource:
        self._file.seek(self._offsets[number])
        page: Resource = pickle.load(self._file)
        return page

    def __iter__(self) -> Iterator[Resource]:
        return map(self.__getitem__, range(len(self)))


@contextmanager
def spooled(pages: Iterable[Resource]) -> Iterator[Spool]:
    with tempfile.SpooledTemporaryFile(_IN_MEMORY) as file:
        yield Spool(pages, file)
