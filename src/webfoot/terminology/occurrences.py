"""Where a term occurs, read from the files of terms."""

from typing import Any

import numpy as np

from webfoot.lang.corpus import Corpus
from webfoot.lang.lookup import TextFiles
from webfoot.terminology import listing
from webfoot.terminology.counts import counted
from webfoot.terminology.terms import SPAN


def occurrences(corpus: Corpus, term_id: str, page: slice) -> list[tuple[int, dict[str, Any], int, int]]:
    """Some of the occurrences that a term's frequency counts: each one's `doc`, document, start and end."""
    with counted(corpus) as own:
        found = listing.stored_term(own, term_id, ["docs", "counts", "spans"])
        docs = np.repeat(np.asarray(found["docs"][0].values), np.asarray(found["counts"][0].values))[page]
        spans = np.frombuffer(found["spans"][0].as_py(), SPAN)[page]
        return [
            (doc, document, start, start + length)
            for doc, document in TextFiles(own.texts).each(docs, ["id", "url", "text"])
            for start, length in spans[slice(*np.searchsorted(docs, [doc, doc + 1]))].tolist()
        ]
