"""Made-up pages with their records."""

import random

DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]
SKIES = ["Sunny", "Mostly cloudy", "Light rain", "Fog then sun", "Snow showers", "Clear"]
PLACES = ["Oslo", "Bergen", "Tromsø", "Bodø", "Narvik", "Alta", "Molde", "Hamar"]


def forecast(number):
    """A page of one rigid template: a place, then a table row for each day."""
    draw = random.Random(number)
    place = PLACES[number % len(PLACES)]
    highs = draw.sample(range(11, 99), len(DAYS))
    records = [
        {"place": place, "day": day, "sky": draw.choice(SKIES), "high": f"{high}.{draw.choice('005')}"}
        for day, high in zip(DAYS, highs, strict=True)
    ]
    rows = "".join(
        f"<tr><th>{r['day']}<td class=sky>{r['sky']}<td class=high>{r['high']}<td>Wind from the west" for r in records
    )
    menu = "<title>Forecast</title><ul><li><a href=/>Home</a><li><a href=/maps>Maps</a></ul>"
    return f"{menu}<h1>{place}</h1><table>{rows}</table><p>Updated hourly.", records
