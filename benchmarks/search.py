"""Search beside bm25s, as whole commands: ranking on judged collections, and speed on generated corpora."""

import argparse
import json
import random
import re
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean, median

from measuring import WEBFOOT, measure, print_table
from search_scores import LANGS, TOP, mean_average_precision, read_collection

import webfoot

PEER = Path(__file__).parent / "peers" / "bm25s_search.py"


def save(path, rows):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{json.dumps(row)}\n" for row in rows)
    return path


def read_run(cost):
    rankings = defaultdict(list)
    for query, _, doc, *_ in map(str.split, cost.output.splitlines()):
        rankings[query].append(doc)
    return rankings


def make_corpus(documents, project, lang):
    return measure([*WEBFOOT, "corpus", documents, "-p", project, "--keep-duplicates", "--lang", lang, "--workers", 1])


def batch(project, queries, top):
    return [*WEBFOOT, "search", "-p", project, "--queries", queries, "--top", top, "--format", "trec"]


def quality(data, work, peers):
    for stripped in (False, True):
        scores = defaultdict(list)
        for name, lang in LANGS.items():
            documents, queries, relevant = read_collection(data, name, stripped)
            documents, queries = save(work / "documents.jsonl", documents), save(work / "queries.jsonl", queries)
            project, theirs = work / f"{name}-{stripped}", work / f"{name}-{stripped}-bm25s"
            make_corpus(documents, project, lang)
            measure([peers, PEER, "index", documents, lang, theirs])
            commands = {
                "bm25s": [peers, PEER, "search", queries, lang, theirs, TOP],
                "webfoot": batch(project, queries, TOP),
            }
            if not stripped:
                commands["webfoot `--feedback`"] = [*commands["webfoot"], "--feedback"]
            for label, command in commands.items():
                scores[label].append(mean_average_precision(read_run(measure(command)), relevant))
        scores = {label: [*row, mean(row)] for label, row in scores.items()}
        rows = [[label, *(f"{score:.1f}" for score in row)] for label, row in scores.items()]
        gains = (
            f"{100 * (ours / theirs - 1):+.1f}%"
            for ours, theirs in zip(scores["webfoot"], scores["bm25s"], strict=True)
        )
        rows.insert(2, ["gain", *gains])
        print_table(["MAP, stripped" if stripped else "MAP", *LANGS, "mean"], rows)


def generated(abstracts, count, mixed):
    """Each has most sentences of `mixed` real abstracts, and made-up words, so that the vocabulary grows."""
    chance, letters = random.Random(1), str.maketrans("0123456789", "bakotimuze")
    for number in range(count):
        chosen = chance.sample(abstracts, mixed)
        parts = [part for row in chosen for part in re.split(r"(?<=\.) ", row["text"]) if chance.random() < 0.8]
        parts += [f"Q{int(10 ** chance.uniform(2, 7))}".translate(letters) for _ in range(3 * mixed)]
        chance.shuffle(parts)
        yield {"id": str(number), "title": chosen[0]["title"], "text": " ".join(parts)}


def megabytes(*folders):
    return f"{sum(path.stat().st_size for folder in folders for path in folder.rglob('*')) / 1e6:.0f}"


def speed(data, work, peers, count, mixed):
    english = [read_collection(data, name) for name, lang in LANGS.items() if lang == "en"]
    documents = save(
        work / "large.jsonl", generated([row for rows, _, _ in english for row in rows if row["text"]], count, mixed)
    )
    texts = [row["text"] for _, rows, _ in english for row in rows]
    short = [" ".join(re.findall(r"\w{4,}", text)[-3:]) for text in texts]
    project, theirs = work / "large", work / "bm25s"
    with documents.open(encoding="utf-8") as file:
        print(f"{count:,} documents, {sum(len(json.loads(line)['text'].split()) for line in file):,} words\n")
    print(f"webfoot corpus: {make_corpus(documents, project, 'en').cpu:.1f} CPU s\n")
    jobs = {
        "index": ([*WEBFOOT, "index", "-p", project, "--workers", 1], [peers, PEER, "index", documents, "en", theirs])
    }
    batches = {"one query": (texts[:1], 10), "whole queries": (texts, TOP), "three words": (short, TOP)}
    batches |= {"whole queries, five times": (texts * 5, 10)}
    for number, (label, (some, top)) in enumerate(batches.items()):
        queries = save(work / f"{number}.jsonl", ({"id": name, "text": text} for name, text in enumerate(some)))
        peer = [peers, PEER, "search", queries, "en", theirs, top]
        jobs[f"{label} ({len(some):,}), top {top:,}"] = batch(project, queries, top), peer
    rows = []
    for label, commands in jobs.items():
        ours, peer = map(measure, commands)
        rows.append(
            [label, *(f"{one.cpu:.2f} ({one.peak_mb:.0f})" for one in (ours, peer)), f"{ours.cpu / peer.cpu:.2f}"]
        )
    rows.append(
        ["MB on disk", megabytes(project / "tables/entries", project / "tables/search-index"), megabytes(theirs), ""]
    )
    print_table(["CPU s (peak MB)", "webfoot", "bm25s", "ratio"], rows)
    opened, seconds = webfoot.Project(project), []
    for text in short:
        started = time.process_time()
        opened.search(text)
        seconds.append(time.process_time() - started)
    print(f"Project.search, three words, ten hits with snippets: median {1000 * median(seconds):.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peers", required=True, help="a Python that has peers/search.txt installed")
    parser.add_argument("--only", choices=["quality", "speed"])
    parser.add_argument("--documents", type=int, default=67_000)
    parser.add_argument("--abstracts", type=int, default=1, help="how many make one generated document")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        if arguments.only != "speed":
            quality(arguments.data, Path(work), arguments.peers)
        if arguments.only != "quality":
            speed(arguments.data, Path(work), arguments.peers, arguments.documents, arguments.abstracts)


if __name__ == "__main__":
    main()
