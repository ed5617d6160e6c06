"""Made-up texts and pages for tests."""

import json
import random

_WORDS = """river stone market winter garden window letter morning village teacher bridge forest harbour engine
candle mirror doctor island valley ticket orange pencil rabbit silver summer thunder wagon yellow basket
castle""".split()  # noqa: SIM905


def prose(seed, words=120):
    """English-looking sentences. Two seeds share almost no run of five words."""
    chance = random.Random(seed)
    sentences = (
        "The {} {} of the {} was near the {} and the {}.".format(*chance.choices(_WORDS, k=5))
        for _ in range(words // 12)
    )
    return " ".join(sentences)


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def text_rows(seeds, words=120):
    return [{"id": f"text-{seed}", "text": prose(seed, words)} for seed in seeds]
