"""Rule learning beside autoscraper and a CRF, and the paper's Table 1, as the tables of docs/benchmarks/extraction.md.

python benchmarks/extraction.py DATA --peers PYTHON [--only REGEX] [--repeats N]
"""

import argparse
import json
import re
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean

from extraction_scores import FOREIGN, SITES, TEXTS, WEATHER, f_measure, load, protocols, tally
from measuring import measure, print_table

from webfoot.api.examples import read_examples
from webfoot.api.extraction import evaluate
from webfoot.extraction.fields.learning import heading_slots
from webfoot.extraction.labels.alignment import locate

CONCEPTS = [
    ["day", "conditions", "high", "low"],
    ["day", "conditions", "high"],
    ["day", "conditions", "low"],
    ["day", "conditions"],
    ["day", "location"],
    ["location"],
]


def with_offsets(pages):
    """What the CRF needs: the visible text, its elements, and where webfoot finds each label."""
    located = locate(read_examples(pages))
    headings = sorted(heading_slots(located))
    for row, one in zip(pages, located, strict=True):
        runs = [run for block in one.example.page.blocks for run in block.runs]
        yield row | {
            "visible": one.example.page.text,
            "elements": [(run.start, element_features(run.node)) for run in runs],
            "headings": headings,
            "spans": [
                (mention.slot, spot.start, spot.end)
                for mention in one.mentions
                for spot in (mention.spots if mention.slot in one.example.any_of else [mention.spot])
            ],
        }


def element_features(node):
    above = node.parent or node
    place = [f"column={node.cell.column}", f"row={node.cell.row}"] if node.cell else []
    return [f"in={node.tag}.{node.attr('class')}", f"under={above.tag}.{above.attr('class')}", *place]


def run(python, system, pages, splits):
    with tempfile.TemporaryDirectory() as folder:
        job = Path(folder, "job.json")
        job.write_text(json.dumps({"pages": pages, "splits": splits}))
        cost = measure([python, Path(__file__).with_name("extraction_systems.py"), system, job])
    return json.loads(cost.output), cost.peak_mb


def quality(name, protocol, pages, splits, results):
    """Sites are scored one by one and averaged; repeats are pooled."""
    if protocol.endswith(FOREIGN):
        slots = [{slot for n in training for one in pages[n]["records"] for slot in one} for training, _ in splits]
        filled = sum(len({slot for one in found for slot in one}) for result in results for found in result["records"])
        return (
            f"{100 * filled / sum(len(s) * len(test) for s, (_, test) in zip(slots, splits, strict=True)):.1f}% filled"
        )
    scores = []
    for whole in (False, True) if name in (*WEATHER, "wien", "shops") else (False,):
        tallies = [
            [tally(pages[number], found, whole) for number, found in zip(test, result["records"], strict=True)]
            for (_, test), result in zip(splits, results, strict=True)
        ]
        scores.append(mean(map(f_measure, tallies)) if name in SITES else f_measure(t for s in tallies for t in s))
    return " / ".join(f"{score:.1f}" for score in scores)


def comparison(data, names, peers, repeats):
    for name in names:
        pages = load(data, name)
        systems = [(sys.executable, "webfoot", pages)]
        if peers:
            systems.append(
                (peers, "autoscraper", pages) if name in SITES else (peers, "crf", list(with_offsets(pages)))
            )
        for protocol, splits in protocols(name, pages, repeats).items():
            for python, system, given in systems:
                results, peak = run(python, system, given, splits)
                speed = sum(len(test) for _, test in splits) / sum(result["extract"] for result in results)
                costs = f"{mean(result['learn'] for result in results):.2f}", f"{speed:,.0f}", f"{peak:.0f}"
                print(".", end="", file=sys.stderr, flush=True)
                yield name, protocol, system, quality(name, protocol, pages, splits, results), *costs


def table_1(data, method, repeats):
    """`fields` has the weather lexicon, without (-1) and with (-2) the domain's delimiters. `values` has no domain."""
    columns = defaultdict(dict)
    for name in "html", "nws", "plain":
        pages, domain = load(data, name), "weather" if method == "fields" else None
        for row in evaluate(pages, method=method, domain=domain, repeats=repeats, concepts=CONCEPTS):
            suffix = {"default": "-1", "domain": "-2"}[row["delimiters"]] if domain else ""
            figures = [row["share"]] if "share" in row else [row["recall"], row["precision"]]
            columns[name + suffix][row["concept"]] = " / ".join("-" if one is None else f"{one:.1f}" for one in figures)
    concepts = [concept for concept in next(iter(columns.values())) if method == "fields" or "segments" not in concept]
    rows = [(concept, *(column[concept] for column in columns.values())) for concept in concepts]
    print_table([f"`--method {method}`", *columns], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peers", help="a Python with benchmarks/peers/extraction.txt installed")
    parser.add_argument("--only", default="", help="a regular expression for sets, `table-fields` and `table-values`")
    parser.add_argument("--repeats", type=int, default=50, help="the most random splits to make")
    args = parser.parse_args()
    if names := [name for name in (*SITES, *WEATHER, *TEXTS) if re.search(args.only, name)]:
        header = ["Set", "Protocol", "System", "F1, values / records", "Learn, CPU s", "Pages per CPU s", "Peak MB"]
        print_table(header, list(comparison(args.data, names, args.peers, args.repeats)))
    for method in "fields", "values":
        if re.search(args.only, f"table-{method}"):
            table_1(args.data, method, args.repeats)


if __name__ == "__main__":
    main()
