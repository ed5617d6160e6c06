"""Run one learner on the splits of a job file: `python extraction_systems.py SYSTEM JOB`.

A learner takes the labelled training pages and returns a function from a page to its records. The result, with the
CPU time of both steps, is printed as JSON. The peers need only their own libraries.
"""

import json
import re
import sys
import time
from bisect import bisect_right
from collections import defaultdict
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

from extraction_scores import f_measure, listed, tally


def webfoot(pages):
    from webfoot.api.extraction import learn
    from webfoot.page import read_page

    rules = learn(pages)
    return lambda page: rules.extract(read_page(page["content"], page["media_type"]))


def list_slots(pages):
    lists = {slot for page in pages for one in page["records"] for slot in one if isinstance(one[slot], list)}
    return lists - {slot for page in pages for slot in page.get("any_of", ())}


def autoscraper(pages):
    """It finds many rules for a slot, and leaves the choice to its user. Here the training pages choose."""
    import autoscraper
    from bs4 import BeautifulSoup

    class AutoScraper(autoscraper.AutoScraper):
        @classmethod
        def _get_soup(cls, url=None, html=None, request_args=None):
            try:
                return super()._get_soup(html=html)
            except ValueError:  # Its parser fails on an attribute whose name begins with a brace.
                return BeautifulSoup(html, "html.parser")

    scraper, lists, many = AutoScraper(), list_slots(pages), any(len(page["records"]) > 1 for page in pages)
    for page in pages:
        wanted = defaultdict(list)
        for slot, value in (pair for record in page["records"][:3] for pair in record.items()):
            wanted[slot] += listed(value)[:3]
        if wanted:
            scraper.build(html=page["content"], wanted_dict=wanted, update=True)

    def apply(rule, soup):
        stack, mode = rule
        one = AutoScraper([stack])
        if mode == "exact":
            return one.get_result_exact(soup=soup, unique=False)
        return one.get_result_similar(soup=soup, unique=False, contain_sibling_leaves=mode == "siblings")

    def assemble(columns):
        if many:
            rows = zip_longest(*columns.values())
            return [{slot: text for slot, text in zip(columns, row, strict=True) if text} for row in rows]
        return [{slot: texts if slot in lists else texts[0] for slot, texts in columns.items() if texts}]

    def merit(slot, columns):
        labelled = (page | {"records": [{slot: r[slot]} for r in page["records"] if slot in r]} for page in pages)
        return f_measure(tally(page, assemble({slot: texts})) for page, texts in zip(labelled, columns, strict=True))

    soups, kept = [AutoScraper._get_soup(html=page["content"]) for page in pages], defaultdict(list)
    for slot in dict.fromkeys(stack["alias"] for stack in scraper.stack_list):
        stacks = [stack for stack in scraper.stack_list if stack["alias"] == slot]
        rules = [(stack, mode) for mode in ("similar", "exact", "siblings") for stack in stacks]
        results, found = [[apply(rule, soup) for soup in soups] for rule in rules], [[] for _ in pages]
        while True:
            trials = [[old + new for old, new in zip(found, result, strict=True)] for result in results]
            best = max(range(len(rules)), key=lambda number: merit(slot, trials[number]))
            if merit(slot, trials[best]) <= merit(slot, found):
                break
            kept[slot].append(rules[best])
            found = trials[best]

    def extract(page):
        soup = AutoScraper._get_soup(html=page["content"])
        return assemble({slot: [text for rule in rules for text in apply(rule, soup)] for slot, rules in kept.items()})

    return extract


def crf_tokens(page):
    """Each token of the page's visible text, and its features."""
    text, starts = page["visible"], [start for start, _ in page["elements"]]
    tokens = list(re.finditer(r"\d+|[^\W\d]+|\.+|\S", text))
    own, context, first, end = [], [], "", 0
    for token in tokens:
        gap, end, word = text[end : token.start()], token.end(), token[0].lower()
        first = word if "\n" in gap else first
        shape = re.sub(r"(.)\1+", r"\1\1", re.sub("[A-Z]", "A", re.sub("[a-z]", "a", re.sub(r"\d", "0", token[0]))))
        own.append([f"word={word}", f"shape={shape}", f"gap={min(gap.count(chr(10)), 2)}{min(len(gap), 2)}"])
        element = page["elements"][bisect_right(starts, token.start()) - 1][1] if starts else []
        context.append([f"line={first}", f"prefix={word[:3]}", f"suffix={word[-3:]}", *element])
    window = [[j for j in range(i - 3, i + 4) if 0 <= j < len(tokens)] for i in range(len(tokens))]
    return tokens, [context[i] + [f"{j - i}{f}" for j in near for f in own[j]] for i, near in enumerate(window)]


def crf(pages):
    """A linear-chain CRF with begin and inside tags. It is given the text and where each label stands in it."""
    import pycrfsuite

    trainer, tagger = pycrfsuite.Trainer(verbose=False), pycrfsuite.Tagger()
    trainer.set_params({"c1": 0.02, "c2": 0.02, "max_iterations": 60, "feature.possible_transitions": True})
    for page in pages:
        tokens, features = crf_tokens(page)
        tags, ends = ["O"] * len(tokens), [token.end() for token in tokens]
        for slot, start, end in page["spans"]:
            first, last = bisect_right(ends, start), bisect_right(ends, end)
            tags[first:last] = [f"{'I' if number > first else 'B'}{slot}" for number in range(first, last)]
        trainer.append(features, tags)
    with TemporaryDirectory() as folder:
        trainer.train(f"{folder}/model")
        tagger.open(f"{folder}/model")
    lists, many = list_slots(pages), any(len(page["records"]) > 1 for page in pages)
    headings = {slot for page in pages for slot in page["headings"]}

    def extract(page):
        tokens, features = crf_tokens(page)
        spans = []
        for number, (token, tag) in enumerate(zip(tokens, tagger.tag(features), strict=True)):
            if tag[0] == "I" and spans and spans[-1][0] == tag[1:]:
                spans[-1][2] = token.end()
            elif tag != "O":
                spans.append([tag[1:], token.start(), token.end(), tagger.marginal(tag, number)])
        records, inherited = [], {}
        for slot, start, end, _ in spans if many else sorted(spans, key=lambda span: -span[3]):
            text = page["visible"][start:end]
            if slot in headings:
                inherited[slot] = text
                continue
            if not records or (many and slot in records[-1]):
                records.append(dict(inherited))
            if slot in lists:
                records[-1].setdefault(slot, []).append(text)
            records[-1].setdefault(slot, text)
        return records

    return extract


def main(system, job):
    learner, job = (
        {"webfoot": webfoot, "autoscraper": autoscraper, "crf": crf}[system],
        json.loads(Path(job).read_text()),
    )
    pages, results = job["pages"], []
    learner([pages[job["splits"][0][0][0]]])(pages[0])  # Imports are no part of the times.
    for training, test in job["splits"]:
        unlabelled = [{k: v for k, v in pages[number].items() if k not in ("records", "spans")} for number in test]
        started = time.process_time()
        extract = learner([pages[number] for number in training])
        learned = time.process_time()
        records = [extract(page) for page in unlabelled]
        results.append({"records": records, "learn": learned - started, "extract": time.process_time() - learned})
    print(json.dumps(results))


if __name__ == "__main__":
    main(*sys.argv[1:])
