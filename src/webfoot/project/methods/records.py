"""The methods of `Project` on rules, records and scraped tables."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from webfoot.arguments import File
from webfoot.errors import UsageError
from webfoot.project.methods.base import BaseProject
from webfoot.selection import Day, Names, Selection, Where

if TYPE_CHECKING:
    from collections.abc import Iterator

    from webfoot.extraction.rules import Rules
    from webfoot.project.items import Items
    from webfoot.project.running import RulesSource


class RecordMethods(BaseProject):
    def add_rules(self, rules: RulesSource, *, name: str | None = None, match: str | None = None) -> str:
        """Keep rules, or a file of them, in the project, and return their name. They replace a set of the same name.

        `match` binds them to a site with its subdomains ("example.org"), to the URLs that begin alike
        ("example.org/shop/"), or to a pattern in which `*` stands for anything ("*/item-*.html"). Pages without a URL
        are matched by their id. By default the rules keep the binding that they have, or apply to every page.
        The default name is that of the file, else made of `match`.
        """
        from webfoot.project.rule_sets import add_rules

        return add_rules(self._folder, rules, name=name, match=match)

    def remove_rules(self, name: str) -> None:
        """Delete a rule set, and with it its records."""
        from webfoot.project.rule_sets import remove_rules

        remove_rules(self._folder, name)

    def rule_sets(self) -> dict[str, Rules]:
        """The project's rules by name. Each one's `match` says which pages it is bound to."""
        from webfoot.project.rule_sets import rule_sets

        return rule_sets(self._folder)

    def rule_set(self, name: str) -> Rules:
        """One rule set, by its name."""
        from webfoot.project.rule_sets import load, rule_file

        return load(rule_file(self._folder, name))

    def extract(self, *, rules: str | None = None, min_confidence: float = 0.0, strict: bool = False) -> int:
        """Apply the rule sets, or the one named `rules`, and return the number of records.

        A page that was labelled in the app gives its labels. Warnings count the doubtful values, but for those under
        `min_confidence`, and tell if the pages no longer fit the rules. With `strict` that raises `WebfootError`.
        """
        from webfoot.project.stages import records

        return records.extract(self._folder, min_confidence, strict, rules)

    def records(
        self,
        *,
        rules: str | None = None,
        details: bool = False,
        min_confidence: float = 0.0,
        strict: bool = False,
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> Iterator[dict[str, Any]]:
        """Stream the rows of the `records` table: those of all rule sets, or of the one named `rules`.

        With `details` they are the rows of `record_values`, one for each value with its position, rule and confidence.
        Values under `min_confidence` are left out. `strict` is that of `extract`.
        If `rules` names one of `tables`, or the project has a table and no rule set, the rows are those of `items`.
        """
        from webfoot.project.stages import records

        selection = Selection.of(site, only_lang, since, until, where)
        if (table := self._table(rules, details or min_confidence or selection)) is not None:
            return iter(table)
        if strict:
            records.extract(self._folder, min_confidence, strict, rules)
        return records.records(self._folder, rules, details, selection, min_confidence)

    def record_columns(self, *, rules: str | None = None, details: bool = False) -> list[str]:
        """The keys of the rows of `records`, which a sheet needs even if there are none."""
        from webfoot.project.stages import records

        table = self._table(rules, details)
        return records.column_names(self._folder, rules, details) if table is None else table.columns

    def join_records(self, listing: str, detail: str, *, on: str | None = None) -> Items:
        """One row for each record of the rule set `listing`, joined with that of `detail` on the page that it links to.

        `on` is the slot that holds the link; by default it is found. Items are treated as in `webfoot.scrape`.
        """
        from webfoot.project.joins import join_records

        return join_records(self._folder, listing, detail, on)

    def items(self, table: str | None = None) -> Items:
        """The rows of the project's last `webfoot.scrape`, or of one of its `tables`, with the app's corrections."""
        from webfoot.project.labelling.corrected import corrected_items

        known = self._tables()
        if table is not None and table not in known:
            raise UsageError(f'{self.path} has no table named "{table}". It has: {", ".join(known) or "none"}.')
        if table is None and known and not self._folder.scrape_plan.exists():
            if len(known) > 1:
                raise UsageError(f"{self.path} has several tables. Name one: {', '.join(known)}.")
            (table,) = known
        path = self.path if table is None else known[table]
        return corrected_items(self._folder if path == self.path else self._folder.beside(path))

    def tables(self) -> list[str]:
        """The names of the scraped tables: "items" for the project's own scrape, and those collected in the app."""
        return list(self._tables())

    def fill_rates(self) -> list[dict[str, Any]]:
        """A row for each slot of each rule set: the share of records that have it, here (`rate`) and in `training`."""
        from webfoot.project.stages import records

        return records.fill_rates(self._folder)

    def export_records(
        self,
        path: File,
        *,
        rules: str | None = None,
        append: bool = False,
        min_confidence: float = 0.0,
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> None:
        """Write an SQLite database with the tables `records` and `record_values`, or `items` as `records` says.

        With `append` the rows are added to the file, with the time of the project's crawl in a column `snapshot`.
        """
        from webfoot.project.stages import records

        selection = Selection.of(site, only_lang, since, until, where)
        if (table := self._table(rules, min_confidence or selection)) is not None:
            table.to_sqlite(path, append=append)
        else:
            records.export_records(self._folder, path, rules, selection, min_confidence, append)

    def _tables(self) -> dict[str, Path]:
        own = {"items": self.path} if self._folder.scrape_plan.exists() else {}
        return own | self._folder.scraped_collections()

    def _table(self, rules: str | None, refined: object = False) -> Items | None:
        """The table that `rules` names or, in a project without rule sets, its only one."""
        from webfoot.project.rule_sets import rule_files

        tables, sets = self.tables(), [path.stem for path in rule_files(self._folder)]
        if not tables or rules in sets or (rules is None and sets) or (sets and rules not in tables):
            return None
        if refined:
            raise UsageError("A scraped table has no details or confidences, and takes no selection.")
        return self.items(rules)
