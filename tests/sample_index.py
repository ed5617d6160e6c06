"""Small projects to search."""

import json
from itertools import count

from webfoot.project.corpus import corpus
from webfoot.project.folder import Folder
from webfoot.project.searching import search

_batches = count()


def add(project, rows, lang="en"):
    """Add documents, given as rows or as texts by id."""
    rows = [{"id": name, "text": text} for name, text in rows.items()] if isinstance(rows, dict) else rows
    source = project.path.parent / f"batch-{next(_batches)}.jsonl"
    source.write_text("".join(f"{json.dumps(row)}\n" for row in rows), encoding="utf-8")
    corpus(project, source, lang=lang, keep_duplicates=True)
    return project


def make(folder, rows, lang="en"):
    return add(Folder(folder / "project"), rows, lang)


def ids(project, query, **options):
    return [hit.id for hit in search(project, query, **options)]
