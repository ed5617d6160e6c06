"""What a user types to find words: a simple query or CQL, told apart by its look."""

import logging

from webfoot.errors import UsageError
from webfoot.queries.cql import CqlQuery, is_cql
from webfoot.queries.index import Subcorpus
from webfoot.queries.matching import Spans, find
from webfoot.queries.phrases import SimpleQuery

LONGEST_PHRASE, LONGEST_CQL = 500, 5000

_log = logging.getLogger(__name__)


class CorpusQuery:
    """It is parsed at once, so that a wrong one is refused before any corpus is read."""

    def __init__(self, text: str, exact: bool = False) -> None:
        if not isinstance(text, str):
            raise UsageError(f"A query is a string, not {type(text).__name__}.")
        self.text = text = text.encode(errors="replace").decode()
        if len(text) > (limit := LONGEST_CQL if is_cql(text) else LONGEST_PHRASE):
            raise UsageError(f"The query is longer than the limit of {limit:,} characters.")
        self._parsed = CqlQuery(text) if is_cql(text) else SimpleQuery(text, exact)

    def find(self, corpus: Subcorpus) -> Spans:
        if isinstance(self._parsed, CqlQuery) and self._parsed.reads_tags:
            sizes = corpus.words_by_language()
            if sizes and (main := max(sizes, key=sizes.__getitem__)) not in corpus.index.languages:
                _log.warning("No model has the language of this text (%s), so every tag is X.", main)
        return find(self._parsed.pattern(corpus.index), corpus)
