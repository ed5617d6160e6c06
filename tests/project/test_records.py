import json
import sqlite3
from contextlib import closing
from statistics import mean

import pytest
from extraction.forecasts import forecast

from webfoot import Project
from webfoot.api.extraction import learn
from webfoot.database import connect
from webfoot.errors import UsageError, WebfootError
from webfoot.page import HTML
from webfoot.project import intake
from webfoot.project.project import folder_of
from webfoot.project.stages import records
from webfoot.sources import Resource, Skips


def product(name, price, *tags):
    page = f"<h1>{name}</h1><p class=price>{price}<ul>{''.join(f'<li>{tag}' for tag in tags)}</ul>"
    return page, [{"Page": name, "price": price, "tag's": list(tags)}]


PAGES = {f"https://www.weather.example/{number}": forecast(number)[0] for number in (2, 3)} | {
    "https://weather.example/about": "<p>About us",
    "https://shop.example/item/1": product("Kettle", "$20.50", "steel", "red")[0],
    "https://shop.example/item/2": product("Kettle", "$21.50", "steel", "red")[0],
    "https://shop.example/blog/1": product("News", "$1.00", "none")[0],
}
WEATHER = learn([forecast(0), forecast(1)], method="fields")
SHOP = learn([product("Cup", "$3.00", "blue", "clay"), product("Pan", "$14.25", "iron")], method="fields")


@pytest.fixture
def bare(tmp_path):
    folder = Project(tmp_path / "it's [a] project")
    intake.add(folder_of(folder), [], [Resource(url, page, HTML, url) for url, page in PAGES.items()], Skips())
    return folder


@pytest.fixture
def project(bare):
    bare.add_rules(WEATHER, match="weather.example")
    bare.add_rules(SHOP, name="shop", match="https://shop.example/item/")
    return bare


def sql(project, query):
    folder = folder_of(project)
    tables = f"WITH records AS ({records.view(folder)}), record_values AS ({records.values_view(folder)})"
    with connect() as database:
        return database.execute(f"{tables} {query}").fetchall()


def test_the_mean_high_by_place_is_one_query(project):
    wanted = [(rows[0]["place"], mean(float(row["high"]) for row in rows)) for _, rows in map(forecast, (3, 2))]
    found = sql(project, "SELECT place, avg(high_number) FROM records WHERE rules <> 'shop' GROUP BY 1 ORDER BY 1")
    assert found == [(place, pytest.approx(high)) for place, high in wanted]


def test_near_duplicates_each_give_their_record(project):
    assert list(project.records(rules="shop")) == [
        {"doc": 2 + item, "page": f"https://shop.example/item/{item}", "rules": "shop", "record": 1, "Page_": "Kettle"}
        | {"price": f"${price:.2f}", "price_number": price, "price_currency": "$", "tag's": ["steel", "red"]}
        for item, price in ((1, 20.5), (2, 21.5))
    ]


def test_each_value_has_its_provenance(project):
    query = (
        """SELECT slot, item, text, start, "end" FROM record_values WHERE doc = 3 AND confidence > 0 AND rule <> ''"""
    )
    assert sql(project, query)[1:3] == [("price", None, "$20.50", 8, 14), ("tag's", 1, "steel", 16, 21)]


def test_records_can_be_selected_by_site(project):
    assert {row["rules"] for row in project.records(site="shop.example", details=True)} == {"shop"}


def test_a_project_without_rules_has_empty_tables(bare):
    assert sql(bare, "SELECT count(doc) FROM records UNION ALL SELECT count(slot) FROM record_values") == [(0,), (0,)]
    assert (bare.extract(), bare.fill_rates()) == (0, [])
    with pytest.raises(WebfootError, match="has no rules"):
        bare.records()


def test_only_changed_rules_are_applied_again(project):
    assert project.extract() == 12
    before = set(project.path.glob("tables/records/*"))
    project.add_rules(SHOP, name="shop", match="shop.example")
    assert project.extract() == 13
    assert len(before & set(project.path.glob("tables/records/*"))) == 1
    project.remove_rules("shop")
    assert project.extract() == 10


def test_new_rules_of_a_name_keep_its_binding(project):
    project.add_rules(SHOP, name="shop")
    assert {name: rules.match for name, rules in project.rule_sets().items()} == {
        "shop": "https://shop.example/item/",
        "weather.example": "weather.example",
    }


def test_a_name_cannot_leave_the_folder(bare):
    with pytest.raises(UsageError, match="cannot name"):
        bare.add_rules(SHOP, name="../shop")


def test_fill_rates_and_warnings(project, caplog):
    project.extract()
    assert "gave records" not in caplog.text
    assert "is filled" not in caplog.text
    rates = {row["slot"]: (row["pages"], row["filled"], row["rate"]) for row in project.fill_rates()}
    assert (rates["high"], rates["tag's"]) == ((3, 10, 1), (2, 2, 1))
    project.add_rules(SHOP, name="shop", match="*/about")
    project.add_rules(SHOP, name="typo", match="shop.exmple")
    project.extract()
    assert 'Rules "shop": 0 of 1 pages gave records' in caplog.text
    assert "shop.exmple, which no page matches" in caplog.text


def test_sqlite_export_keeps_numbers_and_lists(project, tmp_path):
    project.export_records(tmp_path / "out.sqlite")
    with closing(sqlite3.connect(tmp_path / "out.sqlite")) as database:
        price, tags = database.execute('SELECT price_number, "tag\'s" FROM records WHERE doc = 3').fetchone()
        assert (price, json.loads(tags)) == (20.5, ["steel", "red"])
        assert database.execute("SELECT count(*) FROM record_values").fetchone() == (48,)
