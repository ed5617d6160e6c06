"""The sample site: French and English articles, a mirror of the French ones, and forecasts with a few labels."""

import random
import tomllib
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Template

from webfoot import open_output, write_rows
from webfoot.demo.shop import shop_pages

PLACES = ("Brumeval", "Gull Point", "Sainte-Algue", "North Narrows", "Kelp Harbour", "Cape Drizzle", "Low Dunes")
LABELLED = PLACES[:2]
SLOTS = ("place", "day", "conditions", "high", "low")

_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_SKIES = (
    "Sunny",
    "Mostly cloudy",
    "Fog, then bright spells",
    "Light rain",
    "Showers and thunder",
    "Clear",
    "Overcast with drizzle",
    "Heavy rain at times",
    "Partly cloudy",
)
_MENU = (("fr/index.html", "Articles"), ("en/index.html", "In English"), ("forecast/index.html", "Forecasts"))


def write_sample(folder: Path) -> None:
    """Write `site/`, `mirror/`, `shop/` and `labels.csv` into `folder`."""
    for name, html in (sample_pages() | {f"shop/{path}": page for path, page in shop_pages().items()}).items():
        with open_output(folder / name) as file:
            file.write(html.encode())
    labels = ({"page": f"site/{forecast_path(place)}"} | record for place in LABELLED for record in forecast(place))
    write_rows(labels, folder / "labels.csv", columns=("page", *SLOTS))


def sample_pages() -> dict[str, str]:
    """The HTML of each page, by its path."""
    template = Template((files(__package__) / "page.html").read_text(encoding="utf-8"), autoescape=True)
    articles = tomllib.loads((files(__package__) / "articles.toml").read_text(encoding="utf-8"))["article"]
    french, english = ([one for one in articles if one["path"].startswith(lang)] for lang in ("fr", "en"))
    forecasts = [{"path": forecast_path(p), "title": f"Forecast for {p}", "periods": _periods(p)} for p in PLACES]
    main = [
        {"path": "index.html", "title": "The Brumeval Beacon", "links": _MENU},
        *_section("fr/index.html", "Tous nos articles", french),
        *_section("en/index.html", "All our stories", english),
        *_section("forecast/index.html", "Forecasts", forecasts),
    ]
    return {
        f"{folder}/{page['path']}": template.render(page, site=name, menu=menu, lang=_language(page))
        for folder, name, menu, pages in (
            ("site", "The Brumeval Beacon", _MENU, main),
            ("mirror", "Le Miroir de Brumeval", (), _section("index.html", "Copie des articles", french)),
        )
        for page in pages
    }


def forecast_path(place: str) -> str:
    return f"forecast/{place.lower().replace(' ', '-')}.html"


def forecast(place: str) -> list[dict[str, str]]:
    """The true records of a place's forecast page."""
    return [{"place": place} | {slot: period[slot] for slot in SLOTS if slot in period} for period in _periods(place)]


def _periods(place: str) -> list[dict[str, str]]:
    """Days have a high and nights a low, and either may come after a sentence about the wind."""
    chance = random.Random(place)
    first = chance.randrange(len(_DAYS))
    periods = []
    for number in range(chance.randint(5, 7)):
        day, night = _DAYS[(first + number // 2) % len(_DAYS)], number % 2
        slot, degrees = ("low", chance.randint(-3, 8)) if night else ("high", chance.randint(9, 21))
        rest = [f"{slot.title()} near {degrees} degrees.", f"Wind up to {chance.randint(10, 60)} km/h."]
        chance.shuffle(rest)
        name, sky = f"{day} night" if night else day, chance.choice(_SKIES)
        periods.append({"day": name, "conditions": sky, slot: str(degrees), "rest": " ".join(rest)})
    return periods


def _section(path: str, title: str, pages: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    yield {"path": path, "title": title, "links": [(page["path"], page["title"]) for page in pages]}
    yield from pages


def _language(page: dict[str, Any]) -> str:
    return "fr" if page["path"].startswith("fr/") else "en"
