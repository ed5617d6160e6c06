import datetime
import json

import pytest

import webfoot
from webfoot.errors import UsageError
from webfoot.selection import Selection


def test_a_language_tag_selects_its_language():
    assert Selection.of(only_lang=["fr-FR", "EN_us"]).langs == ("fr", "en")


def test_a_year_may_be_a_number():
    assert Selection.of(since=2024).since == datetime.date(2024, 1, 1)


@pytest.mark.parametrize("options", [{"only_lang": "french"}, {"since": "2025", "until": "2024"}], ids=str)
def test_what_could_select_nothing_is_refused(options):
    with pytest.raises(UsageError):
        Selection.of(**options)


PAGES = {
    "under": {"url": "https://www.a.example/energie/1", "genre": "Blog", "year": 2024},
    "itself": {"url": "http://a.example:8080/energie.html", "meta": {"tags": ["a, b", 7, "wind"]}},
    "alike": {"url": "https://a.example/energie-solaire", "genre": "blogs", "note": '"genre": "blog",'},
    "accent": {"url": "https://a.example/%C3%A9t%C3%A9/x", "genre": "news", "year": 20245, "open": True},
    "quoted": {"url": "https://b.example/a.example/energie/", "subgenre": "blog"},
    "signed": {"html": '<meta name="author" content="Zoé Martin"><p>Wind.</p>'},
    "/home/manuals/fr/1.html": {},
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = webfoot.Project(tmp_path_factory.mktemp("selection") / "p")
    source = project.path.with_name("rows.jsonl")
    source.write_text(
        "".join(
            json.dumps(row | {"id": name} | ({} if "html" in row else {"text": "Wind."})) + "\n"
            for name, row in PAGES.items()
        )
    )
    project.corpus(source, lang="en", keep_duplicates=True)
    return project, source


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"site": "https://A.example/energie/"}, ["under", "itself"]),
        ({"site": ["a.example/été", "b.example"]}, ["accent", "quoted"]),
        ({"site": "manuals/fr"}, ["/home/manuals/fr/1.html"]),
        ({"where": "genre=blog"}, ["under"]),
        ({"where": ["genre=blog", "genre = news"]}, ["under", "accent"]),
        ({"where": {"genre": ["blog", "news"], "year": 2024}}, ["under"]),
        ({"where": {"tags": "wind"}, "site": "a.example"}, ["itself"]),
        ({"where": {"open": True}}, ["accent"]),
        ({"where": "author=zoé martin"}, ["signed"]),
        ({"where": "genre=.*"}, []),
    ],
    ids=str,
)
def test_paths_and_metadata_select_alike_in_a_project_in_sql_and_in_loose_rows(project, options, expected):
    project, source = project
    assert [one.id for one in project.documents(**options)] == expected
    assert [one.id for one in webfoot.documents(webfoot.read(source), lang="en", **options)] == expected
    found = project.sql(f"SELECT id FROM documents WHERE {Selection.of(**options).where()} ORDER BY doc")
    assert found["id"].to_pylist() == expected


@pytest.mark.parametrize("where", ["genre", "=blog", "year>=2020", "genre!=blog"])
def test_a_condition_that_is_not_an_equality_is_refused(where):
    with pytest.raises(UsageError, match="KEY=VALUE"):
        Selection.of(where=where)
