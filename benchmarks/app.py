"""The web app in a real browser: label two real pages with the mouse, then score the CSV. Also time its views.

    python benchmarks/app.py DATA
    python benchmarks/app.py --pages N

The script plays a person who knows the answers: it labels a page's first three records, accepts the proposals that are
right, and labels the rest. Instead, `--pages` times every view on a project of so many made-up pages.
"""

import argparse
import gzip
import json
import lzma
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

from fastapi.testclient import TestClient
from measuring import WEBFOOT, print_table
from playwright.sync_api import sync_playwright

import webfoot
from webfoot.api.inputs import resources
from webfoot.app.server import create_app
from webfoot.demo import site
from webfoot.extraction.labels.alignment import locate
from webfoot.extraction.labels.examples import make_example

sys.path.append(str(Path(__file__).parent.parent / "tests"))
import labeller

BY_HAND = 3


@contextmanager
def app(project):
    with subprocess.Popen(
        [*WEBFOOT, "serve", "-p", project, "--port", "0", "--no-browser"], stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            yield re.search(r"http://\S+", server.stderr.readline())[0]
        finally:
            server.terminate()


def located(row):
    """For each of a labelled page's records, each slot's range in the text."""
    page = next(resources(row)).page()
    (found,) = locate([make_example(row["id"], page, row["records"], row["id"])])
    return [{slot: (spots[0].start, spots[0].end) for slot, spots in one.items() if spots} for one in found.records]


def squeezed(record):
    return frozenset((slot, "".join(text.split())) for slot, text in record.items() if text)


def label_page(tab, row, first):
    """Return how many values were selected with the mouse."""
    wanted, ranges, selections = list(map(squeezed, row["records"])), located(row), 0

    def enter(record):
        nonlocal selections
        tab.click("#new-record")
        for slot, span in record.items():
            labeller.label(tab, slot, span)
        selections += len(record)
        labeller.settle(tab)

    for record in ranges[: BY_HAND * first]:
        enter(record)
    if tab.is_visible("#accept"):
        tab.click("#accept")
        labeller.settle(tab)
    for _ in range(3 * len(wanted)):
        shown = list(map(squeezed, labeller.shown(tab)))
        wrong, missing = Counter(shown) - Counter(wanted), Counter(wanted) - Counter(shown)
        if wrong:
            tab.click(f"#records tr:nth-child({shown.index(next(iter(wrong))) + 2}) [title^=Remove]")
            labeller.settle(tab)
        elif tab.is_visible("#accept"):
            tab.click("#accept")
            labeller.settle(tab)
        elif missing:
            enter(ranges[wanted.index(next(iter(missing)))])
    labeller.finish(tab)
    return selections


def session(browser, name, rows, folder):
    """From unlabelled pages to a CSV. The two labelled pages are left out of the score."""
    source = folder / "pages.jsonl"
    source.write_text("".join(json.dumps({k: row[k] for k in ("id", "media_type", "content")}) + "\n" for row in rows))
    slots = list(dict.fromkeys(slot for row in rows[:2] for record in row["records"] for slot in record))
    tab = browser.new_page(viewport={"width": 1400, "height": 900})
    tab.set_default_timeout(120_000)
    with app(folder / "project") as printed:
        tab.goto(printed)
        address = printed.partition("/?")[0]
        labeller.start(tab, address, source)
        selections = 0
        for doc, row in enumerate(rows[:2]):
            tab.goto(f"{address}/label/{doc}")
            tab.fill("[name=slot]", ", ".join(slots))
            tab.keyboard.press("Enter")
            tab.wait_for_selector(f"#slots button:text-matches('{slots[-1]}$')")
            labeller.settle(tab)
            selections += label_page(tab, row, first=doc == 0)
        table = labeller.download(tab, address)
    unseen = {row["id"] for row in rows[2:]}
    found = Counter(
        (one["page"], squeezed({slot: one[slot] for slot in slots})) for one in table if one["page"] in unseen
    )
    true = Counter((row["id"], squeezed(record)) for row in rows[2:] for record in row["records"])
    labelled = sum(len(record) for row in rows[:2] for record in row["records"])
    return [name, f"{selections} of {labelled}", len(unseen), true.total(), found.total(), (found & true).total()]


@contextmanager
def connected(project):
    """The app in this process, so that its CPU time can be read."""
    served = create_app(project)
    with TestClient(served, "http://127.0.0.1", headers={"Origin": "http://127.0.0.1"}) as client:
        client.get(f"/?token={served.state.token}")
        yield client


def put_labels(client, doc, row):
    """Save a page's labels as the browser does, and return the body of the request."""
    records = [
        {slot: [{"text": true[slot], "start": start, "end": end}] for slot, (start, end) in ranges.items()}
        for true, ranges in zip(row["records"], located(row), strict=True)
    ]
    client.put(f"/api/labels/{doc}", json=(body := {"records": records, "done": True})).raise_for_status()
    return body


def proposal_seconds(rows, folder):
    """From saving one of the labelled pages to its proposals, the slowest of three times."""
    webfoot.Project(folder).corpus(resources(rows))
    with connected(folder) as client:
        bodies = [put_labels(client, doc, row) for doc, row in enumerate(rows)]
        client.get("/api/proposals/0").raise_for_status()
        times = []
        for count in (1, 2, 3):  # Labels that have not changed are not learned from again.
            started = time.process_time()
            client.put("/api/labels/0", json=bodies[0] | {"records": bodies[0]["records"][:-count]}).raise_for_status()
            client.get("/api/proposals/0").raise_for_status()
            times.append(time.process_time() - started)
    return max(times)


def view_seconds(client, paths):
    """The CPU time of each view's first answer after its background job, and of its second."""
    for path in paths:
        times = []
        while len(times) < 2:
            started = time.process_time()
            answer = client.get(path, follow_redirects=True).raise_for_status()
            times += [] if 'id="job"' in answer.text else [f"{time.process_time() - started:.2f}"]
            while client.get("/api/job?lane=views").json()["running"]:
                time.sleep(0.5)
        yield [f"`{path}`", *times]


def time_views(folder, count):
    """On made-up forecast pages, ten of them labelled."""

    def row(number):
        records = site.forecast(place := f"Cove {number}")[:3]
        lines = (
            f"<p><b>{one['day']}:</b> {one['conditions']}. Near {one.get('high') or one['low']}." for one in records
        )
        labels = [{slot: one[slot] for slot in ("place", "day", "conditions")} for one in records]
        return {"id": f"cove-{number}", "html": f"<h1>{place}</h1>{''.join(lines)}", "records": labels}

    with (folder / "pages.jsonl").open("w") as file:
        file.writelines(json.dumps(row(number)) + "\n" for number in range(count))
    project = webfoot.Project(folder / "project")
    project.corpus(folder / "pages.jsonl", lang="en", keep_duplicates=True, keep_all=True)
    paths = """/ /label /label?q=12&page=3 /label/11 /frame/11 /api/proposals/11 /label/next /rules /records
        /records?page=900 /page/11 /pages /pages?q=12&page=3 /changes /search?q=rain /concordance?q=rain
        /concordance?q=rain&sort=left /sketch?q=rain /terms /report"""
    with connected(project.path) as client:
        for doc in range(10):
            put_labels(client, doc, row(doc))
        print_table(["View", "First, CPU s", "Again, CPU s"], view_seconds(client, paths.split()))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("--pages", type=int)
    arguments = parser.parse_args()
    if arguments.pages:
        with tempfile.TemporaryDirectory() as scratch:
            return time_views(Path(scratch), arguments.pages)
    nws = list(map(json.loads, gzip.decompress((arguments.data / "weather/nws.jsonl.gz").read_bytes()).splitlines()))
    shops = list(
        map(json.loads, lzma.decompress((arguments.data / "extraction/shops.jsonl.xz").read_bytes()).splitlines())
    )
    office = Counter(row["group"] for row in nws).most_common(1)[0][0]
    sites = {
        f"NWS, {office}": [row for row in nws if row["group"] == office],
        shops[0]["group"]: [row for row in shops if row["group"] == shops[0]["group"]],
    }
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as driver:
        offline = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=offline)
        results = [session(browser, name, rows, Path(tempfile.mkdtemp(dir=scratch))) for name, rows in sites.items()]
        print_table(
            ["Pages", "Values selected", "Other pages", "Their records", "Rows in the CSV", "Wholly right"], results
        )
        browser.close()
        seconds = proposal_seconds(nws[:10], Path(scratch, "ten"))
    return print(f"Proposals with ten labelled NWS pages: {seconds:.2f} CPU s")


if __name__ == "__main__":
    main()
