"""Generate a French web corpus of any size, as WARC files, in the proportions of the paper's largest.

    python benchmarks/generated_corpus.py DATA FOLDER [--documents N]

The pages are made up. Each is real sentences drawn at random from DATA/terms, in a site's template. One long word in
four is swapped for a word drawn from a Zipf distribution without end: real French words first, invented ones in the
tail. So words and phrases keep growing with the corpus. Mirrors are planted: a page of a `miroir` site is a copy of an
earlier page, every other one with a paragraph added. `planted.json` has the counts.
"""

import argparse
import datetime
import json
import lzma
import re
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from html import escape
from pathlib import Path

import numpy as np
import wordfreq

from webfoot.web.warc.writing import record

PAPER_DOCUMENTS = 345_860
WORDS_PER_DOCUMENT = 743
MIRRORED = 0.05
SITES = 200
PER_FILE = 5000
_SYLLABLES = [
    c + v for c in ("b", "c", "d", "f", "g", "l", "m", "n", "p", "r", "s", "t", "v", "ch", "tr") for v in "aéiou"
]
_ENDINGS = ("tion", "ment", "eur", "isme", "ique", "age", "ité", "al")


@cache
def material(data):
    """The words of all sentences in one array, each sentence's bounds, which words may be swapped, and a word list."""
    sentences = []
    for path in sorted(data.glob("terms/fr_*.texts.jsonl.xz")):
        for line in lzma.decompress(path.read_bytes()).splitlines():
            parts = re.split(r"(?<=[.!?])\s+|\n", json.loads(line)["text"])
            sentences += [escape(s, quote=False).split() for s in parts if re.fullmatch(r"[A-ZÉ].{40,400}[.!?]", s)]
    words = np.array([word for sentence in sentences for word in sentence], object)
    swappable = np.array([len(word) > 6 and word.isalpha() and word.islower() for word in words])
    listed = [word for word in wordfreq.top_n_list("fr", 60_000) if len(word) > 5 and word.isalpha()]
    return words, np.cumsum([0, *map(len, sentences)]), swappable, listed


def word_of_rank(rank, listed):
    if rank < len(listed):
        return listed[rank]
    rank, ending = divmod(rank, len(_ENDINGS))
    syllables = []
    while rank:
        rank, index = divmod(rank, len(_SYLLABLES))
        syllables.append(_SYLLABLES[index])
    return "".join(syllables) + _ENDINGS[ending]


def paragraphs(chance, data, length):
    """Paragraphs of four sentences, with at least `length` words in all."""
    words, bounds, swappable, listed = material(data)
    chosen = chance.integers(len(bounds) - 1, size=length // 5 + 4)
    ends = np.cumsum(bounds[chosen + 1] - bounds[chosen])
    count = int(np.searchsorted(ends, length)) + 1
    positions = np.concatenate([np.arange(bounds[one], bounds[one + 1]) for one in chosen[:count]])
    text = words[positions]
    swapped = np.flatnonzero(swappable[positions] & (chance.random(len(text)) < 0.25))
    ranks = np.minimum(1000 * chance.pareto(0.6, len(swapped)), 1e15).astype(np.int64)
    text[swapped] = [word_of_rank(rank, listed) for rank in ranks.tolist()]
    return [" ".join(part) for part in np.split(text, ends[3 : count - 1 : 4])]


@cache
def template(site):
    """About 15 kB of a newspaper's furniture, as the text before the article and the text after it."""
    names = wordfreq.top_n_list("fr", 5000)[1000:]
    chance = np.random.default_rng(list(site.encode()))

    def links(count, kind):
        picks = [names[index] for index in chance.integers(len(names), size=count)]
        return "".join(f'<li class="{kind}-item"><a href="/{kind}/{name}/">{name.title()}</a></li>\n' for name in picks)

    style = "".join(f".c{n}{{margin:{n}px;color:#{chance.integers(1 << 24):06x}}}\n" for n in range(260))
    before = f'<style>{style}</style></head><body><header><nav class="menu"><ul>{links(50, "menu")}</ul></nav></header>'
    after = (
        f'<aside class="sidebar"><h3>À lire aussi</h3><ul>{links(20, "related")}</ul></aside>'
        f"<footer><ul>{links(15, 'footer')}</ul><p>© {site}. Tous droits réservés.</p></footer></body></html>"
    )
    return before, after


def response(site, number, title, body):
    date = datetime.date(2024, 1, 1) + datetime.timedelta(number % 730)
    before, after = template(site)
    article = "".join(f"<p>{paragraph}</p>\n" for paragraph in body)
    html = (
        f'<!doctype html><html lang="fr"><head><meta charset="utf-8"><title>{title} | {site}</title>'
        f'<meta property="article:published_time" content="{date}">{before}'
        f"<main><article><h1>{title}</h1>{article}</article></main>{after}"
    ).encode()
    block = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: %d\r\n\r\n%b" % (len(html), html)
    fields = {"WARC-Target-URI": f"http://{site}/article/{number}.html"}
    return record("response", "application/http; msgtype=response", block, fields), len(html)


def write_file(data, folder, numbers):
    chance, counts = np.random.default_rng(numbers.start), Counter()
    with (folder / f"generated-{numbers.start:07}.warc.gz").open("wb") as file:
        for number in numbers:
            first, *body = paragraphs(chance, data, int(chance.gamma(3, (WORDS_PER_DOCUMENT - 200) / 3)) + 190)
            title, body = " ".join(first.split()[:9]), [first, *body]
            pages = [(f"journal{number % SITES}.example", body)]
            if number % SITES < MIRRORED * SITES:
                note = [f"L'article {number} est reproduit avec l'accord de son auteur."] * (number // SITES % 2)
                pages.append((f"miroir{number % SITES}.copie.example", body + note))
            for site, content in pages:
                packed, size = response(site, number, title, content)
                file.write(packed)
                counts.update(pages=1, html_bytes=size)
            counts.update(documents=1, mirrors=len(pages) - 1, words=sum(p.count(" ") + 1 for p in [title, *body]))
    return counts


def generate(data, folder, documents):
    """Write the corpus into `folder`, unless it is there already, and return its counts."""
    planted = folder / "planted.json"
    if not planted.exists():
        folder.mkdir(parents=True, exist_ok=True)
        parts = [range(start, min(start + PER_FILE, documents)) for start in range(0, documents, PER_FILE)]
        with ProcessPoolExecutor() as pool:
            counts = sum(pool.map(write_file, [data] * len(parts), [folder] * len(parts), parts), Counter())
        planted.write_text(json.dumps(counts))
    return json.loads(planted.read_text())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--documents", type=int, default=PAPER_DOCUMENTS)
    arguments = parser.parse_args()
    print(generate(arguments.data, arguments.folder, arguments.documents))
