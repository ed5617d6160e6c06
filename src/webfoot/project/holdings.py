"""The pages that a project holds of each source file, against which a new reading of that file is compared."""

import re
import zlib
from collections import defaultdict, deque
from collections.abc import Container, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from webfoot.errors import WebfootError
from webfoot.project.folder import Folder
from webfoot.project.manifest import Manifest
from webfoot.project.stages import pages
from webfoot.sources import Resource, Skips, SourceFile, read_file
from webfoot.tables import read_table

_LEAST_SIMILARITY = 0.5


class StoredPage(NamedTuple):
    doc: int
    id: str
    digest: str
    content: str
    """A digest that leaves out the id."""


class Holdings:
    """A project's pages by their origin, which is "" for those that came from no file."""

    def __init__(self, project: Folder, manifest: Manifest) -> None:
        self._project, self._manifest = project, manifest
        self._shards = pages.shards(project, empty_ok=True)
        self.pages: dict[str, list[StoredPage]] = {}
        self.excluded: dict[str, list[StoredPage]] = {}
        """Those that the user removed by name."""
        excluded = set(manifest.excluded)
        for shard, listing in zip(self._shards, pages.listings(project, self._shards), strict=True):
            columns = read_table(listing, ["origin", *StoredPage._fields]).to_pydict().values()
            for origin, doc, *rest in zip(*columns, strict=True):
                if doc in excluded or doc not in shard.retired:
                    group = self.excluded if doc in excluded else self.pages
                    group.setdefault(origin or "", []).append(StoredPage(doc, *rest))

    def drop_damaged(self, origins: Container[str]) -> None:
        """Retire the pages of these origins that a damaged WARC file no longer gives, so that they are stored anew."""
        docs = {page.doc for origin, own in self.pages.items() if origin in origins for page in own}
        lost: set[int] = set()
        numbers = {doc // pages.PER_SHARD for doc in docs}
        for shard in (shard for shard in self._shards if shard.number in numbers):
            if self._manifest.checksums.get(shard.warc.name) != checksum(shard.warc):
                readable = {doc for doc, _ in pages.Shard(shard.number, shard.warc).resources()}
                lost |= {doc for doc in docs - readable if doc // pages.PER_SHARD == shard.number}
        if lost:
            self._manifest.removed += sorted(lost)
            self.pages = {origin: [one for one in own if one.doc not in lost] for origin, own in self.pages.items()}

    def readmit(self, origins: Sequence[str]) -> None:
        """Let the removed pages of a source come back, if the project has none of its pages left."""
        if not any(map(self.pages.get, origins)):
            docs = {page.doc for origin in origins for page in self.excluded.pop(origin, ())}
            self._manifest.excluded = [doc for doc in self._manifest.excluded if doc not in docs]

    def resembles(self, origin: str, source: SourceFile) -> bool:
        """Whether a file begins with an edited version of an origin's first page: the same title, and a like text."""
        if own := self.pages.get(origin):
            with suppress(WebfootError, StopIteration):
                return _are_alike(pages.page(self._project, own[0].doc), next(read_file(source, Skips(quiet=True))))
        return False


class NumberedRows:
    """The stored rows of a file that gave them no ids. A line number says nothing of a row, so content decides."""

    def __init__(self, held: Sequence[StoredPage]) -> None:
        self._size, self._new = len(held), set[str]()
        self._unseen: dict[str, deque[StoredPage]] = defaultdict(deque)
        for page in held:
            self._unseen[page.content].append(page)

    def find(self, name: str, content: str) -> int | None:
        """The `doc` of a row that is stored already."""
        if same := self._unseen.get(content):
            return same.popleft().doc
        self._new.add(name)
        return None

    def unseen(self) -> list[StoredPage]:
        """The stored rows that `find` was not asked for."""
        return list(chain.from_iterable(self._unseen.values()))

    def were_edited(self) -> bool:
        """Whether the unseen rows were corrected in place: they are a minority, and new rows have just their lines."""
        lines = {re.sub(r"#\d+$", "", page.id) for page in self.unseen()}
        return lines == self._new and 2 * len(self.unseen()) < self._size


def checksum(path: Path) -> int:
    total = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            total = zlib.crc32(block, total)
    return total


def _are_alike(old: Resource, new: Resource) -> bool:
    from webfoot.corpus.document import documents
    from webfoot.corpus.maintext import TextSettings
    from webfoot.corpus.minhash import jaccard, shingle_set

    found = list(documents([old, new], TextSettings(), None))
    return (
        len(found) == 2
        and found[0].title == found[1].title
        and jaccard(shingle_set(found[0].text), shingle_set(found[1].text)) >= _LEAST_SIMILARITY
    )
