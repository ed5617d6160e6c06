"""The ACTER texts and term lists, and a ranking's agreement with them. Standard library only."""

import json
import lzma


def lines(data, name):
    return lzma.decompress((data / "terms" / f"{name}.xz").read_bytes()).decode().rstrip("\n").split("\n")


def texts(data, lang, domain, annotated=True):
    rows = map(json.loads, lines(data, f"{lang}_{domain}.texts.jsonl"))
    return [row["text"] for row in rows if row["annotated"] or not annotated]


def agreement(data, lang, domain, ranked):
    """F1 of the variants, cut where they are as many as the true terms, and the precision of the first 100 terms."""
    gold = {line.split("\t")[0] for line in lines(data, f"{lang}_{domain}.terms.tsv")}
    forms = list(dict.fromkeys(form.lower() for variants in ranked for form in variants))[: len(gold)]
    f1 = 200 * len(gold.intersection(forms)) / (len(gold) + len(forms))
    return f1, sum(variants[0].lower() in gold for variants in ranked[:100])
