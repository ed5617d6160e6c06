"""What a terminologist decided about terms: accepted, rejected, reworded, or given another translation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import pyarrow as pa
import pyarrow.compute as pc

from webfoot.errors import UsageError
from webfoot.terminology.terms import Term

STATUSES = ("accepted", "rejected", "open")


@dataclass(frozen=True, slots=True)
class Decision:
    """It holds for the term with this id, or with one of these forms, so it outlasts a change of the lemmas."""

    term_id: str
    lang: str
    forms: Sequence[str]
    status: str = "open"
    term: str | None = None
    """The user's wording of the headword."""
    translations: Mapping[str, str] = field(default_factory=dict)
    """By language. An empty one rejects what was proposed."""

    def __post_init__(self) -> None:
        check_status(self.status)

    def applied(self, term: Term) -> Term:
        if self.term:
            term = replace(term, term=self.term, variants=list(dict.fromkeys([self.term, *term.variants])))
        own = self.translations.get(term.translation_lang or "", term.translation) or None
        if own != term.translation:
            unproven = dict.fromkeys(
                ("translation_gender", "translation_score", "aligned_example", "aligned_translation")
            )
            term = replace(term, translation=own, **unproven)  # type: ignore[arg-type]
        return replace(term, status=self.status)


def check_status(status: str) -> None:
    if status not in STATUSES:
        raise UsageError(f'"{status}" is not a status of terms. Choose from {", ".join(STATUSES)}.')


def with_status(decisions: Sequence[Decision], status: str | None) -> pc.Expression:
    """Keeps the rows of the terms files that have this status; with None, all but the rejected."""
    wanted = {None: ("rejected",), "open": ("accepted", "rejected")}.get(status, (status,))
    chosen = [one for one in decisions if one.status in wanted]
    listed = pc.field("term_id").isin(pa.array([int(one.term_id, 16) for one in chosen], pa.uint64()))
    for lang in {one.lang for one in chosen}:
        forms = [form for one in chosen if one.lang == lang for form in one.forms]
        listed |= (pc.field("lang") == lang) & pc.field("term").isin(forms)
    return ~listed if status in (None, "open") else listed


class Decided:
    """Applies decisions to terms."""

    def __init__(self, decisions: Sequence[Decision]) -> None:
        self._by_id = {one.term_id: one for one in decisions}
        self._by_form = {(one.lang, form): one for one in decisions for form in one.forms}

    def find(self, term: Term) -> Decision | None:
        return self._by_id.get(term.term_id) or self._by_form.get((term.lang, term.term))

    def __call__(self, term: Term) -> Term:
        return decision.applied(term) if (decision := self.find(term)) else term
