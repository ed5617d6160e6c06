import json
from contextlib import closing

import pytest
from extraction.forecasts import forecast
from misbehaving import Site
from openpyxl import Workbook

import webfoot
from webfoot.api.examples import read_examples
from webfoot.errors import WebfootError
from webfoot.page import HTML
from webfoot.project import intake
from webfoot.project.folder import Folder
from webfoot.project.labelling.files import example_row
from webfoot.sources import Resource, Skips

WANTED = [forecast(number)[1] for number in (0, 1)]
SLOTS = list(WANTED[0][0])


def records(examples):
    return [
        [
            {slot: texts if slot in label.lists else texts[0] for slot, texts in label.slots.items()}
            for label in one.labels
        ]
        for one in examples
    ]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "pages").mkdir()
    for number in 0, 1:
        (tmp_path / f"pages/{number}.html").write_text(forecast(number)[0], "utf-8")
    return tmp_path


def sheet(folder, name="pages/{}.html", header="page", separator=","):
    rows = [[header, *SLOTS], *([name.format(n), *record.values()] for n in (0, 1) for record in WANTED[n])]
    return write(folder, "\n".join(map(separator.join, rows)))


def write(folder, text, name="labels.csv"):
    (folder / name).write_text(text, "utf-8")
    return folder / name


@pytest.mark.parametrize(
    "options", [{}, {"header": "File", "separator": ";"}, {"name": "pages\\{}.html"}, {"header": "Where from"}]
)
def test_a_sheet_names_files_beside_it(folder, options):
    assert records(read_examples(sheet(folder, **options))) == WANTED


def test_a_sheet_names_pages_of_a_folder_or_a_project(folder):
    assert records(read_examples(sheet(folder, "{}.html"), folder / "pages")) == WANTED
    urls = [f"https://example.org/{number}" for number in (0, 1)]
    intake.add(
        Folder(folder / "p"), [], [Resource(url, forecast(n)[0], HTML, url) for n, url in enumerate(urls)], Skips()
    )
    assert records(read_examples(sheet(folder, "https://example.org/{}", "URL"), folder / "p")) == WANTED


def test_a_sheet_names_pages_on_the_web(tmp_path):
    with closing(Site({f"/{number}": forecast(number)[0] for number in (0, 1)})) as site:
        assert records(read_examples(sheet(tmp_path, site.url + "/{}"))) == WANTED
        assert [hit.path for hit in site.hits].count("/robots.txt") == 1
        with pytest.raises(WebfootError, match=r"row 2: the page could not be fetched.*404"):
            read_examples(sheet(tmp_path, site.url + "/gone{}"))


def test_lines_of_a_cell_are_a_list_only_where_the_page_has_one(tmp_path):
    write(tmp_path, "<ul><li>leek<li>salt</ul><p>1 High St<br>Leeds", "a.html")
    path = write(tmp_path, 'page,items,address\na.html,"leek\nsalt","1 High St\nLeeds"')
    assert records(read_examples(path)) == [[{"items": ["leek", "salt"], "address": "1 High St\nLeeds"}]]


def test_a_workbook_with_a_title_numbers_and_merged_page_cells(folder):
    book = Workbook()
    for row in ["Forecast labels"], [], ["Page", *map(str.title, SLOTS)]:
        book.active.append(row)
    for number in 0, 1:
        for rank, record in enumerate(WANTED[number]):
            cells = record | {"high": float(record["high"])}
            book.active.append([None if rank else f"pages/{number}.html", *cells.values()])
    book.save(folder / "labels.xlsx")
    assert records(read_examples(folder / "labels.xlsx")) == WANTED


def test_bars_separate_values_unless_the_page_has_them(tmp_path):
    write(tmp_path, "<h1>Soup | Home</h1><ul><li>leek<li>salt</ul>", "a.html")
    write(tmp_path, "<h1>Tea</h1><ul><li>water</ul>", "b.html")
    write(tmp_path, "<h1>About</h1>", "c.html")
    path = write(tmp_path, "id,file,items,#note\nSoup | Home,a.html,leek | salt,ok\nTea,b.html,water\n,c.html,\n")
    assert records(read_examples(path)) == [
        [{"id": "Soup | Home", "items": ["leek", "salt"]}],
        [{"id": "Tea", "items": ["water"]}],
        [],
    ]


def test_a_written_example_is_read_back(tmp_path):
    resource = Resource("a", "<p>Привет <b>69.0</b>".encode("koi8-r"), HTML, charset="koi8-r")
    row = example_row(resource, [{"word": "Привет", "high": 69, "low": None, "sky": ""}])
    (example,) = read_examples(write(tmp_path, json.dumps(row), "labels.jsonl"))
    assert example.page.text == "Привет 69.0"
    assert records([example]) == [[{"word": "Привет", "high": "69.0"}]]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("labels.csv", "page,day\nmissing.html,Monday", 'row 2: the page "missing.html" was not found'),
        ("labels.csv", "day,sky\nMonday,Sunny", 'Add a column "page"'),
        ("labels.csv", "page,day\n,Monday", 'row 2: the column "page" is empty'),
        ("labels.csv", "page,day", "no rows"),
        ("labels.jsonl", '{"text": "a"}', 'line 1 has no "records"'),
        ("labels.jsonl", '{"text": "a", "records": []}\n{"text', "line 2: it is not a line of JSON"),
        ("labels.jsonl", '{"text": "a", "records": ["a"]}', "not a list of objects"),
        ("labels.jsonl", '{"text": "a", "records": [{"x": {"y": "a"}}]}', 'record 1: "x" must be'),
        ("labels.jsonl", "", "no example"),
        ("page.html", "<p>Monday", "holds no labels"),
        ("labels.ods", "", "Save it as xlsx or CSV"),
    ],
)
def test_faulty_labels_are_refused_with_their_place(tmp_path, name, text, message):
    with pytest.raises(WebfootError, match=message):
        read_examples(write(tmp_path, text, name))


def test_every_worksheet_of_labels_is_read_and_any_other_is_named(tmp_path, caplog):
    book = Workbook()
    book.active.title = "Read me"
    book.active.append(["One worksheet for each shop."])
    for shop, column, name in ("North", "page", "Cup"), ("South", "File", "Pan"):
        (tmp_path / f"{shop}.html").write_text(f"<h1>{name}</h1>")
        sheet = book.create_sheet(shop)
        sheet.append([column, "name"])
        sheet.append([f"{shop}.html", name])
    book.create_sheet("Empty")
    book.save(tmp_path / "labels.xlsx")
    labels = [label for example in read_examples(tmp_path / "labels.xlsx") for label in example.labels]
    assert [label.slots for label in labels] == [{"name": ["Cup"]}, {"name": ["Pan"]}]
    assert labels[1].place.endswith('labels.xlsx, worksheet "South", row 2')
    assert caplog.messages[0].endswith('read the worksheet "North", "South", and not "Read me".')


def test_a_project_still_has_a_sheet_s_pages_after_their_folder_is_renamed(folder):
    project = webfoot.Project(folder / "p")
    project.corpus(folder / "pages", lang="en")
    project.corpus((folder / "pages").rename(folder / "weather"))
    assert records(read_examples(sheet(folder), project.path)) == WANTED
    assert records(read_examples(sheet(folder, "old/{}.html"), folder / "weather")) == WANTED
    (folder / "other").mkdir()
    (folder / "other/0.html").write_text(forecast(2)[0], "utf-8")
    project.corpus(folder / "other")
    assert records(read_examples(sheet(folder), project.path)) == WANTED
    with pytest.raises(WebfootError, match="was not found"):
        read_examples(sheet(folder, "old/{}.html"), project.path)
