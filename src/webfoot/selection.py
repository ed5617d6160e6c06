"""Choosing documents by site, language and date."""

import calendar
import datetime
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from webfoot.arguments import several
from webfoot.database import literal
from webfoot.errors import UsageError
from webfoot.lang.identify import UNKNOWN, language_code

Names = str | Iterable[str] | None
Day = str | int | datetime.date | None


@dataclass(frozen=True, slots=True)
class Selection:
    """Which documents to read. An empty one selects all, and is false. A date limit leaves out undated documents."""

    sites: tuple[str, ...] = ()
    """Host names, perhaps with a port. Each also selects its subdomains."""
    langs: tuple[str, ...] = ()
    since: datetime.date | None = None
    until: datetime.date | None = None

    @classmethod
    def of(cls, site: Names = None, only_lang: Names = None, since: Day = None, until: Day = None) -> "Selection":
        """Read the options as users give them. A date may be a year or a month, and both ends are included.

        >>> Selection.of(site="https://Example.org/", until="2024-02").until
        datetime.date(2024, 2, 29)
        """
        sites = tuple(re.sub(r"^\w+://|/.*", "", name) for name in names(site))
        first, last = _day(since, last=False), _day(until, last=True)
        if first and last and first > last:
            raise UsageError(f"No date lies between {since} and the earlier {until}. Swap since and until.")
        return cls(sites, languages(only_lang), first, last)

    def __bool__(self) -> bool:
        return self != Selection()

    def in_language(self, lang: str | None) -> "Selection":
        """A project's languages are settled, so there `lang` cannot declare one, and selects it."""
        return replace(self, langs=(lang,)) if lang else self

    @property
    def site_pattern(self) -> str:
        """A regular expression that matches the whole of each selected site, in Python, DuckDB and tantivy."""
        hosts = (re.sub(r"([.\\\[\](){}*+?|^$])", r"\\\1", site) for site in self.sites)
        return rf"(.*\.)?({'|'.join(hosts)})(:[0-9]+)?"

    def accepts(self, site: str | None, lang: str, date: datetime.date | None) -> bool:
        return (
            (not self.sites or bool(re.fullmatch(self.site_pattern, site or "")))
            and (not self.langs or lang in self.langs)
            and (not self.since or (date is not None and date >= self.since))
            and (not self.until or (date is not None and date <= self.until))
        )

    def where(self) -> str:
        """The same test in SQL, over the columns `site`, `lang` and `date`."""
        tests = [
            self.sites and f"regexp_full_match(site, {literal(self.site_pattern)})",
            self.langs and f"lang IN ({', '.join(map(literal, self.langs))})",
            self.since and f"date >= {literal(self.since)}",
            self.until and f"date <= {literal(self.until)}",
        ]
        return " AND ".join(test for test in tests if test) or "true"


def names(given: Names) -> tuple[str, ...]:
    """Lower-case names, from one or several strings that may hold commas."""
    parts = ",".join(several(given or ())).split(",")
    return tuple(name for part in parts if (name := part.strip().lower()))


def languages(given: Names) -> tuple[str, ...]:
    """The codes of the languages to keep. With "all" there are none, and nothing is left out.

    >>> languages("fr-CA, unknown"), languages("all")
    (('fr', 'unknown'), ())
    """
    return tuple(name if name == UNKNOWN else language_code(name) for name in names(given) if name != "all")


def _day(given: Day, last: bool) -> datetime.date | None:
    if given is None or isinstance(given, datetime.date):
        return given.date() if isinstance(given, datetime.datetime) else given
    try:
        if match := re.fullmatch(r"(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?", str(given).strip()):
            year, month = int(match[1]), int(match[2] or (12 if last else 1))
            return datetime.date(year, month, int(match[3] or (calendar.monthrange(year, month)[1] if last else 1)))
    except ValueError:
        pass
    raise UsageError(f'"{given}" is not a date. Write it as 2024, 2024-03 or 2024-03-31.')
