"""bm25s with Snowball stems and its longer stop list, as a command. Run by search.py under the peers' Python.

index DOCUMENTS LANG FOLDER
search QUERIES LANG FOLDER TOP    prints a TREC run
"""

import json
import sys
from pathlib import Path

import bm25s
import Stemmer

action, source, lang, folder, *rest = sys.argv[1:]
stemmer = Stemmer.Stemmer(lang)
with Path(source).open(encoding="utf-8") as file:
    rows = [json.loads(line) for line in file]


def tokenize(texts, **options):
    return bm25s.tokenize(
        texts, stopwords={"en": "en_plus"}.get(lang, lang), stemmer=stemmer, show_progress=False, **options
    )


if action == "index":
    model = bm25s.BM25()
    model.index(tokenize([f"{row['title']} {row['text']}" for row in rows]), show_progress=False)
    model.save(folder)
    Path(folder, "ids.json").write_text(json.dumps([row["id"] for row in rows]))
else:
    model, ids = bm25s.BM25.load(folder, mmap=True), json.loads(Path(folder, "ids.json").read_text())
    top = min(int(rest[0]), len(ids))
    for row in rows:
        (found,), (scores,) = model.retrieve(tokenize([row["text"]], return_ids=False), k=top, show_progress=False)
        ranked = enumerate(zip(found.tolist(), scores.tolist(), strict=True), 1)
        sys.stdout.writelines(
            f"{row['id']} Q0 {ids[at]} {rank} {score} bm25s\n" for rank, (at, score) in ranked if score
        )
