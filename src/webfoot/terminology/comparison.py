"""Comparing the phrases of two corpora."""

from webfoot.errors import UsageError
from webfoot.lang.corpus import Corpus
from webfoot.terminology.changes import Change, changes, strongest
from webfoot.terminology.counts import counted
from webfoot.terminology.partitions import partitions


def list_changes(old: Corpus, new: Corpus, top: int | None, min_score: float) -> list[Change]:
    if top is not None and top < 1:
        raise UsageError("The number of changes to list must be at least 1.")
    with counted(old, compared=True) as before, counted(new, compared=True) as after:
        old_size, new_size = before.size("old corpus"), after.size("new corpus")
        found: list[Change] = []
        old_files, new_files = before.postings(), after.postings()
        for partition in (one.fitted([*old_files, *new_files]) for one in partitions(before.weight + after.weight)):
            for was, now in zip(partition.read(old_files), partition.read(new_files), strict=True):
                found += changes(was, old_size, now, new_size, min_score, top)
        return strongest(found, top)
