"""Choosing documents by address, language, date and metadata.

Addresses and metadata are tested by regular expressions that Python and DuckDB read alike.
"""

import calendar
import datetime
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, unquote

from webfoot.arguments import several
from webfoot.database import literal
from webfoot.errors import UsageError
from webfoot.lang.identify import UNKNOWN, language_code

if TYPE_CHECKING:
    import pyarrow as pa

    from webfoot.lang.analysis import Flags

Names = str | Iterable[str] | None
Day = str | int | datetime.date | None
Where = Mapping[str, Any] | str | Iterable[str] | None
"""Values by key of the metadata, as `{"genre": ["news", "blog"]}` or as "genre=news"."""

_SPECIAL = re.compile(r"[.\\\[\](){}*+?|^$]")
_EARLIER_ITEMS = r"""(\[(("([^"\\]|\\.)*"|[^"\[\]{},]+), )*)?"""
"""In JSON, what stands between a key and a value that may be one of a list."""
_FACTS = """concat(metadata::VARCHAR, ' "author": ', to_json(author), '}')"""
"""A page's author counts as metadata."""


@dataclass(frozen=True)
class Selection:
    """Which documents to read. An empty one selects all, and is false. A date limit leaves out undated documents."""

    sites: tuple[str, ...] = ()
    """Host names, perhaps with a port and a path. Each also selects its subdomains, and what lies under its path."""
    langs: tuple[str, ...] = ()
    since: datetime.date | None = None
    until: datetime.date | None = None
    metadata: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Keys, each with the values of which a document must have one."""

    @classmethod
    def of(
        cls, site: Names = None, only_lang: Names = None, since: Day = None, until: Day = None, where: Where = None
    ) -> "Selection":
        """Read the options as users give them. A date may be a year or a month, and both ends are included.

        >>> Selection.of(site="https://Example.org/News/", until="2024-02", where="genre=blog")
        Selection(sites=('example.org/News',), langs=(), since=None, until=datetime.date(2024, 2, 29), \
metadata=(('genre', ('blog',)),))
        """
        first, last = _day(since, last=False), _day(until, last=True)
        if first and last and first > last:
            raise UsageError(f"No date lies between {since} and the earlier {until}. Swap since and until.")
        return cls(_sites(site), languages(only_lang), first, last, _conditions(where))

    def __bool__(self) -> bool:
        return self != Selection()

    def with_language(self, lang: str | None) -> "Selection":
        """One that also takes the paragraphs in `lang`, as a translation into it needs."""
        if self.langs == (lang,):
            raise UsageError(
                f"{lang} cannot be translated into itself. Give the language to translate from as --only-lang, "
                "and the other as --translate."
            )
        return replace(self, langs=(*self.langs, lang)) if lang and self.langs and lang not in self.langs else self

    def in_language(self, lang: str | None) -> "Selection":
        """A project's languages are settled, so there `lang` cannot declare one, and selects it."""
        return replace(self, langs=(lang,)) if lang else self

    def in_any_language(self) -> "Selection":
        return replace(self, langs=())

    def where_site(self) -> str:
        """An SQL test of the column `site` alone, for the sites of which it selects anything."""
        hosts = Selection(tuple(site.partition("/")[0] for site in self.sites))._compiled[0]
        return f"regexp_full_match(site, {literal(hosts.pattern)})" if hosts else "true"

    @property
    def columns(self) -> list[str]:
        """Those of the documents table that the test reads."""
        needed = {"lang": self.langs, "langs": self.langs, "date": self.since or self.until, "metadata": self.metadata}
        needed["author"] = self.metadata
        return [*(("site", "url", "id") if self.sites else ()), *(name for name in needed if needed[name])]

    def accepts(
        self,
        *,
        site: str | None = None,
        url: str | None = None,
        id: str = "",
        lang: str = "",
        langs: Iterable[str] = (),
        date: datetime.date | None = None,
        metadata: str | Mapping[str, Any] | None = None,
        author: str | None = None,
    ) -> bool:
        """Of `langs`, those of its paragraphs, one is enough. `metadata` may be JSON, as the table holds it."""
        hosts, paths, values = self._compiled
        if values and not isinstance(metadata, str):
            metadata = json.dumps(metadata, ensure_ascii=False, default=str)
        if values and author:
            metadata = f'{metadata} "author": {json.dumps(author, ensure_ascii=False)}}}'
        return (
            (not self.sites or bool((hosts and hosts.fullmatch(site or "")) or (paths and paths.fullmatch(url or id))))
            and (not self.langs or not {lang, *langs}.isdisjoint(self.langs))
            and (not self.since or (date is not None and date >= self.since))
            and (not self.until or (date is not None and date <= self.until))
            and all(pattern.search(str(metadata)) for pattern in values)
        )

    def keeps(self, table: "pa.Table") -> "Flags":
        """Which rows it accepts, of a table that has its `columns`."""
        import numpy as np

        if not self:
            return np.ones(len(table), bool)
        return np.array([self.accepts(**row) for row in table.select(self.columns).to_pylist()], bool)

    def where(self) -> str:
        """The same test in SQL."""
        hosts, paths, values = self._compiled
        places = {"site": hosts, "coalesce(url, id)": paths}
        sites = [f"regexp_full_match({name}, {literal(one.pattern)})" for name, one in places.items() if one]
        tests = [
            sites and f"({' OR '.join(sites)})",
            self.langs and f"list_has_any(list_append(langs, lang), [{', '.join(map(literal, self.langs))}])",
            self.since and f"date >= {literal(self.since)}",
            self.until and f"date <= {literal(self.until)}",
            *(f"regexp_matches({_FACTS}, {literal(one.pattern)})" for one in values),
        ]
        return " AND ".join(test for test in tests if test) or "true"

    @cached_property
    def _compiled(self) -> tuple[re.Pattern[str] | None, re.Pattern[str] | None, list[re.Pattern[str]]]:
        """The patterns for a document's site, for its URL or else its id, and for its metadata."""
        hosts = "|".join(escaped(site) for site in self.sites if "/" not in site)
        paths = "|".join(_path_pattern(site) if "/" in site else _folder_pattern(site) for site in self.sites)
        return (
            re.compile(rf"(.*\.)?({hosts})(:[0-9]+)?") if hosts else None,
            re.compile(paths) if paths else None,
            [re.compile(_value_pattern(key, values)) for key, values in self.metadata],
        )


def escaped(text: str) -> str:
    """The regular expression that matches just this text, in Python and in RE2."""
    return _SPECIAL.sub(r"\\\g<0>", text.encode(errors="replace").decode())


def _folder_pattern(name: str) -> str:
    """For the id of a file in a folder so named, and for no URL."""
    return rf"(?:(?:\w:)?[^:]*[/\\])?(?i:{escaped(name)})[/\\].*"


def _path_pattern(site: str) -> str:
    """For a URL under HOST/PATH, or the id of a file in folders so named."""
    host, _, path = site.partition("/")
    spellings = dict.fromkeys((path, unquote(path), quote(unquote(path), "/?&=:;,+@~!$'()*", errors="replace")))
    before = r"(?:\w+://(?:[^/?#]*[.@])?|[^:]*[/\\]|\w:[^:]*[/\\])?"
    paths = "|".join(escaped(f"/{one}").replace("/", r"[/\\]") for one in spellings)
    return rf"{before}(?i:{escaped(host)})(?::[0-9]+)?(?:{paths})(?:[/\\?#&;.].*)?"


def _value_pattern(key: str, values: tuple[str, ...]) -> str:
    """For JSON in which a key, at any depth, has one of the values or a list that holds one, whatever their case."""
    name, *quoted = (escaped(json.dumps(text, ensure_ascii=False)) for text in (key, *values))
    bare = [escaped(value) for value in values if re.fullmatch(r"[\w.+-]+", value)]
    return rf"(?i)[{{ ]{name}: {_EARLIER_ITEMS}({'|'.join([*quoted, *bare])})[,\]}}]"


def _sites(given: Names) -> tuple[str, ...]:
    found = []
    for name in ",".join(several(given or ())).split(","):
        host, slash, path = re.sub(r"^\w+://|^\./|#.*", "", name.strip()).rstrip("/*").partition("/")
        found += [f"{host.lower()}{slash}{path}"] if host or path else []
    return tuple(found)


def _conditions(where: Where) -> tuple[tuple[str, tuple[str, ...]], ...]:
    values: dict[str, list[str]] = {}
    for one in where.items() if isinstance(where, Mapping) else several(where or ()):
        key, equals, value = (one[0], "=", one[1]) if isinstance(where, Mapping) else str(one).partition("=")
        if not equals or not key.strip() or key.endswith(("!", "<", ">")) or not several(value):
            raise UsageError(f'"{str(one)[:80]}" is not a condition on metadata. Write KEY=VALUE, as in genre=news.')
        values.setdefault(key.strip(), []).extend(str(item).strip() for item in several(value))
    return tuple((key, tuple(own)) for key, own in values.items())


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
