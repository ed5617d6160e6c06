"""The records of a project's pages: the labels where a person has finished a page, and elsewhere what rules find."""

from collections.abc import Sequence
from pathlib import Path

from webfoot.extraction.attributes import addresses, base_of, resolved
from webfoot.extraction.labels.occurrences import TEXT
from webfoot.extraction.records import Record, Value
from webfoot.extraction.rules import Rules
from webfoot.page import Page
from webfoot.project.folder import Folder
from webfoot.project.labelling.files import LabelledPage, Mark, read_labels, slots_of
from webfoot.project.labelling.pairing import partners
from webfoot.project.labelling.values import as_marks, text_mark


def finished_files(project: Folder) -> list[Path]:
    """The files of finished pages, one for each set of labels."""
    return sorted(path for path in project.labels.glob("*.jsonl") if "." not in path.stem)


class LabelledRecords:
    """A rule set with its labels: the set of the same name, or else any with just its slots."""

    def __init__(self, files: Sequence[Path], name: str, rules: Rules) -> None:
        self._rules = rules
        self._pages: dict[str, LabelledPage] = {}
        for path in [path for path in files if path.stem == name] or files:
            pages = read_labels(path, done=True).values()
            slots = set(slots_of(record for page in pages for record in page.records))
            if slots == set(rules.slots) or (path.stem == name and (not slots or slots & set(rules.slots))):
                self._pages |= {page.resource.id: page for page in pages}

    def records(self, name: str, page: Page) -> list[Record]:
        """A page's labels hold as long as its text is the one that was labelled. The rules fill its unchecked slots."""
        found, labelled = self._rules.model.extract(page), self._pages.get(name)
        if not labelled or labelled.resource.page().text != page.text:
            return found
        lists = {slot for record in found for slot, values in record.items() if isinstance(values, list)}
        pairs, records = partners(labelled.records, list(map(as_marks, found))), []
        for number, marks in enumerate(labelled.records):
            partner, record = found[pairs[number]] if number in pairs else {}, Record()
            for slot in self._rules.slots:
                if own := [value_of(mark, page) for mark in marks.get(slot, ())]:
                    record[slot] = own if slot in lists or len(own) > 1 else own[0]
                elif slot in partner and slot not in labelled.checked:
                    record[slot] = partner[slot]
            records.append(record)
        return [record for record in records if record]


def value_of(mark: Mark, page: Page) -> Value:
    """A label as the rules would give it: an address as a browser would follow it, raised cents after a point."""
    text, origin = mark.text, mark.origin
    if origin == TEXT and page.text[mark.start : mark.end].split() == text.split():
        text = text_mark(page, mark.start, mark.end).text
    elif origin == TEXT and (name := next((name for _, name, one in addresses(page) if one == text), None)):
        text, origin = resolved(text, name, base_of(page)), name
    return Value(text, mark.start, mark.end, "label", 1.0, origin)
