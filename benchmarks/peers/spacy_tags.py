"""Print the forms, lemmas and tags of each text of a JSON Lines file, with a spaCy model: one JSON list a text."""

import json
import sys
from pathlib import Path

import spacy

nlp = spacy.load(sys.argv[1], exclude=["ner"])
with Path(sys.argv[2]).open(encoding="utf-8") as file:
    for doc in nlp.pipe((json.loads(line)["text"] for line in file), batch_size=64):
        list(doc.noun_chunks)
        print(json.dumps([(token.text, token.lemma_, token.pos_) for token in doc if not token.is_space]))
