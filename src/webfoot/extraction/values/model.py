"""What was learned, and how it is applied to a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from webfoot.extraction.domain import Domain
from webfoot.extraction.records import Doubt, Record
from webfoot.extraction.values import explaining, loading, saving
from webfoot.extraction.values.confidence import calibrated
from webfoot.extraction.values.features.index import PageIndexes
from webfoot.extraction.values.records.landmarks import Kinship, PageMarks
from webfoot.extraction.values.records.template import Template, TemplateFit
from webfoot.extraction.values.settings import SETTINGS
from webfoot.page import Page


@dataclass(frozen=True, eq=False)
class Model:
    domain: Domain
    templates: Sequence[Template]
    doubts: Sequence[Doubt] = ()
    """The training labels that look wrong or missing. They are not saved."""

    @property
    def slots(self) -> list[str]:
        return list(dict.fromkeys(name for template in self.templates for name in template.slots))

    def extract(self, page: Page) -> list[Record]:
        """The page's records, in page order."""
        return self.read(PageIndexes(page, self.domain))

    def read(self, page: PageIndexes) -> list[Record]:
        """Extract from a page about which something may have been computed already."""
        match = self.match(page)[1]
        return calibrated(match.records(page.page), match.template.slots)

    def describe(self) -> str:
        """Each slot's strongest rules in plain words."""
        parts = list(map(explaining.describe, self.templates))
        return parts[0] if len(parts) == 1 else "\n\n".join(f"Template {n}. {part}" for n, part in enumerate(parts, 1))

    def explain(self, page: Page) -> str:
        """For each slot, what was found on the page and which constraints failed."""
        indexes = PageIndexes(page, self.domain)
        number, match = self.match(indexes)
        lines = [f"Template {number + 1} fits best."] if len(self.templates) > 1 else []
        if match.kinship in (Kinship.OTHER_KIND, Kinship.OTHER_SITE):
            lines.append(f"No record. {match.kinship.value} To read it all the same, delete `landmarks` in the rules.")
            match = match._replace(candidates=match.template.candidates(indexes))
        elif match.fit < match.least:
            reason = f" {match.kinship.value}" if match.kinship else ""
            lines.append(
                f"No record: the rules fit this page by {match.fit:.2f}, and the least is {match.least}.{reason}"
            )
        if match.redesign:
            lines.append(f"The page seems {match.redesign}, so only the rules that outlast that have voted.")
        return "\n".join(
            [
                *lines,
                *explaining.explain(
                    match.template, match.candidates, calibrated(match.records(page), match.template.slots), indexes
                ),
            ]
        )

    def to_data(self) -> dict[str, Any]:
        return saving.to_data(self.templates)

    @classmethod
    def from_data(cls, data: Any, domain: Domain) -> "Model":
        """Read what `to_data` gave. Raises `WebfootError`, naming the place, if an edit has spoilt it."""
        return cls(domain, loading.from_data(data))

    def match(self, page: PageIndexes) -> tuple[int, TemplateFit]:
        """The template that fits best, after its number."""
        tried, marks = [], PageMarks(page.page)
        for template in self.templates:
            tried.append(template.match(page, marks))
            if tried[-1].fit >= SETTINGS.good_fit:
                break
        number, best = max(enumerate(tried), key=lambda one: one[1].fit)
        # If any template would give records, the one that fits better does, whatever its landmarks say.
        return number, best._replace(least=min([best.least, *(one.least for one in tried if one.fit >= one.least)]))
