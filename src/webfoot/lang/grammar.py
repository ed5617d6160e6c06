"""What is written down, and not learned, about a language: how it cuts words, and its noun phrase patterns.

A grammar is read from up to three TOML files, each replacing keys of the one before: `data/grammar.toml`, which
explains the keys, the one in the language's folder, and the user's.
"""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from webfoot.errors import WebfootError
from webfoot.files import read_text
from webfoot.lang.analysis import TAGS
from webfoot.lang.facts import DATA, languages_with
from webfoot.lang.hashing import normalised
from webfoot.lang.patterns import Automaton

LONGEST = 12
_LARGEST_FILE = 1 << 20
_MOST_WORDS = 5000


@dataclass(frozen=True, slots=True)
class Grammar:
    automaton: Automaton
    recurrent: Automaton
    """Matches the recurrent patterns as well as the others."""
    longest: int
    head: str
    abbreviations: list[str]
    whole: list[str]
    elisions: list[str]
    clitics: list[str]
    fused: list[str]
    split_hyphens: bool
    prefixes: list[str]
    spaced_numbers: bool
    ordinal_points: bool
    inclusive: list[str]
    inclusive_joins: bool
    by_last_part: bool
    contractions: dict[str, str]


def load_grammar(lang: str, path: Path | None = None) -> Grammar:
    """The grammar of `lang`, with the keys of the user's file at `path` in place of its own."""
    folders = [DATA, DATA / lang] if lang in languages_with("grammar.toml") else [DATA]
    keys: dict[str, Any] = {}
    for folder in folders:
        keys |= tomllib.loads((folder / "grammar.toml").read_text(encoding="utf-8"))
    try:
        if path is not None:
            own = tomllib.loads(read_text(path, _LARGEST_FILE))
            for key, value in own.items():
                _check(key, value, keys)
            keys |= ({"recurrent": []} if "patterns" in own else {}) | own
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise WebfootError(f'{path} is not TOML: {error}. Write, for example: patterns = ["NOUN ADJ*"]') from None
    except ValueError as error:
        raise WebfootError(f"{path}: {error}.") from None
    try:
        automata = Automaton(keys["patterns"]), Automaton(keys.pop("patterns") + keys.pop("recurrent"))
    except WebfootError as error:
        raise WebfootError(f"{path}: {error}") from None
    keys.update({key: value.split() for key, value in keys.items() if isinstance(value, str) and key != "head"})
    keys["contractions"] = {normalised([form.lower()])[0]: words for form, words in keys["contractions"].items()}
    return Grammar(*automata, **keys)


def _check(key: str, value: Any, defaults: dict[str, Any]) -> None:
    if key not in defaults:
        raise ValueError(f'"{key}" is not a key of a grammar. The keys are {", ".join(defaults)}')
    if key in ("patterns", "recurrent"):
        sound = isinstance(value, list) and all(isinstance(pattern, str) for pattern in value)
        wanted = 'a list of patterns in quotes, such as ["NOUN ADJ*"]'
    elif key == "longest":
        sound, wanted = type(value) is int and 1 <= value <= LONGEST, f"a number from 1 to {LONGEST}"
    elif key == "head":
        sound, wanted = value in ("first", "last"), '"first" or "last"'
    elif key == "contractions":
        sound = isinstance(value, dict) and all(map(_is_contraction, value.values()))
        wanted = 'a table of entries such as du = "de/de/ADP le/le/DET"'
    elif isinstance(defaults[key], bool):
        sound, wanted = isinstance(value, bool), "true or false"
    else:
        sound = isinstance(value, str) and len(value.split()) <= _MOST_WORDS
        wanted = f"one string of at most {_MOST_WORDS} words, with spaces between them"
    if not sound:
        raise ValueError(f'"{key}" must be {wanted}')


def _is_contraction(value: object) -> bool:
    words = [word.split("/") for word in value.split()] if isinstance(value, str) else []
    return len(words) > 1 and all(len(word) == 3 and all(word) and word[2] in TAGS for word in words)
