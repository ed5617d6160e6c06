"""Where a term occurs, read from the files of terms."""

import re
from typing import Any

import numpy as np

from webfoot.errors import UsageError
from webfoot.lang.corpus import Corpus
from webfoot.lang.lookup import TextFiles
from webfoot.tables import rows_where
from webfoot.terminology import listing
from webfoot.terminology.counts import counted
from webfoot.terminology.partitions import partitions
from webfoot.terminology.terms import SPAN


def occurrences(corpus: Corpus, term_id: str, page: slice) -> list[tuple[int, dict[str, Any], int, int]]:
    """Some of the occurrences that a term's frequency counts: each one's `doc`, document, start and end."""
    key = int(term_id, 16) if re.fullmatch("[0-9a-f]{16}", term_id) else 0
    with counted(corpus) as own:
        held = zip(listing.files(own), partitions(own.postings), strict=True)
        path = next(path for path, partition in held if partition.holds(key))
        found = rows_where(path, "term_id", np.array([key], np.uint64), ["docs", "counts", "spans"])
        if not len(found):
            raise UsageError(f'The project has no term with the id "{term_id[:40]}". Take an id from its terms.')
        docs = np.repeat(np.asarray(found["docs"][0].values), np.asarray(found["counts"][0].values))[page]
        spans = np.frombuffer(found["spans"][0].as_py(), SPAN)[page]
        return [
            (doc, document, start, start + length)
            for doc, document in TextFiles(own.texts).each(docs, ["id", "url", "text"])
            for start, length in spans[slice(*np.searchsorted(docs, [doc, doc + 1]))].tolist()
        ]
