import itertools
import random

import numpy as np

from webfoot.corpus import minhash
from webfoot.corpus.duplicates import buckets, find_duplicates


def words(seed, count):
    chance = random.Random(seed)
    return [f"w{chance.randrange(10**6)}" for _ in range(count)]


def duplicates(texts, similarity=0.8):
    sets = [minhash.shingle_set(text) for text in texts]
    sketches = np.array([minhash.sketch(one) for one in sets])
    found = find_duplicates(sketches, buckets(sketches), np.arange(len(texts)), sets.__getitem__, similarity)
    return {one.row: one.original for one in found}


def test_the_threshold_is_exact():
    texts, wanted = [], {}
    for seed, kept in enumerate(range(140, 200)):
        whole = words(seed, 204)
        texts += [" ".join(whole), " ".join(whole[: kept + 4])]
        wanted |= {2 * seed + 1: 2 * seed} if kept >= 160 else {}
    assert duplicates(texts) == wanted


def test_a_chain_of_small_changes_does_not_drop_what_resembles_nothing_kept():
    whole = words(0, 400)
    assert duplicates([" ".join(whole[start : start + 300]) for start in (0, 25, 50)]) == {1: 0}


def test_pages_that_share_a_template_stay_while_their_copies_go():
    template = words("template", 150)
    pages = [" ".join(template + words(seed, 50)) for seed in range(400)]
    copies = [f"{page} printed" for page in pages[::10]]
    assert duplicates(pages + copies) == dict(zip(itertools.count(400), range(0, 400, 10)))


def test_case_punctuation_and_unspaced_scripts():
    chinese = "".join(chr(0x4E00 + n) for n in range(200))
    assert duplicates(["Hello, World!", "hello world", "hello", chinese, chinese[:-3], "?", "!"]) == {1: 0, 4: 3}


def test_equal_pages_meet_among_many_that_nearly_agree():
    pages = [" ".join([*words("template", 700), str(number)]) for number in range(100)]
    assert duplicates(pages * 2, similarity=1) == {100 + number: number for number in range(100)}
