"""Scores for records whose columns have other names than the labels' slots. Each slot takes its best column."""

from collections import defaultdict

from benchmarks.extraction_scores import f_measure, listed, load, squeezed, tally

SETS = ("swde", "recipes", "wien", "shops", "irregular")
PAGES = 10


def sites_of(data, name):
    sites = defaultdict(list)
    for page in load(data, name):
        sites[page["group"]].append(page)
    return [pages[:PAGES] for pages in sites.values()]


def best_table(page, tables):
    """The table that holds most of the page's answers. For a page of one record, all its cells are one record."""
    answers = {squeezed(text) for record in page["records"] for value in record.values() for text in listed(value)}

    def held(table):
        return len(answers & {squeezed(text) for row in table for value in row.values() for text in listed(value)})

    table = max(tables, key=held, default=[])
    if len(page["records"]) == 1 and len(table) > 1:
        return [{f"{number} {key}": value for number, row in enumerate(table) for key, value in row.items()}]
    return table


def site_scores(pages, found):
    """The F1 of values and of whole records, given the records of each page."""

    def kept(records, chosen):
        return [{slot: record[column] for slot, column in chosen.items() if column in record} for record in records]

    def slot_score(slot, column):
        labelled = (page | {"records": kept(page["records"], {slot: slot})} for page in pages)
        return f_measure(tally(page, kept(own, {slot: column})) for page, own in zip(labelled, found, strict=True))

    columns = list(dict.fromkeys(column for records in found for record in records for column in record))
    chosen = {}
    for slot in dict.fromkeys(slot for page in pages for record in page["records"] for slot in record):
        scores = {column: slot_score(slot, column) for column in columns}
        if any(scores.values()):
            chosen[slot] = max(scores, key=scores.get)
    pairs = [(page, kept(records, chosen)) for page, records in zip(pages, found, strict=True)]
    return [f_measure(tally(page, records, whole) for page, records in pairs) for whole in (False, True)]
