"""Short ways to make examples, and to read what rules find."""

from webfoot.extraction.records import Example, Label
from webfoot.page import read_page


def example(content, records, name="page", url=None, any_of=()):
    labels = [
        Label(
            {slot: value if isinstance(value, list) else [value] for slot, value in record.items()},
            f"labels.csv, row {row}",
            frozenset(slot for slot, value in record.items() if isinstance(value, list)),
        )
        for row, record in enumerate(records, 2)
    ]
    return Example(name, read_page(content, url=url), labels, frozenset(any_of))


def extract(model, content, url=None):
    return [
        {slot: [one.text for one in found] if isinstance(found, list) else found.text for slot, found in record.items()}
        for record in model.extract(read_page(content, url=url))
    ]
