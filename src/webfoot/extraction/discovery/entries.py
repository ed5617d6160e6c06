"""Detail pages that hold many entries, as a class's page holds its methods. What stands in an entry is no field."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from webfoot.extraction.discovery.columns import Candidate
from webfoot.extraction.discovery.findings import first
from webfoot.extraction.discovery.naming import is_section_name
from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.discovery.wording import SEPARATORS
from webfoot.extraction.surroundings import lineage
from webfoot.extraction.zones import HEADINGS, Zone
from webfoot.page import Node

_MANY = 5


class Entries:
    """Finds them by their headings: many of one style on a page, which differ from page to page."""

    def __init__(self, outlines: Sequence[Outline]) -> None:
        self._texts = [
            Counter(
                text.strip(SEPARATORS)
                for text, run in zip(outline.texts, outline.runs, strict=True)
                if outline.zones[run.node.number] == Zone.MAIN
            )
            for outline in outlines
        ]
        headings = list(map(_headings, outlines))
        pages_with = Counter(text for own in headings for text in {text for _, _, text in own})
        varying = [[one for one in own if 2 * pages_with[one[2]] <= len(outlines)] for own in headings]
        crowded = Counter(
            style for own in varying for style, count in Counter(one[1] for one in own).items() if count > _MANY
        )
        self._spans = [
            _sections(every, {node for node, style, _ in own if 3 * crowded[style] >= len(outlines)})
            for every, own in zip(headings, varying, strict=True)
        ]

    def hold(self, one: Candidate) -> bool:
        """Whether a column's values are those of the first entry, or follow a word that every entry has."""
        if one.sort in ("title", "data", "meta", "body") or len(self._spans) == 1:
            return False
        if label := one.sample.label.strip(SEPARATORS):
            # A labelled value is proposed beside many of its label only if it is the page's own.
            pages = (texts for n, texts in enumerate(self._texts) if one.sort != "label" or n not in one.values)
            if 4 * sum(texts[label] > _MANY for texts in pages) >= len(one.values):
                return True
        inside = sum(
            any(start <= first(found).start < end for start, end in self._spans[page])
            for page, found in one.values.items()
        )
        return inside > 0.6 * len(one.values) and not (label[:1].isupper() and is_section_name(one.column.name))


def _headings(outline: Outline) -> list[tuple[Node, str, str]]:
    """Each with its style and its text."""
    return [
        (node, outline.styles[node.number], outline.text_of(node))
        for node in outline.page.nodes
        if node.tag in HEADINGS and node.end > node.start and outline.zones[node.number] == Zone.MAIN
    ]


def _sections(headings: list[tuple[Node, str, str]], opening: set[Node]) -> list[tuple[int, int]]:
    """From each of the `opening` ones to the next heading that is no lower, or the end of its box."""
    spans = []
    for number, (node, _, _) in enumerate(headings):
        if node in opening:
            later = (other.start for other, _, _ in islice(headings, number + 1, None) if other.tag <= node.tag)
            box = next((above for above in lineage(node) if above.end > node.end + 2), node)
            spans.append((node.start, min(next(later, box.end), box.end)))
    return spans
