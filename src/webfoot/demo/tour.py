"""The demo: the public API on the sample site, step by step."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import webfoot
from webfoot.demo.server import serving
from webfoot.demo.site import LABELLED, write_sample

QUERY = "pollution of the air"


def tour(folder: Path, progress: webfoot.Progress | None = None) -> Iterator[tuple[str, str | list[dict[str, Any]]]]:
    """Run the demo in `folder`, and yield each result under a heading, as text or as rows."""
    write_sample(folder)
    rules = webfoot.learn(folder / "labels.csv")
    rules.save(folder / "forecasts.yaml")

    project = webfoot.Project(folder / "project", progress=progress)
    # A second demo keeps its ports: on others, the same pages would be two more sites.
    sites = project.sql("SELECT site FROM pages GROUP BY site ORDER BY count(*) DESC") if project.has_pages() else None
    ports = [int(site.rpartition(":")[2]) for site in sites["site"].to_pylist()] if sites else []
    site_port, mirror_port, *_ = *ports, 0, 0
    with serving(folder / "site", site_port) as site_port, serving(folder / "mirror", mirror_port) as mirror_port:
        project.add_rules(rules, name="forecasts", match="*/forecast/*")
        summary = project.run([f"http://127.0.0.1:{port}/index.html" for port in (site_port, mirror_port)], delay=0)
    yield "A made-up site and its mirror, crawled on loopback", str(summary)

    for language, lang in (("French", "fr"), ("English", "en")):
        found = project.terms(top=6, min_words=2, min_frequency=3, only_lang=lang)
        yield f"Top {language} terms of several words", [_fields(one, "term", "variants", "frequency") for one in found]

    hits = project.search(QUERY, top=3, only_lang="en")
    yield f"Search: {QUERY}", [_fields(hit, "rank", "title") | {"snippet": hit.snippet.text} for hit in hits]

    yield f"Rules learned from {len(LABELLED)} labelled forecasts", rules.describe()

    unseen = (record for record in project.records() if record["place"] not in LABELLED)
    yield "Records from the other forecasts", [{slot: one[slot] for slot in rules.slots} for one in islice(unseen, 8)]

    yield "Next", f"Open {summary.report} in a browser, or label pages with: webfoot serve -p {folder / 'project'}"


def _fields(result: object, *names: str) -> dict[str, Any]:
    return {name: getattr(result, name) for name in names}
