"""`discovery_systems.py SYSTEM SITES` prints the tables that one system finds on each page, and its CPU time.

SITES is a JSON file with a list of pages for each site. The time is that of the calls alone, without imports.
"""

import io
import json
import sys
import time
import warnings
from pathlib import Path


def with_webfoot():
    import webfoot

    webfoot.tune_process()
    return lambda pages: [[row["records"]] for row in webfoot.discover([{"html": page} for page in pages])]


def with_pandas():
    import pandas

    def tables(page):
        frames = pandas.read_html(io.StringIO(page), thousands=None, keep_default_na=False)
        return [
            [{str(key): str(value) for key, value in row.items()} for row in one.to_dict("records")] for one in frames
        ]

    return page_by_page(tables)


def with_extruct():
    import extruct

    def leaves(value, path):
        if isinstance(value, dict):
            for key, item in value.items():
                yield from leaves(item, f"{path}.{key}")
        elif isinstance(value, list | tuple):
            for item in value:
                yield from leaves(item, path)
        elif value is not None:
            yield path, str(value)

    def tables(page):
        found = extruct.extract(page, syntaxes=["json-ld", "microdata", "opengraph"], uniform=True, errors="ignore")
        items = [one for own in found.values() for item in own for one in item.get("@graph", [item])]
        records = [{} for _ in items]
        for item, record in zip(items, records, strict=True):
            for path, text in leaves(item, ""):
                record.setdefault(path, []).append(text)
        return [[record] for record in records]

    return page_by_page(tables)


def with_depta():
    from pydepta import Depta

    def tables(page):
        regions = Depta().extract(page)
        return [[{str(n): text or "" for n, text in enumerate(row)} for row in one.as_plain_texts()] for one in regions]

    return page_by_page(tables)


def page_by_page(tables):
    def safely(page):
        try:
            return tables(page)
        except Exception:  # A page without tables is an error to pandas, and DEPTA fails on some markup.
            return []

    return lambda pages: list(map(safely, pages))


SYSTEMS = {"webfoot": with_webfoot, "pandas.read_html": with_pandas, "extruct": with_extruct, "DEPTA": with_depta}

if __name__ == "__main__":
    warnings.simplefilter("ignore")
    run, sites = SYSTEMS[sys.argv[1]](), json.loads(Path(sys.argv[2]).read_text("utf-8"))
    run(["<table><tr><th>A<th>B<tr><td>1<td>2<tr><td>3<td>4</table>"])
    started = time.process_time()
    found = list(map(run, sites))
    print(json.dumps({"seconds": time.process_time() - started, "sites": found}))
