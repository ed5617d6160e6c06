"""The methods of `Project` that give its documents, figures and tables to other tools."""

from __future__ import annotations

from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from webfoot.arguments import File, several
from webfoot.lang.identify import language_code
from webfoot.project.methods.base import BaseProject
from webfoot.selection import Day, Names, Selection, Where

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from contextlib import AbstractContextManager

    import pyarrow as pa

    from webfoot.corpus.document import Document
    from webfoot.project.sql import Parameters
    from webfoot.project.statistics import Statistics


class ExportMethods(BaseProject):
    def documents(
        self, *, site: Names = None, only_lang: Names = None, since: Day = None, until: Day = None, where: Where = None
    ) -> Iterator[Document]:
        """Stream the kept documents."""
        from webfoot.project.stages import documents

        return documents.kept(self._folder, Selection.of(site, only_lang, since, until, where))

    def export(
        self,
        output: File | IO[bytes],
        format: str | None = None,
        *,
        punctuate: bool | None = None,
        chunk_size: int | None = None,
        translate: str | None = None,
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> int:
        """Write the kept documents to a file or a binary stream, and return their number. To find none is an error.

        `format` is tei, smart, conllu, vertical, jsonl, parquet, txt, markdown, chunks or tmx; by default that of the
        file's suffix, or jsonl.
        A name that ends in .gz, .xz, .bz2 or .zst is compressed. `punctuate` ends each heading, cell
        and list item with a full stop. It is the default in smart and txt, which have no other way to end a sentence.
        `chunk_size` is the most characters in one of the chunks, 1000 by default. With `translate`, the output holds
        each distinct pair of sentences from `webfoot.align`, as tmx or in a format of `write_rows`, and their number is
        returned.
        """
        from webfoot.project.export import export

        return export(
            self._folder,
            output,
            format,
            punctuate,
            chunk_size,
            translate and language_code(translate),
            Selection.of(site, only_lang, since, until, where),
        )

    def stats(
        self,
        *,
        word_list: File = "simplemma",
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> Statistics:
        """The corpus in figures. Coverage is of `word_list`: "simplemma", "wordfreq" or a file of words."""
        from webfoot.project.statistics import side_by_side

        return side_by_side([self._folder], word_list, Selection.of(site, only_lang, since, until, where))[0]

    def lexicon(
        self,
        top: int | None = None,
        *,
        min_frequency: int = 1,
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> Iterator[dict[str, Any]]:
        """Stream the words in lower case, commonest first: `word`, `lang`, `frequency`, `documents`, `per_million`."""
        from webfoot.project.statistics import lexicon

        return lexicon(self._folder, top, min_frequency, Selection.of(site, only_lang, since, until, where))

    def report(
        self,
        others: File | Iterable[File] = (),
        *,
        output: File | None = None,
        word_list: File = "simplemma",
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> Path:
        """Write the report, by default as `report.html` in the project, and return its path.

        `others` are projects, or their folders, to compare with. The options are those of `stats`.
        A file that already shows the same findings is left as it is.
        """
        from webfoot.project.report import report

        return report(
            self._folder, several(others), output, word_list, Selection.of(site, only_lang, since, until, where)
        )

    def sql(self, query: str, parameters: Parameters = None) -> pa.Table:
        """Run DuckDB's SQL over the project's tables, which `SHOW TABLES` lists. The last statement gives the result.

        `parameters` fill its `?` or `$name` marks. For a frame, call `.to_pandas()` or `polars.from_arrow` on it.
        """
        with self.sql_batches(query, parameters) as reader:
            return reader.read_all()

    def sql_batches(self, query: str, parameters: Parameters = None) -> AbstractContextManager[pa.RecordBatchReader]:
        """Like `sql`, for a result too large for memory: in a `with` block, it gives a stream of Arrow batches."""
        from webfoot.project.sql import results

        return results(self._folder, query, parameters)
