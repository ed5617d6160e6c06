"""The rules for one kind of page, and how they choose its values."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, get_args

from webfoot.extraction.records import Record, Value
from webfoot.extraction.values.features.index import PageIndexes
from webfoot.extraction.values.features.table import Constraint
from webfoot.extraction.values.records.assembly import Grouping, SlotValue
from webfoot.extraction.values.records.choosing import Candidates, choose, one_record
from webfoot.extraction.values.records.landmarks import Kinship, Landmarks, PageMarks
from webfoot.extraction.values.records.redesigns import adapted
from webfoot.extraction.values.records.slots import Slot
from webfoot.extraction.values.records.structure import Structure
from webfoot.extraction.values.records.table_columns import under_headers
from webfoot.extraction.values.records.units import by_units
from webfoot.extraction.values.rules.finder import Odds
from webfoot.extraction.values.rules.pruning import Redesign
from webfoot.extraction.values.settings import SETTINGS
from webfoot.page import Page

if TYPE_CHECKING:
    from webfoot.extraction.values.crf.model import Crf

_LEAST_FIT_BY_KINSHIP = {Kinship.OWN: SETTINGS.least_fit_if_own, Kinship.UNSURE: SETTINGS.least_fit_if_unsure}


@dataclass(frozen=True, eq=False)
class Template:
    slots: Mapping[str, Slot]
    grouping: Structure | Grouping | None
    """How the values of many records are told apart: by the page's structure, else by their order."""
    crf: "Crf | None"
    landmarks: Landmarks | None = None
    floor: float = SETTINGS.least_score
    """The score that a value needs."""

    def match(self, page: PageIndexes, marks: PageMarks) -> "TemplateFit":
        """Judge a page by its landmarks and then, unless it is of another kind, apply the rules."""
        kinship = self.landmarks.kinship(marks) if self.landmarks else None
        if kinship in (Kinship.OTHER_KIND, Kinship.OTHER_SITE):
            return TemplateFit(self, {name: [] for name in self.slots}, 0.0, 1.0, kinship)
        best = self._fitted(page, kinship)
        if not (self.landmarks and best.fit < SETTINGS.unchanged_fit and self.landmarks.is_restyled(marks)):
            return best
        restyled, rebuilt = self._redesigned["restyled"], self._redesigned["rebuilt"]
        candidates, redesign = restyled.candidates(page), "restyled"
        if self.fit(candidates) < SETTINGS.unchanged_fit:
            mended = {name: own for name, own in rebuilt.candidates(page).items() if _is_better(own, candidates[name])}
            candidates, redesign = candidates | mended, "rebuilt" if mended else redesign
        other = TemplateFit(
            restyled,
            candidates,
            self.fit(candidates),
            max(best.least, SETTINGS.least_fit_if_redesigned),
            kinship,
            redesign,
        )
        return other if other.fit >= other.least else best

    def _fitted(self, page: PageIndexes, kinship: Kinship | None) -> "TemplateFit":
        candidates = self.candidates(page)
        least = _LEAST_FIT_BY_KINSHIP[kinship] if kinship else self.least_fit(candidates)
        return TemplateFit(self, candidates, self.fit(candidates), least, kinship)

    @cached_property
    def _redesigned(self) -> dict[Redesign, "Template"]:
        return {
            redesign: replace(
                self,
                slots={name: adapted(slot, redesign, bool(self.grouping)) for name, slot in self.slots.items()},
                floor=SETTINGS.least_score_if_redesigned,
            )
            for redesign in get_args(Redesign)
        }

    def candidates(self, page: PageIndexes) -> Candidates:
        odds: dict[str, Odds] = {}
        if self.crf and page["tokens"].size:
            odds = self.crf.read(page["tokens"], self._constraints)
        candidates = {
            name: slot.candidates(page, odds.get(name), not (self.grouping or slot.listed))
            for name, slot in self.slots.items()
        }
        return under_headers(by_units(candidates, self.slots, page.page), self.slots, page.page)

    def fit(self, candidates: Candidates) -> float:
        """How well the rules suit a page, from 0 to 1: the mean of the best scores of the slots that it should have."""
        best = {name: values[0].confidence if values else 0.0 for name, values in candidates.items()}
        counted = [
            score for name, score in best.items() if not self.slots[name].optional or score > SETTINGS.firm_score
        ]
        return sum(counted) / len(counted) if counted else max(best.values())

    def least_fit(self, candidates: Candidates) -> float:
        """Below this fit a page holds no record. Any site has an <h1> and a list, so markup must fit better."""
        certain = any(values[0].confidence >= SETTINGS.certain_score for values in candidates.values() if values)
        return SETTINGS.least_fit if self.crf or certain else SETTINGS.least_fit_of_markup

    def records(self, candidates: Candidates, page: Page) -> list[Record]:
        lists = frozenset(name for name, slot in self.slots.items() if slot.listed)
        candidates = {name: self._without_fixed_lines(values, page) for name, values in candidates.items()}
        if isinstance(self.grouping, Structure):
            drafts = self.grouping.assemble(candidates, self.slots, self._floors, page)
        elif self.grouping:
            required = {name for name, slot in self.slots.items() if not slot.optional}
            drafts = self.grouping.assemble(self._in_sequence(self.grouping, candidates, page), lists, required, page)
        else:
            drafts = [draft] if (draft := one_record(candidates, self.slots, self._floors, page)) else []
        return [
            {name: one[name] if name in lists else one[name][0] for name in self.slots if name in one} for one in drafts
        ]

    def _without_fixed_lines(self, values: list[Value], page: Page) -> list[Value]:
        """Where a value is missing, the template's next heading may meet some of its rules."""
        marks, sure = self.landmarks, SETTINGS.fixed_line_score
        return [one for one in values if one.confidence >= sure or not (marks and marks.is_fixed(one.text, page))]

    def _in_sequence(self, grouping: Grouping, candidates: Candidates, page: Page) -> list[SlotValue]:
        found = grouping.sift(choose(candidates, self.slots, self._floors, page, False))
        for name, slot in self.slots.items():
            # Where markup tells a heading, a low score means that it is gone.
            if name in grouping.headings and any(finder.has_crf for finder in slot.finders):
                found = grouping.headed(found, name, candidates[name], slot.optional, page)
        return found

    @cached_property
    def _constraints(self) -> tuple[Constraint, ...]:
        """Those of the rules that the CRF works beside."""
        finders = [finder for slot in self.slots.values() for finder in slot.finders if finder.has_crf]
        return tuple(dict.fromkeys(one for finder in finders for one in finder.constraints))

    @cached_property
    def _floors(self) -> dict[str, float]:
        """The score that each slot's values need."""
        running_text = any(
            finder.start.trust > SETTINGS.prose_part for slot in self.slots.values() for finder in slot.finders
        )
        floors = {}
        for name, slot in self.slots.items():
            of_tokens = any(finder.grain == "tokens" for finder in slot.finders)
            if isinstance(self.grouping, Grouping) and of_tokens and not slot.listed:
                floors[name] = SETTINGS.least_score_in_sequence
            elif running_text and slot.finders:
                floors[name] = SETTINGS.least_score_in_prose
            else:
                floors[name] = max(
                    self.floor, SETTINGS.least_score if slot.listed or of_tokens else SETTINGS.least_score_if_whole
                )
        return floors


def _is_better(rebuilt: list[Value], restyled: list[Value]) -> bool:
    """Fewer rules outlast a rebuilding, so they overrule the others only where those have failed."""
    if not rebuilt or rebuilt[0].confidence < SETTINGS.outlasting_score:
        return False
    if not restyled or restyled[0].confidence < SETTINGS.outlasting_score:
        return True
    return rebuilt[0].text == restyled[0].text and rebuilt[0].confidence > restyled[0].confidence


class TemplateFit(NamedTuple):
    """What a template's rules make of a page."""

    template: Template
    candidates: Candidates
    fit: float
    least: float
    """The fit that the page needs to give records."""
    kinship: Kinship | None
    redesign: str | None = None

    def records(self, page: Page) -> list[Record]:
        return self.template.records(self.candidates, page) if self.fit >= self.least else []
