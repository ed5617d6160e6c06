"""The analyser beside spaCy and sentencex: accuracy on raw text that no model was trained on, CPU time and memory."""

import argparse
import json
import lzma
import random
import re
import sys
import tempfile
import time
from itertools import accumulate
from pathlib import Path

from measuring import WEBFOOT, measure, print_table

from webfoot.lang.analyser import Analyser
from webfoot.lang.batching import batches
from webfoot.lang.grammar import load_grammar
from webfoot.lang.languages import Languages
from webfoot.lang.learning.scoring import agreement, score
from webfoot.lang.learning.treebank import TaggedWord
from webfoot.lang.tokeniser import Tokeniser

sys.path.append(str(Path(__file__).parents[1] / "training"))
import taggers

PEER = Path(__file__).parent / "peers" / "spacy_tags.py"
SPACY = {"fr": "fr_core_news_sm", "en": "en_core_web_sm"}
SCORED = {"fr": ["fr_sequoia-dev", "fr_gsd-dev"], "en": ["en_ewt-dev"]}
PEER_WORDS = 100_000


def save(path, texts):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps({"id": str(number), "text": text}) + "\n" for number, text in enumerate(texts))
    return path


def accuracy(data, peers, folder):
    """Webfoot's model is trained here, without any of the scored parts."""
    for lang, names in SCORED.items():
        parts = taggers.treebanks(lang, data)
        scored = {name: parts.pop(name) for name in names}
        analyser, tokeniser = (
            taggers.trained(lang, parts, taggers.lexicon_of(lang, data)),
            Tokeniser(load_grammar(lang)),
        )
        for name, sentences in scored.items():
            results = {"webfoot": score(analyser, sentences)}
            if peers:
                source = save(folder / "sentences.jsonl", (sentence.text for sentence in sentences))
                lines = measure([peers, PEER, SPACY[lang], source]).output.splitlines()
                found = ([TaggedWord(*word) for word in json.loads(line)] for line in lines)
                results["spaCy"] = agreement((sentence.words(tokeniser) for sentence in sentences), found)
            for system, result in results.items():
                yield name, system, f"{result.tokens:.1f}", f"{result.upos:.1f}", f"{result.lemmas:.1f}"


def sentence_ends(data):
    """F1 of the ends of sentences, in paragraphs of ten treebank sentences that have final punctuation."""
    import sentencex

    for name in ("fr_sequoia-dev", "fr_gsd-dev", "en_ewt-dev", "de_gsd-dev", "es_gsd-dev", "nl_lassysmall-dev"):
        lang = name[:2]
        texts = [
            text for text, _ in taggers.read(data / f"treebanks/{name}.conllu.xz") if re.search(r"[.!?]\W?$", text)
        ]
        wanted, ours, theirs = set(), set(), set()
        for first in range(0, len(texts), 10):
            paragraph = " ".join(group := texts[first : first + 10])
            wanted |= {(first, start) for start in accumulate(len(text) + 1 for text in group[:-1])}
            analysis = Languages().analyser(lang).analyse([paragraph])
            ours |= {(first, start) for start in analysis.start[analysis.sentences[1:-1]].tolist()}
            theirs |= {(first, one["start_index"]) for one in sentencex.get_sentence_boundaries(lang, paragraph)[1:]}
        yield name, *(f"{200 * len(found & wanted) / (len(found) + len(wanted)):.1f}" for found in (ours, theirs))


def real_texts(data, lang):
    paths = sorted(data.glob(f"terms/{lang}_*.texts.jsonl.xz"))
    return [json.loads(line)["text"] for path in paths for line in lzma.decompress(path.read_bytes()).splitlines()]


def growing(texts, copies):
    """Copies of the texts, each with a tenth of its long words respelled, so the vocabulary never stops growing."""
    dice = random.Random(0)

    def respelled(word):
        return "".join(dice.choices("bdlmrstaeiou", k=3)) + word[0] if dice.random() < 0.1 else word[0]

    return [re.sub(r"\b[a-zé]{7}", respelled, text) for _ in range(copies) for text in texts]


def words(texts):
    return sum(len(text.split()) for text in texts)


def speed(data, peers, folder):
    french = real_texts(data, "fr")
    inputs = [("fr", "French", french), ("en", "English", real_texts(data, "en"))]
    for lang, name, texts in [*inputs, ("fr", "French, generated", growing(french, 10))]:
        loaded = Languages().analyser(lang)
        analyser, started = Analyser(loaded.model, loaded.grammar), time.process_time()
        for batch in batches(texts, len):
            analyser.analyse(batch)
        count = words(texts)
        yield name, "`Analyser.analyse`", f"{count:,}", f"{count / (time.process_time() - started):,.0f}", ""
        source = save(folder / "texts.jsonl", texts)
        cost = measure([*WEBFOOT, "tag", source, "--lang", lang, "--workers", 1, "-o", folder / "out.conllu"])
        yield name, "`webfoot tag`", f"{count:,}", f"{count / cost.cpu:,.0f}", f"{cost.peak_mb:.0f}"
    for lang, name, texts in inputs if peers else ():
        lines = [line for text in texts for line in text.splitlines() if line.strip()]
        sample = lines[:: words(lines) // PEER_WORDS]
        start_up = measure([peers, PEER, SPACY[lang], save(folder / "texts.jsonl", ["Start."])])
        cost = measure([peers, PEER, SPACY[lang], save(folder / "texts.jsonl", sample)])
        rate = words(sample) / (cost.cpu - start_up.cpu)
        yield name, "spaCy, less its start-up", f"{words(sample):,}", f"{rate:,.0f}", f"{cost.peak_mb:.0f}"


def start_up():
    for lang in ("fr", "en", "de"):
        code = f"from webfoot.lang.languages import Languages; Languages().analyser({lang!r}).analyse(['Paris, 2002.'])"
        cost = min((measure([sys.executable, "-c", code]) for _ in range(3)), key=lambda cost: cost.cpu)
        yield lang, f"{cost.cpu:.2f}", f"{cost.peak_mb:.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peers", metavar="PYTHON", help="a Python that has benchmarks/peers/tagging.txt")
    arguments = parser.parse_args()
    print_table(["Part", "webfoot", "sentencex"], sentence_ends(arguments.data))
    print_table(["Language", "CPU s to load and analyse one line", "Peak MB"], start_up())
    with tempfile.TemporaryDirectory() as folder:
        job = (arguments.data, arguments.peers, Path(folder))
        print_table(["Text", "System", "Words", "Words per CPU s", "Peak MB"], speed(*job))
        print_table(["Part", "System", "Tokens", "UPOS", "Lemmas"], accuracy(*job))


if __name__ == "__main__":
    main()
