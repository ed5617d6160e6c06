"""What was learned, and how it is applied to a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from webfoot.extraction.domain import Domain
from webfoot.extraction.records import Doubt, Record
from webfoot.extraction.values import explaining, loading, saving
from webfoot.extraction.values.features.index import PageIndexes
from webfoot.extraction.values.records.template import Candidates, Template
from webfoot.page import Page

_GOOD_FIT = 0.85
"""No further template is tried once one fits so well."""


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
        fit, template, candidates = self._match(page)
        return template.records(template.choose(candidates), page) if fit >= template.least_fit(candidates) else []

    def describe(self) -> str:
        """Each slot's strongest rules in plain words."""
        parts = list(map(explaining.describe, self.templates))
        return parts[0] if len(parts) == 1 else "\n\n".join(f"Template {n}. {part}" for n, part in enumerate(parts, 1))

    def explain(self, page: Page) -> str:
        """For each slot, what was found on the page and which constraints failed."""
        indexes = PageIndexes(page, self.domain)
        fit, template, candidates = self._match(indexes)
        lines = [f"Template {self.templates.index(template) + 1} fits best."] if len(self.templates) > 1 else []
        if fit < (least := template.least_fit(candidates)):
            lines.append(f"No record: the rules fit this page by {fit:.2f}, and the least is {least}.")
        found = template.choose(candidates) if fit >= least else []
        return "\n".join([*lines, *explaining.explain(template, candidates, found, indexes)])

    def to_data(self) -> dict[str, Any]:
        return saving.to_data(self.templates)

    @classmethod
    def from_data(cls, data: Any, domain: Domain) -> "Model":
        """Read what `to_data` gave. Raises `WebfootError`, naming the place, if an edit has spoilt it."""
        return cls(domain, loading.from_data(data))

    def _match(self, page: PageIndexes) -> tuple[float, Template, Candidates]:
        tried = []
        for template in self.templates:
            candidates = template.candidates(page)
            tried.append((template.fit(candidates), template, candidates))
            if tried[-1][0] >= _GOOD_FIT:
                break
        return max(tried, key=lambda one: one[0])
