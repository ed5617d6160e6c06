"""Rank the noun chunks of a JSON Lines file of French texts by frequency, with spaCy. Prints rows like `terms`."""

import json
import sys
from collections import Counter, defaultdict
from itertools import dropwhile
from pathlib import Path

import spacy

nlp = spacy.load("fr_core_news_sm", exclude=["ner"])
forms = defaultdict(Counter)
with Path(sys.argv[1]).open(encoding="utf-8") as file:
    paragraphs = (part for line in file for part in json.loads(line)["text"].split("\n\n"))
    for doc in nlp.pipe(paragraphs, batch_size=64):
        for chunk in doc.noun_chunks:
            if words := list(dropwhile(lambda token: token.pos_ in ("DET", "PRON", "ADP", "PUNCT", "NUM"), chunk)):
                span = doc[words[0].i : chunk.end]
                forms[span.lemma_.lower()][span.text] += 1
for counts in sorted(forms.values(), key=Counter.total, reverse=True):
    variants = [form for form, _ in counts.most_common()]
    print(json.dumps({"term": variants[0], "variants": variants}))
