"""A project's worth of sources, and its tables in a form that can be compared."""

from sample_texts import prose, write_rows

import webfoot
from webfoot.demo import site

TABLES = ("pages", "documents", "mirrors", "tokens", "lexicon", "terms", "phrases", "records", "record_values")


def write_sources(folder, batches=3):
    """Rules for the sample site's forecasts, and files that each become a shard of their own."""
    site.write_sample(folder)
    webfoot.learn(folder / "labels.csv").save(folder / "forecasts.yaml")
    pages = [
        {"url": f"http://{name.replace('/', '.test/', 1)}", "html": html} for name, html in site.sample_pages().items()
    ]
    files = [write_rows(folder / "site.jsonl", pages)]
    for batch in range(1, batches):
        rows = [{"id": f"{batch}-{n}", "text": prose(10 * batch + n)} for n in range(12)]  # Two repeat the next batch.
        files.append(write_rows(folder / f"batch-{batch}.jsonl", rows))
    return files, folder / "forecasts.yaml"


def contents(folder):
    project = webfoot.Project(folder)
    tables = {name: project.sql(f"FROM {name} ORDER BY ALL").to_pylist() for name in TABLES}
    assert all(tables.values())
    return tables | {"hits": [(hit.id, hit.score) for hit in project.search("wind power near the river", top=50)]}
