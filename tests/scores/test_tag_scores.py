"""Tags and lemmas keep their accuracy on the raw text of treebanks.

The shipped models were trained on these very sentences, so the floors guard against regressions and are no results.
docs/benchmarks/ has figures for parts that were left out.
"""

import lzma
import re
from itertools import accumulate, pairwise
from statistics import mean

import pytest

import webfoot


def sentences(path, count):
    """The text and the (form, lemma, tag) of each word, for sentences that have no contraction or empty word."""
    blocks = lzma.decompress(path.read_bytes()).decode().split("\n\n")
    for block in [one for one in blocks if "# text = " in one and not re.search(r"(?m)^\d+[-.]", one)][:count]:
        words = [line.split("\t")[1:4] for line in block.split("\n") if line[:1].isdigit()]
        yield re.search(r"# text = (.*)", block)[1], words


def by_place(analyses):
    """Each word's lemma and tag, by its sentence and its range of characters other than white space."""
    places = {}
    for number, words in enumerate(analyses):
        bounds = pairwise(accumulate((len("".join(form.split())) for form, _, _ in words), initial=0))
        places |= {(number, *span): (lemma.lower(), tag) for span, (_, lemma, tag) in zip(bounds, words, strict=True)}
    return places


@pytest.mark.parametrize(
    ("part", "tags", "lemmas"),
    [("en_ewt-dev", 98, 98.2), ("fr_gsd-dev", 98.5, 99), ("de_gsd-dev", 98.5, 98.2), ("nl_alpino-dev", 98.1, 84)],
)
def test_tags_and_lemmas_keep_their_accuracy(data, part, tags, lemmas):
    texts, gold = zip(*sentences(data / "treebanks" / f"{part}.conllu.xz", 500), strict=True)
    tagged = webfoot.tag([{"id": str(number), "text": text} for number, text in enumerate(texts)], lang=part[:2])
    wanted = by_place(gold)
    found = by_place([(token.form, token.lemma, token.tag) for token in one.tokens] for one in tagged)
    pairs = [(word, found.get(place, (None, None))) for place, word in wanted.items()]
    assert 100 * mean(word[1] == guess[1] for word, guess in pairs) >= tags
    assert 100 * mean(word[0] == guess[0] for word, guess in pairs if word[1] in ("NOUN", "ADJ", "VERB")) >= lemmas
