"""The choice of language and site that the views on text share."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any

from fastapi import Depends

from webfoot import Project
from webfoot.app.workspace import Filled

_MOST_LISTED = 100


@dataclass(frozen=True, slots=True)
class Filters:
    lang: str
    site: str
    langs: list[str]
    """What there is to choose from, the commonest first; so too `sites`."""
    sites: list[str]

    @property
    def keywords(self) -> dict[str, Any]:
        return {"only_lang": self.lang, "site": self.site}


def _filters(workspace: Filled, lang: str = "", site: str = "") -> Filters:
    workspace.ensure_corpus()
    return Filters(lang, site, *_choices(workspace.shown, workspace.shown.stamp()))


@lru_cache(maxsize=2)
def _choices(project: Project, _stamp: Hashable) -> list[list[str]]:
    query = """SELECT value FROM (SELECT {} AS value FROM documents WHERE dropped IS NULL) WHERE value IS NOT NULL
               GROUP BY value ORDER BY count(*) DESC, value LIMIT ?"""
    columns = ("unnest(list_distinct(langs))", "site")
    return [project.sql(query.format(column), [_MOST_LISTED])["value"].to_pylist() for column in columns]


Filtered = Annotated[Filters, Depends(_filters)]
