"""Turn web sites into a clean corpus, its terminology, a search index and database records.

Each public name is imported when it is first used, so `import webfoot` is instant.
"""

import importlib
import logging
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from webfoot.api.documents import documents as documents, text as text
    from webfoot.api.extraction import (
        evaluate as evaluate,
        extract_all as extract_all,
        learn as learn,
        load_rules as load_rules,
        segment as segment,
    )
    from webfoot.api.inputs import read as read
    from webfoot.api.sites import sites as sites
    from webfoot.api.tagging import conllu as conllu, tag as tag, train_tagger as train_tagger
    from webfoot.api.terminology import (
        collocates as collocates,
        compare as compare,
        concordance as concordance,
        frequencies as frequencies,
        terms as terms,
        trends as trends,
    )
    from webfoot.corpus.document import Document as Document
    from webfoot.errors import UsageError as UsageError, WebfootError as WebfootError
    from webfoot.extraction.rules import Rules as Rules
    from webfoot.lang.tagged import TaggedText as TaggedText
    from webfoot.project.labelling.files import Mark as Mark
    from webfoot.project.labelling.labelling import Labelling as Labelling
    from webfoot.project.project import Project as Project
    from webfoot.project.statistics.figures import Statistics as Statistics
    from webfoot.queries.concordance import Line as Line
    from webfoot.queries.trends import Trend as Trend
    from webfoot.queries.words import Collocate as Collocate, Word as Word
    from webfoot.search.searcher import Hit as Hit
    from webfoot.sources import Resource as Resource
    from webfoot.terminology.changes import Change as Change
    from webfoot.terminology.terms import Term as Term

__version__ = "0.1.0"

_EXPORTS = {
    "api.documents": ("documents", "text"),
    "api.extraction": ("evaluate", "extract_all", "learn", "load_rules", "segment"),
    "api.inputs": ("read",),
    "project.labelling.files": ("Mark",),
    "project.labelling.labelling": ("Labelling",),
    "api.sites": ("sites",),
    "api.tagging": ("conllu", "tag", "train_tagger"),
    "api.terminology": ("collocates", "compare", "concordance", "frequencies", "terms", "trends"),
    "corpus.document": ("Document",),
    "errors": ("UsageError", "WebfootError"),
    "extraction.rules": ("Rules",),
    "lang.tagged": ("TaggedText",),
    "terminology.changes": ("Change",),
    "queries.concordance": ("Line",),
    "terminology.terms": ("Term",),
    "project.project": ("Project",),
    "project.statistics.figures": ("Statistics",),
    "queries.trends": ("Trend",),
    "queries.words": ("Collocate", "Word"),
    "search.searcher": ("Hit",),
    "sources": ("Resource",),
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}

logging.getLogger(__name__).addHandler(logging.NullHandler())

if not TYPE_CHECKING:  # Type checkers would take any misspelt name for one that `__getattr__` gives.
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
