"""What the report shows of one project, besides its figures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from webfoot.database import connect
from webfoot.project import crawling
from webfoot.project.folder import Folder
from webfoot.project.glossary import glossary
from webfoot.project.stages import documents, records
from webfoot.project.statistics import Statistics
from webfoot.project.stored import StoredCorpus
from webfoot.selection import Selection
from webfoot.terminology.listing import Listing
from webfoot.terminology.terms import Term

Rows = Sequence[Mapping[str, Any]]

_LISTED = 10
_EXAMPLES = 4


@dataclass(frozen=True, slots=True)
class Findings:
    figures: Statistics
    terms: Sequence[Term]
    long_terms: Sequence[Term]
    """The best of several words, but for those among `terms`."""
    phrases: Sequence[Term]
    """The commonest of several words."""
    sites: Rows
    years: Mapping[int, int]
    """Documents by year of publication."""
    mirrors: Rows
    dropped: Rows
    """A few pages for each reason."""
    failures: Rows
    """The commonest causes for which a URL that was asked for gave no page."""
    slots: Rows


def findings(project: Folder, figures: Statistics, selection: Selection) -> Findings:
    pages = f"documents WHERE {selection.where()}"
    kept = f"{pages} AND dropped IS NULL"
    queries = {
        "sites": f"""
            SELECT site, count(*) AS documents, sum(text_bytes)::BIGINT AS text_bytes FROM {kept} AND site IS NOT NULL
            GROUP BY site ORDER BY documents DESC, text_bytes DESC, site LIMIT {_LISTED}""",
        "years": f"SELECT year(date) AS year, count(*) AS n FROM {kept} AND date IS NOT NULL GROUP BY 1 ORDER BY 1",
        "mirrors": f"""
            SELECT *, count(*) OVER () AS total FROM ({documents.mirrors_view(project)})
            WHERE {selection.where_site()} ORDER BY copies DESC, site LIMIT {_LISTED}""",
        "dropped": f"""
            SELECT dropped AS reason, page, original, similarity, lang FROM (FROM {pages} AND dropped IS NOT NULL)
            LEFT JOIN (SELECT doc AS duplicate_doc, page AS original FROM documents) USING (duplicate_doc)
            QUALIFY row_number() OVER (PARTITION BY dropped ORDER BY doc) <= {_EXAMPLES} ORDER BY doc""",
        "failures": f"""
            SELECT outcome, detail, count(*) AS urls, min(url) AS example FROM ({crawling.view(project)})
            WHERE time IS NOT NULL AND outcome NOT IN ('page', 'unchanged', 'redirect', 'sitemap')
            GROUP BY ALL ORDER BY urls DESC, outcome, detail LIMIT {_LISTED}""",
    }
    with connect() as database:
        database.execute(f"""
            CREATE TABLE documents AS SELECT doc, coalesce(url, id) AS page, site, lang, date, text_bytes, dropped,
                   duplicate_doc, similarity, url, id, author, metadata, langs FROM ({documents.view(project)})
        """)
        rows = {name: database.sql(query).to_arrow_table().to_pylist() for name, query in queries.items()}
    listed = partial(glossary, StoredCorpus(project, selection), [project], against=None)
    terms = list(listed(Listing(_LISTED)))
    long_terms = [term for term in listed(Listing(2 * _LISTED, min_words=2)) if term not in terms]
    return Findings(
        figures=figures,
        terms=terms,
        long_terms=long_terms[:_LISTED],
        phrases=list(listed(Listing(_LISTED, by="frequency", min_words=2))),
        years={row["year"]: row["n"] for row in rows.pop("years")},
        slots=records.fill_rates(project),
        **rows,
    )
