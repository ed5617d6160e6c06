"""Precision and recall of near-duplicates, on real texts with edited copies planted among them.

The truth is worked out here from sets of words, with none of Webfoot's hashing.
"""

import argparse
import json
import random
import re
import tempfile
from pathlib import Path

from measuring import WEBFOOT, measure, print_table
from text_scores import read_set

import webfoot

SIMILARITY = 0.8
COPIES = 6


def shingles(words: list[str]) -> set[tuple[str, ...]]:
    return set(zip(*(words[start:] for start in range(5)), strict=False))


def jaccard(first: list[str], second: list[str]) -> float:
    one, other = shingles(first), shingles(second)
    return len(one & other) / len(one | other)


def edited(words: list[str], draw: random.Random) -> list[str]:
    """A copy with up to 4% of its words changed, and perhaps its end cut off: a similarity of about 0.55 to 1."""
    rate, kept = draw.uniform(0, 0.04), draw.choice([1, draw.uniform(0.8, 1)])
    return [draw.choice(words) if draw.random() < rate else word for word in words[: round(kept * len(words))]]


def planted(data: Path) -> dict[str, list[str]]:
    """The words of each document. Each text comes `COPIES` times, shuffled anew, and each of those has one copy."""
    draw, documents = random.Random(0), {}
    texts = [row["text"] for name in ("articles", "wcxb") for row in read_set(data, name)]
    for number, text in enumerate(texts * COPIES):
        words = re.findall("[a-z]+", text.lower())
        if len(words) >= 50:
            original = words if number < len(texts) else draw.sample(words, len(words))
            documents |= {f"{number}": original, f"{number} copy": edited(original, draw)}
    return documents


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    documents = planted(parser.parse_args().data)
    with tempfile.TemporaryDirectory() as folder:
        source, project = Path(folder, "texts.jsonl"), Path(folder, "project")
        source.write_text("".join(json.dumps({"id": k, "text": " ".join(v)}) + "\n" for k, v in documents.items()))
        cost = measure([*WEBFOOT, "corpus", source, "-p", project, "--lang", "en", "--workers", 1])
        rows = webfoot.Project(project).sql("SELECT id, duplicate_of FROM documents WHERE duplicate_of IS NOT NULL")
    found = {row["id"]: row["duplicate_of"] for row in rows.to_pylist()}
    right = sum(jaccard(documents[name], documents[kept]) >= SIMILARITY for name, kept in found.items())
    pairs = {
        name: jaccard(words, documents[name.removesuffix(" copy")])
        for name, words in documents.items()
        if name.endswith(" copy")
    }
    table = []
    for low, high in ((SIMILARITY, 1), (SIMILARITY, 0.82)):
        wanted = [name for name, similarity in pairs.items() if low <= similarity <= high]
        recall = sum(name in found for name in wanted) / len(wanted)
        table.append([f"{low} to {high}", len(wanted), f"{recall:.4f}"])
    print_table(["Planted copies of similarity", "Number", "Recall"], table)
    figures = [len(documents), len(found), f"{right / len(found):.4f}", f"{cost.cpu:.1f}", f"{cost.peak_mb:.0f}"]
    print_table(["Documents", "Dropped", "Precision", "CPU s", "Peak MB"], [figures])


if __name__ == "__main__":
    main()
