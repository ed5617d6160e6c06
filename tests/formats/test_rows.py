import csv
import datetime
import io
import json

import openpyxl
import pyarrow.parquet as pq
import pytest

from webfoot.errors import UsageError
from webfoot.formats.rows import save_rows, write_rows
from webfoot.formats.sheets import read_sheet

TEXTS = ["=1+1", "@SUM(A1)", "-5 to 0", "+cmd|calc", "-5", "two\nlines", "[red]é[/red]"]


def written(rows, format):
    stream = io.BytesIO()
    write_rows(rows, stream, format)
    return stream.getvalue()


def test_csv_holds_no_formula_and_numbers_stay_numbers():
    cells = list(csv.reader(io.StringIO(written([{"a": one} for one in [*TEXTS[:5], -5]], "csv").decode())))
    assert cells == [["a"], ["'=1+1"], ["'@SUM(A1)"], ["'-5 to 0"], ["'+cmd|calc"], ["-5"], ["-5"]]


def test_xlsx_holds_no_formula_and_numbers_stay_numbers():
    sheet = openpyxl.load_workbook(io.BytesIO(written([{"=a": "=1+1\x01", "b": -5}], "xlsx"))).active
    assert [(cell.value, cell.data_type) for row in sheet for cell in row] == [
        ("=a", "s"),
        ("b", "s"),
        ("=1+1\ufffd", "s"),
        (-5, "n"),
    ]


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
def test_a_sheet_that_we_wrote_reads_back(tmp_path, suffix):
    save_rows([{"a": text, "b": "x"} for text in TEXTS], tmp_path / f"out.{suffix}")
    assert [row.cells["a"] for row in read_sheet(tmp_path / f"out.{suffix}").rows] == TEXTS


def test_a_table_passes_no_escape_or_markup_to_the_terminal():
    shown = written([{"a": "\x1b[2J[red]x[/red]"}], "table").decode()
    assert "\x1b" not in shown
    assert "[red]x[/red]" in shown


def test_json_lines_are_one_line_of_strict_json():
    line = written([{"a": "x\u2028y", "b": float("nan"), "c": datetime.date(2024, 3, 1)}], "jsonl").decode()
    assert len(line.splitlines()) == 1
    assert json.loads(line) == {"a": "x\u2028y", "b": None, "c": "2024-03-01"}


def test_parquet_keeps_types_and_takes_mixed_columns():
    table = pq.read_table(io.BytesIO(written([{"n": 1, "v": "a"}, {"n": 2, "v": ["b", "c"]}], "parquet")))
    assert table.to_pydict() == {"n": [1, 2], "v": ["a", "b | c"]}


def test_an_unknown_format_lists_the_known_ones():
    with pytest.raises(UsageError, match="jsonl, csv"):
        written([], "xls")
