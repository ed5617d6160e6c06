import random

import openpyxl
import pytest

from webfoot.errors import WebfootError
from webfoot.formats.rows import write_rows
from webfoot.formats.sheets import read_sheet

WANTED = [{"page": "a.html", "name": "Café crème, très léger"}, {"page": "b.html", "name": "Thé à la menthe"}]
CLEAN = 'page,name\na.html,"Café crème, très léger"\nb.html,Thé à la menthe\n'
SEMICOLONS = "page;name\na.html;Café crème, très léger\nb.html;Thé à la menthe\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("page,name", " Page , NAME ,,").encode(),
        CLEAN.replace("\n", "\n,\n\n").encode(),
        f"Labels, second try\n\n{CLEAN}".encode(),
        SEMICOLONS.encode(),
        SEMICOLONS.replace(";", "\t").encode(),
        f"sep=;\n{SEMICOLONS}".encode(),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(tmp_path, content):
    (tmp_path / "a.csv").write_bytes(content)
    assert [row.cells for row in read_sheet(tmp_path / "a.csv", known=["page"]).rows] == WANTED


def test_xlsx_rows_keep_their_numbers_under_a_title(tmp_path):
    book = openpyxl.Workbook()
    for row in (["My labels"], [], ["Page", "Price"], ["a.html", 12.5]):
        book.active.append(row)
    book.active["B4"].number_format = "0.00"
    book.save(tmp_path / "a.xlsx")
    (row,) = read_sheet(tmp_path / "a.xlsx").rows
    assert (row.cells, row.number_formats) == ({"page": "a.html", "price": 12.5}, {"price": "0.00"})
    assert row.place.endswith("a.xlsx, row 4")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "page,name\na,b,c\n", 'row 2: "c" is in a column without a name'),
        ("a.csv", "page,Page\na,b\n", "two columns"),
        ("a.csv", 'page,name\na,"b\nc,d\n', "row 2: a quote is not closed"),
        ("a.csv", "\n", "is empty"),
        ("a.xlsx", "page,name\n", "not a readable xlsx"),
    ],
)
def test_an_ambiguous_sheet_is_refused_with_the_cause(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(WebfootError, match=message):
        read_sheet(tmp_path / name, known=["page"])


def test_a_damaged_workbook_is_read_or_refused_with_a_message(tmp_path):
    path, chance, refused = tmp_path / "damaged.xlsx", random.Random(0), 0
    write_rows([{"page": "a.html", "price": 3}], path)
    whole = path.read_bytes()
    for _ in range(60):
        at = chance.randrange(len(whole))
        path.write_bytes(whole[:at] + chance.randbytes(4) + whole[at + 4 :])
        try:
            read_sheet(path)
        except WebfootError:
            refused += 1
    assert refused > 10
