"""Records without labels, beside pandas.read_html, extruct and DEPTA.

A peer gets, on each page, the best of the tables that it finds, chosen with the answers. Webfoot gets its first.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path
from statistics import fmean

sys.path.append(str(Path(__file__).parent.parent))

from measuring import measure, print_table

from benchmarks.discovery_scores import SETS, best_table, site_scores, sites_of
from benchmarks.discovery_systems import SYSTEMS


def run(system: str, python: str, sites: list[list[dict]]) -> tuple[float, float, float]:
    """The mean F1 of values and of records, and the CPU milliseconds a page."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sites.json")
        path.write_text(json.dumps([[page["content"] for page in pages] for pages in sites]), "utf-8")
        result = json.loads(measure([python, Path(__file__).with_name("discovery_systems.py"), system, path]).output)
    scores = [
        site_scores(
            pages,
            [own[0] if system == "webfoot" else best_table(page, own) for page, own in zip(pages, tables, strict=True)],
        )
        for pages, tables in zip(sites, result["sites"], strict=True)
    ]
    values, records = map(fmean, zip(*scores, strict=True))
    return values, records, 1000 * result["seconds"] / sum(map(len, sites))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peers", metavar="PYTHON", help="A Python that has the packages of peers/discovery.txt.")
    arguments = parser.parse_args()
    sets = [sites_of(arguments.data, name) for name in SETS]
    pythons = {"webfoot": sys.executable} | {name: arguments.peers for name in list(SYSTEMS)[1:] if arguments.peers}
    results = {system: [run(system, python, sites) for sites in sets] for system, python in pythons.items()}
    results["webfoot, first page alone"] = [
        run("webfoot", sys.executable, [one[:1] for one in sites]) for sites in sets
    ]
    for number, title in enumerate(("Values, F1", "Whole records, F1", "CPU ms a page")):
        print_table(
            [title, *SETS], ([system, *(f"{one[number]:.1f}" for one in own)] for system, own in results.items())
        )


if __name__ == "__main__":
    main()
