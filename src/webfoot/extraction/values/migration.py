"""Rules of version 1, rewritten as version 2. What an edit has spoilt is left for the loader to name."""

from typing import Any

from webfoot.extraction.values.rules.traits import OF_TEXT


def to_version_2(rules: Any) -> None:
    """Change the `rules` part of a file in place."""
    for template in _mappings(rules.get("templates", rules) if isinstance(rules, dict) else None):
        _rename_cues(template)
        slots = template.get("slots")
        for slot in _mappings(list(slots.values()) if isinstance(slots, dict) else None):
            finders = list(map(_finder, _mappings(slot.get("find"))))
            slot["find"] = finders + [_selector(str(origin)) for origin in _each(slot.pop("declared", None))]


def _finder(finder: dict[str, Any]) -> dict[str, Any]:
    """Version 1 listed the traits that values had, and their first words. It gave an address a start."""
    finder.pop("vocabulary", None)
    for edge in _mappings([finder.get("start"), finder.get("end")]):
        _rename_cues(edge)
    if looks := _each(finder.pop("looks", None)):
        finder["never"] = [trait for trait in OF_TEXT if trait not in looks]
    if finder.get("units") != "addresses":
        return finder
    return {
        "units": "addresses",
        "definitions": [one for s in _mappings(finder.get("start")) for one in _each(s.get("definitions"))],
    }


def _rename_cues(part: dict[str, Any]) -> None:
    if "cues" in part:
        part["crf"] = part.pop("cues")


def _selector(origin: str) -> dict[str, str]:
    source, _, name = origin.partition(" ")
    return {"meta": name} if source == "meta" else {"json": name, "in": source}


def _each(data: Any) -> list[Any]:
    return data if isinstance(data, list) else [] if data is None else [data]


def _mappings(data: Any) -> list[dict[str, Any]]:
    return [one for one in _each(data) if isinstance(one, dict)]
