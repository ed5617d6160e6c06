"""Terms beside spaCy's noun chunks: agreement with ACTER's lists, cost as a whole process, and a project's answers."""

import argparse
import json
import tempfile
import time
from pathlib import Path
from statistics import mean, median

import numpy as np
from generated_corpus import paragraphs
from measuring import WEBFOOT, measure, print_table
from terms_scores import agreement, texts

import webfoot
from webfoot import Project
from webfoot.project.project import folder_of
from webfoot.project.stages import tokens
from webfoot.terminology.scores import MEASURES

LANGS = ("fr", "en", "nl")
DOMAINS = ("corp", "wind", "equi")
PEER = Path(__file__).parent / "peers" / "spacy_noun_chunks.py"
SHORT = "Les éoliennes en mer produisent de l'énergie éolienne, que le réseau électrique doit absorber."


def save(path, documents):
    """Write texts as JSON Lines, and return their number of words."""
    words = 0
    with path.open("w", encoding="utf-8") as file:
        for number, text in enumerate(documents):
            words += len(text.split())
            file.write(json.dumps({"id": str(number), "text": text}, ensure_ascii=False) + "\n")
    return words


def generated(data, documents, length):
    chance = np.random.default_rng(0)
    return ("\n\n".join(paragraphs(chance, data, length)) for _ in range(documents))


def quality_row(data, lang, system, rankings):
    scores = [agreement(data, lang, domain, ranked) for domain, ranked in zip(DOMAINS, rankings, strict=True)]
    f1, top = zip(*scores, strict=True)
    return [lang, system, *(f"{value:.1f}" for value in (*f1, mean(f1))), f"{mean(top):.0f}"]


def quality_rows(data):
    for lang in LANGS:
        for by in MEASURES:
            found = (webfoot.terms(texts(data, lang, domain), lang=lang, top=2000, by=by) for domain in DOMAINS)
            yield quality_row(data, lang, by, [[term.variants for term in ranked] for ranked in found])


def run_spacy(data, work, python):
    """Its rankings of the French domains, its words per CPU second after start-up, and its cost on a short text."""
    source = work / "peer.jsonl"
    save(source, [SHORT])
    start = measure([python, PEER, source])
    rankings, words, cpu = [], 0, 0
    for domain in DOMAINS:
        words += save(source, texts(data, "fr", domain))
        cost = measure([python, PEER, source])
        rankings.append([json.loads(line)["variants"] for line in cost.output.splitlines()])
        cpu += cost.cpu - start.cpu
    return rankings, words / cpu, start


def cost_rows(data, work, millions, peer_rate):
    inputs = {
        "one sentence, language detected": ([SHORT], []),
        "ACTER, French": ([text for domain in DOMAINS for text in texts(data, "fr", domain, False)], ["--lang", "fr"]),
        **{f"generated, {size}M": (generated(data, 1000 * size, 1000), ["--lang", "fr"]) for size in millions},
    }
    for name, (documents, options) in inputs.items():
        words = save(work / "texts.jsonl", documents)
        cost = measure([*WEBFOOT, "terms", work / "texts.jsonl", *options, "--workers", 1])
        rate = words / cost.cpu
        times = f"{rate / peer_rate:.0f}" if peer_rate and rate > peer_rate else ""
        yield name, f"{words:,}", f"{cost.cpu:.2f}", f"{rate:,.0f}", times, f"{cost.peak_mb:.0f}"


def milliseconds(calls):
    spent = []
    for call in calls:
        started = time.process_time()
        call()
        spent.append(1000 * (time.process_time() - started))
    return f"{median(spent):.0f}", f"{max(spent):.0f}"


def project_tables(data, work, documents):
    project, source = Project(work / "project"), work / "texts.jsonl"
    save(source, generated(data, documents, 300))
    measure([*WEBFOOT, "corpus", source, "-p", project.path, "--keep-duplicates", "--lang", "fr"])
    tokens.shards(folder_of(project))
    cost = measure([*WEBFOOT, "terms", "-p", project.path, "--workers", 1])
    print_table(
        ["From tokens to terms", "CPU s", "Peak MB"],
        [[f"{documents:,} documents", f"{cost.cpu:.1f}", f"{cost.peak_mb:.0f}"]],
    )
    listed = project.terms(2000)
    sample = listed[::100]
    calls = {
        "50 terms, by each measure": [lambda by=by: project.terms(50, by=by) for by in MEASURES],
        "50 terms, after the first 1,000": [lambda: project.terms(50, offset=1000)] * 3,
        "20 `occurrences` of a term": [lambda t=t: project.occurrences(t.term_id, 20) for t in sample],
        "20 `concordance` lines": [lambda t=t: list(project.concordance(t.term, 20)) for t in sample],
    }
    print_table(["Call", "Median CPU ms", "Worst"], ([name, *milliseconds(some)] for name, some in calls.items()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peers", metavar="PYTHON", help="an interpreter that has peers/terms.txt installed")
    parser.add_argument("--millions", type=int, nargs="*", default=[1, 10], help="sizes of the generated texts")
    parser.add_argument("--documents", type=int, default=100_000, help="size of the project; 0 for none")
    arguments = parser.parse_args()
    data = arguments.data
    with tempfile.TemporaryDirectory() as folder:
        work, rows, rate = Path(folder), list(quality_rows(data)), None
        if arguments.peers:
            rankings, rate, start = run_spacy(data, work, arguments.peers)
            rows.append(quality_row(data, "fr", "spaCy's chunks, by frequency", rankings))
            print(f"spaCy: {rate:,.0f} words per CPU s, after {start.cpu:.1f} s and {start.peak_mb:.0f} MB to start.\n")
        print_table(["Language", "Ranking", *DOMAINS, "Mean F1", "True in top 100"], rows)
        header = ["Input", "Words", "CPU s", "Words per CPU s", "Times spaCy", "Peak MB"]
        print_table(header, cost_rows(data, work, arguments.millions, rate))
        if arguments.documents:
            project_tables(data, work, arguments.documents)


if __name__ == "__main__":
    main()
