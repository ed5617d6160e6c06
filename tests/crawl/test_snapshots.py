import pytest
from misbehaving import links, reply

import webfoot

WIND = "<p>The wind turbine stands by the harbour wall, and the wind turbine feeds the grid.</p>"
TIDE = "<p>A tide mill grinds the corn of the valley. The tide mill is old, and the tide mill still turns.</p>"


@pytest.fixture
def site(serve):
    return serve({"/": links("/a/wind", "/a/tide", "/b/other"), "/a/wind": WIND, "/a/tide": TIDE, "/b/other": "Other"})


def test_a_snapshot_of_an_unchanged_site_shows_no_change(site, tmp_path, caplog):
    old, new = webfoot.Project(tmp_path / "old"), webfoot.Project(tmp_path / "new")
    old.crawl(site.url, delay=0)
    old.corpus(lang="fr", keep_all=True, keep_duplicates=True)
    new.crawl(since=old, delay=0)
    query = "SELECT url, lang, text FROM documents ORDER BY url"
    assert new.sql(query) == old.sql(query)
    assert old.compare(new, min_score=0.01) == []
    assert not caplog.messages


def test_a_comparison_warns_of_pages_that_failed_but_not_of_those_that_are_gone(site, tmp_path, caplog):
    old, new = webfoot.Project(tmp_path / "old"), webfoot.Project(tmp_path / "new")
    old.crawl(site.url, delay=0)
    site.pages |= {"/a/tide": lambda hit: reply("", 403), "/b/other": None}
    new.crawl(since=old, delay=0)
    new.corpus(keep_duplicates=True)
    old.compare(new)
    assert f"{new.path} failed on or left out 1 of the pages of {old.path}" in caplog.text
    assert "differ in their settings (keep_duplicates)" in caplog.text


def test_raising_one_limit_keeps_the_rest_of_the_scope(site, project):
    project.crawl(site.url, include="/a/", max_depth=0)
    project.crawl(max_depth=1)
    assert project.paths() == ["/", "/a/tide", "/a/wind"]
