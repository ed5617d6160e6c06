import webfoot
from webfoot.demo import site


def test_the_demo_runs_the_whole_chain_and_may_be_run_again(cli, tmp_path):
    shown = cli("demo").stdout
    assert "énergie éolienne" in shown
    assert cli("demo").stdout.partition("== Top")[2] == shown.partition("== Top")[2]

    project = webfoot.Project(tmp_path / "webfoot-demo/project")
    found = [{slot: row[slot] for slot in site.SLOTS if row.get(slot)} for row in project.records()]
    assert sorted(found, key=lambda record: record["place"]) == [
        record for place in sorted(site.PLACES) for record in site.forecast(place)
    ]
    assert project.sql("SELECT copies FROM mirrors").to_pylist() == [{"copies": 5}]
    assert project.search("pollution of the air")[0].title == "Air pollution falls as the oil plant winds down"
    assert not any("Site fictif" in document.text for document in project.documents())
    assert "énergie éolienne" in (project.path / "report.html").read_text(encoding="utf-8")
