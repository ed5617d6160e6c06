"""Comparing the phrases of two corpora."""

import os
from typing import Unpack

from webfoot.errors import UsageError
from webfoot.phrases.changes import SIGNIFICANT, Change, changes, strongest
from webfoot.project.analysed import Corpus, Stored
from webfoot.project.counts import counted
from webfoot.project.folder import Folder
from webfoot.project.selection import Selecting, Selection
from webfoot.project.shares import shares


def compare(
    project: Folder,
    new: str | os.PathLike[str],
    top: int | None = 25,
    *,
    min_score: float = SIGNIFICANT,
    **selecting: Unpack[Selecting],
) -> list[Change]:
    """The phrases that appeared, rose, fell and vanished from this project to the one in the folder `new`.

    Gives the `top` of each kind (None for all) whose G² reaches `min_score`. The selection applies to both projects.
    """
    selection = Selection.of(**selecting)
    return list_changes(Stored(project, selection), Stored.beside(project, new, selection), top, min_score)


def list_changes(old: Corpus, new: Corpus, top: int | None, min_score: float) -> list[Change]:
    if top is not None and top < 1:
        raise UsageError("The number of changes to list must be at least 1.")
    with counted(old) as before, counted(new) as after:
        old_size, new_size = before.size("old corpus"), after.size("new corpus")
        found: list[Change] = []
        for share in shares([*before.postings, *after.postings]):
            for was, now in zip(share.read(before.postings), share.read(after.postings), strict=True):
                found += changes(was, old_size, now, new_size, min_score, top)
        return strongest(found, top)
