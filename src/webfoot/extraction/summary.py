"""What a run of rules says about itself at its end: which values are doubtful, and whether the pages still fit."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from webfoot.errors import UsageError, WebfootError
from webfoot.extraction.records import Record, Value, values_of

DOUBTFUL = 0.9
"""A value with less confidence is worth a look."""
UNLIKELY = 0.5
"""If most values have less, the pages do not fit the rules."""
NAMED_PAGES = 10

_log = logging.getLogger(__name__)


@dataclass(slots=True)
class ConfidenceCounts:
    values: int = 0
    unlikely: int = 0
    dropped: int = 0
    """Those under the user's minimum. They count as neither given out nor doubtful."""
    doubtful: int = 0
    doubtful_pages: int = 0
    names: list[str] = field(default_factory=list)
    """The first of the pages that have doubtful values."""

    def add(self, page: str, confidences: Sequence[float], minimum: float) -> None:
        doubtful = sum(minimum <= confidence < DOUBTFUL for confidence in confidences)
        self.values += len(confidences)
        self.unlikely += sum(confidence < UNLIKELY for confidence in confidences)
        self.dropped += sum(confidence < minimum for confidence in confidences)
        self.doubtful += doubtful
        self.doubtful_pages += bool(doubtful)
        if doubtful and len(self.names) < NAMED_PAGES:
            self.names.append(page)


def check_minimum(minimum: float) -> None:
    if not 0 <= minimum <= 1:
        raise UsageError(f"The minimum confidence is a share from 0 to 1, such as 0.9, and not {minimum:g}.")


def confidences(records: Iterable[Record]) -> list[float]:
    return [value.confidence for record in records for found in record.values() for value in values_of(found)]


def confident(records: list[Record], minimum: float) -> list[Record]:
    """Without the values that have less confidence, and without the records that had no others."""

    def kept(found: Value | list[Value]) -> Value | list[Value]:
        sure = [value for value in values_of(found) if value.confidence >= minimum]
        return sure if isinstance(found, list) or not sure else found

    thinned = ({slot: sure for slot, found in record.items() if (sure := kept(found))} for record in records)
    return [record for record in thinned if record] if minimum else records


def summarise(counts: ConfidenceCounts, misfits: Sequence[str], subject: str = "") -> list[str]:
    """Log what was dropped and what is doubtful. Returns the signs that the pages do not fit, `misfits` included."""
    if counts.dropped:
        _log.info(
            "%sLeft out %s of %s values for too low a confidence.", subject, f"{counts.dropped:,}", f"{counts.values:,}"
        )
    if counts.doubtful:
        more = counts.doubtful_pages - len(counts.names)
        _log.warning(
            "%s",
            f"{subject}{counts.doubtful:,} of {counts.values - counts.dropped:,} values "
            f"{'is' if counts.doubtful == 1 else 'are'} doubtful (confidence under {DOUBTFUL}), on "
            f"{', '.join(counts.names)}{f' and {more:,} more' if more else ''}. "
            "--details shows which, and --min-confidence leaves them out. Label such a page for surer rules.",
        )
    signs = list(misfits)
    if 2 * counts.unlikely > counts.values:
        signs.append(f"Most values have a confidence under {UNLIKELY}. These pages are unlike the labelled ones.")
    return [subject + sign for sign in signs]


def report_misfits(signs: Sequence[str], strict: bool) -> None:
    """As warnings or, if `strict`, as an error."""
    if strict and signs:
        raise WebfootError("\n".join(["The pages no longer fit the rules.", *signs]))
    for sign in signs:
        _log.warning("%s", sign)
