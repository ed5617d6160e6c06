"""Comparing the phrases of two corpora."""

from webfoot.errors import UsageError
from webfoot.lang.corpus import Corpus
from webfoot.terminology.changes import Change, Sizes, changes, strongest
from webfoot.terminology.counts import Counts, counted
from webfoot.terminology.partitions import partitions
from webfoot.terminology.references import main_languages


def list_changes(old: Corpus, new: Corpus, top: int | None, min_score: float) -> list[Change]:
    if top is not None and top < 1:
        raise UsageError("The number of changes to list must be at least 1.")
    with counted(old, compared=True) as before, counted(new, compared=True) as after:
        sizes = _sizes(before, after)
        found: list[Change] = []
        old_files, new_files = before.postings(), after.postings()
        for partition in (one.fitted([*old_files, *new_files]) for one in partitions(before.weight + after.weight)):
            for was, now in zip(partition.read(old_files), partition.read(new_files), strict=True):
                found += changes(was, now, sizes, min_score, top)
        return strongest(found, top)


def _sizes(before: Counts, after: Counts) -> Sizes:
    """A language that both corpora have is measured by its own words: more English makes no French phrase rarer."""
    whole = before.size("old corpus"), after.size("new corpus")
    old, new = before.languages(), after.languages()
    shared = set(main_languages(old, whole[0])) & set(main_languages(new, whole[1]))
    return lambda lang: (old[lang], new[lang]) if lang in shared else whole
