"""What a user may choose in discovery, and what to tell one for whom it found nothing."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches

from msgspec import Struct

from webfoot.arguments import several
from webfoot.errors import UsageError
from webfoot.extraction.discovery.layouts import Layout, PageKind
from webfoot.extraction.discovery.outline import Outline

ColumnNames = Mapping[str, str] | Iterable[str]
"""Names, or `{found name: new name}`."""
_LITTLE_TEXT = 300


class Choices(Struct):
    kind: PageKind | None = None
    table: int = 1
    columns: dict[str, str] | None = None
    max_columns: int | None = None

    @classmethod
    def of(cls, kind: str | None, table: int, columns: ColumnNames | None, max_columns: int | None) -> "Choices":
        kinds: dict[str | None, PageKind | None] = {None: None, "list": "list", "detail": "detail"}
        if kind not in kinds:
            raise UsageError(f'"{kind}" is not a kind of page. Choose list or detail.')
        if table < 1:
            raise UsageError(f"Tables are numbered from 1, so there is no table {table}.")
        names = None
        if columns is not None:
            names = dict(columns) if isinstance(columns, Mapping) else {name: name for name in several(columns)}
        if names is not None and (not names or not all(names.values()) or len(set(names.values())) < len(names)):
            raise UsageError("Choose at least one column, and give each a name of its own.")
        return cls(kinds[kind], table, names, max_columns)

    def table_index(self, count: int) -> int:
        if self.table > count:
            raise UsageError(f"There is no table {self.table}: {count} {'was' if count == 1 else 'were'} found.")
        return self.table - 1

    def check_columns(self, known: Sequence[str]) -> None:
        for name in self.columns or ():
            if name not in known:
                near = get_close_matches(name.lower(), known, 1)
                hint = f'Did you mean "{near[0]}"? ' if near else ""
                raise UsageError(f'No column is named "{name}". {hint}The columns are: {", ".join(known)}.')

    def applied_to(self, layout: Layout) -> Layout:
        self.check_columns([column.name for column in layout.columns])
        return layout.showing(self.columns, self.max_columns)


def explain_nothing(outlines: Sequence[Outline], kind: PageKind | None) -> str:
    if not outlines:
        return "There is no page to look at."
    page = outlines[0].page
    if page.json is not None:
        return "The JSON holds no objects with values."
    if page.document is None:
        return "Plain text has no structure to find records by. Label a page or two, and use webfoot learn."
    if len(page.text) < _LITTLE_TEXT and page.document.select_one("script") is not None:
        return "The page has next to no text: its scripts probably build it. Fetch it with --render always."
    if kind == "list":
        scripted = " If a script adds its list, try --render always." * (page.document.select_one("script") is not None)
        return f"Nothing on the page repeats as records do. If it is about one thing, try --kind detail.{scripted}"
    return "The page has no list, table, headline, labelled value or data. Label its values, and use webfoot learn."
