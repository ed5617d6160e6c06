"""Search beside bm25s: ranking on judged collections, what each part adds, and speed on a generated corpus."""

import argparse
import json
import random
import re
import tempfile
import time
from collections import defaultdict
from dataclasses import fields, replace
from pathlib import Path
from statistics import mean, median, quantiles

from measuring import WEBFOOT, measure, print_table
from search_scores import lines, mean_average_precision, relevant_documents

from webfoot import Project
from webfoot.lang.languages import Languages
from webfoot.project.project import folder_of
from webfoot.project.stages import entries
from webfoot.search.index import Filter
from webfoot.search.query import Scoring
from webfoot.search.searcher import Search

LANGS = {"cranfield": "en", "cisi": "en", "cacm": "en", "med": "en", "piaf": "fr"}
PEER = Path(__file__).parent / "peers" / "bm25s_search.py"
TOP = 1000
PARTS = {"pairs": "head-modifier pairs", "forms": "whole words", "lead": "lead"}


def save(path, rows):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{row}\n" for row in rows)
    return path


def read_run(cost):
    rankings = defaultdict(list)
    for query, _, doc, *_ in map(str.split, cost.output.splitlines()):
        rankings[query].append(doc)
    return rankings


def make_corpus(documents, project, lang):
    measure([*WEBFOOT, "corpus", documents, "-p", project, "--keep-duplicates", "--lang", lang, "--workers", 1])


def runs(data, name, work, peers):
    """The label and the rankings of each system on one collection."""
    documents, queries = (
        save(work / f"{part}.jsonl", lines(data, name, f"{part}.jsonl")) for part in ("docs", "queries")
    )
    lang, project = LANGS[name], work / name
    if peers:
        measure([peers, PEER, "index", documents, lang, work / f"{name}-bm25s"])
        yield "bm25s", read_run(measure([peers, PEER, "search", queries, lang, work / f"{name}-bm25s", TOP]))
    make_corpus(documents, project, lang)
    index = entries.opened(folder_of(Project(project))).index
    texts = {row["id"]: row["text"] for row in map(json.loads, lines(data, name, "queries.jsonl"))}

    def ranked(scoring):
        searches = {query: Search(index, Languages(), text, Filter(), scoring) for query, text in texts.items()}
        return {query: [match.id for match in search.matches(TOP)] for query, search in searches.items()}

    scoring = Scoring(*(0 for _ in fields(Scoring)))
    yield "stems, weighted by their tags in the query", ranked(scoring)
    for part, label in PARTS.items():
        scoring = replace(scoring, **{part: getattr(Scoring(), part)})
        yield f"+ {label}", ranked(scoring)
    command = [*WEBFOOT, "search", "-p", project, "--queries", queries, "--top", TOP, "--format", "trec"]
    yield "+ topicality: the default", read_run(measure(command))
    yield "+ `--feedback`", read_run(measure([*command, "--feedback"]))


def quality(data, work, peers):
    scores = defaultdict(list)
    for name in LANGS:
        relevant = relevant_documents(data, name)
        for label, rankings in runs(data, name, work, peers):
            scores[label].append(mean_average_precision(rankings, relevant))
    rows = [[label, *(f"{x:.1f}" for x in (*row, mean(row), mean(row[:4])))] for label, row in scores.items()]
    print_table(["MAP", *LANGS, "mean", "English"], rows)


def generated(data, english, count):
    """Each mixes the sentences of three real abstracts with ten made-up words, so that the vocabulary grows."""
    chance = random.Random(1)
    sources = [row for name in english for row in map(json.loads, lines(data, name, "docs.jsonl")) if row["text"]]
    letters = str.maketrans("0123456789", "bakotimuze")
    for number in range(count):
        chosen = chance.sample(sources, 3)
        parts = [part for row in chosen for part in re.split(r"(?<=\.) ", row["text"]) if chance.random() < 0.8]
        parts += [f"Q{int(10 ** chance.uniform(2, 7))}".translate(letters) for _ in range(10)]
        chance.shuffle(parts)
        url = f"https://site{number % 100}.example/{number}"
        yield json.dumps({"id": str(number), "url": url, "title": chosen[0]["title"], "text": " ".join(parts)})


def latency(project, texts, **options):
    seconds = []
    for text in texts:
        started = time.process_time()
        project.search(text, **options)
        seconds.append(time.process_time() - started)
    return milliseconds(seconds)


def milliseconds(seconds):
    return f"{1000 * median(seconds):.1f} / {1000 * quantiles(seconds, n=20)[-1]:.1f}"


def megabytes(folder):
    return f"{sum(path.stat().st_size for path in folder.rglob('*') if path.is_file()) / 1e6:.0f}"


def speed(data, work, peers, count):
    english = [name for name, lang in LANGS.items() if lang == "en"]
    documents, project, theirs = (
        save(work / "large.jsonl", generated(data, english, count)),
        work / "large",
        work / "bm25s",
    )
    long = [json.loads(line)["text"] for name in english for line in lines(data, name, "queries.jsonl")]
    short = [" ".join(re.findall(r"\w{4,}", text)[-3:]) for text in long]
    make_corpus(documents, project, "en")
    with documents.open(encoding="utf-8") as file:
        print(f"{count:,} documents, {sum(len(json.loads(line)['text'].split()) for line in file):,} words\n")
    tagging = "import sys, webfoot; webfoot.Project(sys.argv[1]).sql('FROM tokens LIMIT 0')"
    costs = {
        "webfoot: tagging, which terms and statistics share": measure([WEBFOOT[0], "-c", tagging, project]),
        "webfoot index": measure([*WEBFOOT, "index", "-p", project, "--workers", 1]),
        "webfoot index, again": measure([*WEBFOOT, "index", "-p", project]),
        "webfoot search, one query": measure([*WEBFOOT, "search", "-p", project, long[0]]),
    }
    folder = Project(project)
    times = {"webfoot, with snippets": [latency(folder, short), latency(folder, long)]}
    times["webfoot, one site"] = [latency(folder, texts, site="site7.example") for texts in (short, long)]
    times["webfoot, feedback"] = [latency(folder, texts, feedback=True) for texts in (short, long)]
    sizes = [
        ["webfoot: index", megabytes(project / "index")],
        ["webfoot: entries", megabytes(project / "tables/entries")],
    ]
    if peers:
        costs["bm25s index"] = measure([peers, PEER, "index", documents, "en", theirs])
        files = [
            save(work / f"{len(t)}-{n}.jsonl", (json.dumps({"id": "1", "text": text}) for text in t))
            for n, t in enumerate((long[:1], short, long))
        ]
        costs["bm25s, one query"] = measure([peers, PEER, "search", files[0], "en", theirs, 10])
        timed = (measure([peers, PEER, "time", path, "en", theirs]).output.split() for path in files[1:])
        times["bm25s, ids only"] = [milliseconds(list(map(float, seconds))) for seconds in timed]
        sizes.append(["bm25s", megabytes(theirs)])
    print_table(["Command", "CPU s", "Peak MB"], [[k, f"{c.cpu:.2f}", f"{c.peak_mb:.0f}"] for k, c in costs.items()])
    print_table(
        ["CPU ms, median / 95th percentile", "three words", "whole queries"], [[k, *v] for k, v in times.items()]
    )
    print_table(["On disk", "MB"], sizes)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peers", help="a Python that has peers/search.txt installed")
    parser.add_argument("--only", choices=["quality", "speed"])
    parser.add_argument("--documents", type=int, default=100_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        if arguments.only != "speed":
            quality(arguments.data, Path(work), arguments.peers)
        if arguments.only != "quality":
            speed(arguments.data, Path(work), arguments.peers, arguments.documents)


if __name__ == "__main__":
    main()
