"""What is written down about each language, apart from its grammar: `data/<code>/facts.toml`.

`data/README.md` explains the keys. A language may have facts without having a model.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

DATA = Path(__file__).parent / "data"


@cache
def languages_with(file: str) -> tuple[str, ...]:
    """The codes of the languages whose folder holds this file."""
    return tuple(sorted(path.parent.name for path in DATA.glob(f"*/{file}")))


@cache
def facts(lang: str) -> dict[str, Any]:
    """The facts of one language; none if it has no folder.

    >>> facts("fr")["weekdays"][0], facts("unknown")
    ('lundi', {})
    """
    if lang not in languages_with("facts.toml"):
        return {}
    return tomllib.loads((DATA / lang / "facts.toml").read_text(encoding="utf-8"))


def in_every_language(key: str) -> dict[str, Any]:
    """The value of `key` in each language that gives one."""
    return {lang: facts(lang)[key] for lang in languages_with("facts.toml") if key in facts(lang)}
