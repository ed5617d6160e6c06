"""The records of a project's pages: the labels where a person has finished a page, and elsewhere what rules find."""

from collections.abc import Sequence
from pathlib import Path

from webfoot.extraction.attributes import addresses, base_of, resolved
from webfoot.extraction.labels.occurrences import TEXT
from webfoot.extraction.records import Record, Value
from webfoot.extraction.rules import Rules
from webfoot.page import Page
from webfoot.project.folder import Folder
from webfoot.project.labelling.files import LabelledPage, Mark, read_labels


def finished_files(project: Folder) -> list[Path]:
    """The files of finished pages, one for each set of labels."""
    return sorted(path for path in project.labels.glob("*.jsonl") if "." not in path.stem)


class LabelledRecords:
    """A rule set with its labels: the set of the same name if it has all the slots, or else any with just those."""

    def __init__(self, files: Sequence[Path], name: str, rules: Rules) -> None:
        self._rules = rules
        self._pages: dict[str, LabelledPage] = {}
        for path in [path for path in files if path.stem == name] or files:
            pages = read_labels(path, done=True).values()
            slots = {slot for page in pages for record in page.records for slot in record}
            if slots == set(rules.slots) or (path.stem == name and slots >= set(rules.slots)):
                self._pages |= {page.resource.id: page for page in pages}

    def records(self, name: str, page: Page) -> list[Record]:
        """A page's labels hold as long as its text is the one that was labelled."""
        found, labelled = self._rules.model.extract(page), self._pages.get(name)
        if not labelled or labelled.resource.page().text != page.text:
            return found
        lists = {slot for record in found for slot, values in record.items() if isinstance(values, list)}
        records: list[Record] = []
        for marks in labelled.records:
            values = {
                slot: [_value(mark, page) for mark in marks[slot]] for slot in self._rules.slots if marks.get(slot)
            }
            records.append({slot: own if slot in lists or len(own) > 1 else own[0] for slot, own in values.items()})
        return [record for record in records if record]


def _value(mark: Mark, page: Page) -> Value:
    """An address is given as a browser would follow it, as the rules give it."""
    hidden = page.text[mark.start : mark.end].split() != mark.text.split()
    name = next((name for _, name, address in addresses(page) if address == mark.text), None) if hidden else None
    text = resolved(mark.text, name, base_of(page)) if name else mark.text
    return Value(text, mark.start, mark.end, "label", 1.0, name or TEXT)
