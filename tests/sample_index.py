"""Small projects to search."""

import json
from itertools import count

from webfoot import Project

_batches = count()


def add(project, rows, lang="en"):
    """Add documents, given as rows or as texts by id."""
    rows = [{"id": name, "text": text} for name, text in rows.items()] if isinstance(rows, dict) else rows
    source = project.path.parent / f"batch-{next(_batches)}.jsonl"
    source.write_text("".join(f"{json.dumps(row)}\n" for row in rows), encoding="utf-8")
    project.corpus(source, lang=lang, keep_duplicates=True)
    return project


def make(folder, rows, lang="en"):
    return add(Project(folder / "project"), rows, lang)


def ids(project, query, **options):
    return [hit.id for hit in project.search(query, **options)]
