"""Small projects whose figures can be worked out by hand."""

from extraction.forecasts import forecast
from misbehaving import Site, links
from sample_texts import prose

from webfoot import Project
from webfoot.api.extraction import learn
from webfoot.page import HTML, PLAIN
from webfoot.sources import Resource

TURBINES = "The wind turbine is very tall. We repaired the wind turbines in 2020, and they are running again."
EOLIENNES = "Les pommes de terre sont dans le jardin. L'énergie éolienne est chère."
SUOMI = "Tuuli puhaltaa järven yli ja veneet ovat hiljaa satamassa ja odottavat kevään tuloa täällä."


def text(id, content, url=None, title=None, **metadata):
    return Resource(id, content, PLAIN, url, title=title, metadata=metadata)


def built(path, resources, **settings):
    project = Project(path)
    project.corpus(resources, **settings)
    return project


def three_languages(path):
    """English, French, a copy of the English, and Finnish, which has no model."""
    return built(
        path,
        [
            text("fr", EOLIENNES, "https://b.example/fr", date="2023-05-01"),
            text("en", TURBINES, "https://a.example/en", "Turbines", date="2024-02-03", author="Ada"),
            text("en-copy", TURBINES, "https://a.example/en?copy"),
            text("fi", SUOMI, "https://c.example/fi"),
        ],
    )


def everything(path):
    """A crawl with a dead link, a news site and its mirror, and forecasts with their rules."""
    project = Project(path)
    site = Site({"/": f"<p>{prose(50)}</p>{links('/a', '/gone')}", "/a": f"<p>{prose(51)}"})
    try:
        project.crawl(site.url, delay=0)
    finally:
        site.close()
    pages = [
        text(url, f"{TURBINES}\n\n{prose(n, 240)}", url, f"Story {n}", date=f"202{n}-01-05")
        for host in ("news.example", "old.news-mirror.example")
        for n in range(4)
        for url in [f"https://{host}/{n}"]
    ]
    pages += [Resource(f"w{n}", forecast(n)[0], HTML, f"https://weather.example/{n}") for n in (2, 3)]
    project.corpus(pages, lang="en")
    project.add_rules(learn([forecast(0), forecast(1)], method="fields"), match="weather.example")
    return project
