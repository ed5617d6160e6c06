"""A project's named rule sets: the files of its `rules/` folder, each bound to some of its pages."""

import os
import re
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path

from webfoot.errors import UsageError, WebfootError
from webfoot.extraction.rules import Rules, parse_once
from webfoot.extraction.yaml_files import MAX_BYTES
from webfoot.files import read_text
from webfoot.project.folder import Folder
from webfoot.selection import Selection
from webfoot.sources import Resource

_NAME = re.compile(r"\w[\w.-]{0,79}")
_SCHEME = re.compile(r"^https?://", re.I)
_MAX_MATCH = 500


def add_rules(
    project: Folder, rules: Rules | str | os.PathLike[str], *, name: str | None = None, match: str | None = None
) -> str:
    """Keep rules as `Project.add_rules` describes, and return their name."""
    if match and len(match) > _MAX_MATCH:
        raise UsageError(f"The pattern is longer than the limit of {_MAX_MATCH} characters.")
    name = name or default_name(rules, match)
    if not _NAME.fullmatch(name):
        raise UsageError(f'"{name}" cannot name a rule set. Use up to 80 letters, digits, dots and hyphens.')
    rules = rules if isinstance(rules, Rules) else Rules.load(rules)
    with project.lock():
        path = project.rules / f"{name}.yaml"
        if not match and not rules.match and path.exists():
            match = _binding(path)
        bound = replace(rules, match=(match or "").strip() or rules.match)
        if not path.exists() or path.read_bytes() != bound.to_yaml().encode():
            bound.save(path)
    return name


def default_name(rules: Rules | str | os.PathLike[str], match: str | None = None) -> str:
    hint = (match or rules.match or "") if isinstance(rules, Rules) else Path(rules).stem
    return "-".join(re.findall(r"\w[\w.]*", _SCHEME.sub("", hint)))[:80] or "rules"


def rule_sets(project: Folder) -> dict[str, Rules]:
    """The project's rules by name. Each one's `match` says which pages it is bound to."""
    return {path.stem: load(path) for path in rule_files(project)}


def remove_rules(project: Folder, name: str) -> None:
    """Delete a rule set, and with it its records."""
    path = rule_file(project, name)
    with project.lock():
        path.unlink()


def rule_file(project: Folder, name: str) -> Path:
    paths = {path.stem: path for path in rule_files(project)}
    if name not in paths:
        raise WebfootError(f'{project.path} has no rules named "{name}". It has: {", ".join(paths) or "none"}.')
    return paths[name]


def rule_files(project: Folder) -> list[Path]:
    project.require()
    return sorted(path for path in project.rules.glob("*.yaml") if _NAME.fullmatch(path.stem))


def load(path: Path) -> Rules:
    return parse_once(read_text(path, MAX_BYTES), str(path))


def matches(match: str | None, resource: Resource) -> bool:
    """Whether a page is among those that `add_rules` binds to `match`.

    >>> page = Resource("1", "", "text/html", "https://www.example.org/shop/item?id=3")
    >>> [matches(one, page) for one in ("example.org", "http://example.org/shop", "*?id=*", "ample.org", "*/blog/*")]
    [True, True, True, False, False]
    """
    if not match:
        return True
    site, pattern = _parse_match(match)
    if resource.url and site:
        return site.accepts(site=resource.site)
    address = _SCHEME.sub("", resource.url or resource.id)
    return fnmatchcase(address, pattern) or fnmatchcase(address.removeprefix("www."), pattern)


@lru_cache(maxsize=64)
def _parse_match(match: str) -> tuple[Selection | None, str]:
    bare = _SCHEME.sub("", match)
    host, slash, path = bare.partition("/")
    pattern = re.sub(r"[?\[]", r"[\g<0>]", bare if "." not in host or not slash else f"{host.lower()}/{path}")
    if "*" in bare:
        return None, f"*{pattern}" if not host else pattern
    return None if path else Selection.of(site=host), f"{pattern}*" if host else f"*{pattern}*"


def _binding(path: Path) -> str | None:
    try:
        return load(path).match
    except WebfootError:  # Damaged rules must not stand in the way of their replacement.
        return None
