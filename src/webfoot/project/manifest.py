"""`sources.json`: which WARC files a project has numbered, and which of their pages no longer count."""

import dataclasses
import json
from collections.abc import Iterable
from dataclasses import dataclass, field

from webfoot.errors import WebfootError
from webfoot.files import replacing
from webfoot.project.folder import Folder

Held = str | tuple[str, int]
"""All the pages of a WARC file, by its name, or one of them, by that name and its `doc`."""


@dataclass(slots=True)
class Manifest:
    warcs: list[str] = field(default_factory=list)
    """The names of the WARC files. A file's index here is its shard number, for good."""
    sizes: dict[str, int] = field(default_factory=dict)
    """The size of each WARC file made from sources, to notice damage."""
    languages: dict[str, str] = field(default_factory=dict)
    """The language that was declared for a WARC file's pages."""
    page_languages: dict[str, dict[str, str]] = field(default_factory=dict)
    """By WARC file and `doc`, the language, or "auto", that was declared since for only some of its pages."""
    skipped: dict[str, dict[str, int]] = field(default_factory=dict)
    """By source file, as `origins.py` names it: how much was left out, by reason."""
    replaced: list[int] = field(default_factory=list)
    """The pages of which a source file later gave a new version."""
    removed: list[int] = field(default_factory=list)
    removed_sites: list[str] = field(default_factory=list)
    """The pages, and the crawled sites, that the user took out."""

    @classmethod
    def load(cls, project: Folder) -> "Manifest":
        path = project.manifest
        try:
            content = json.loads(path.read_bytes()) if path.exists() else {}
            content.pop("stamps", None)  # Of format 1. Without them, a source file is read once more.
            return cls(**content)
        except (ValueError, TypeError, AttributeError) as error:
            raise WebfootError(f"{path} is damaged ({error}). Delete it and run again: no page is lost.") from None

    def save(self, project: Folder) -> None:
        if self != Manifest.load(project):
            content = {entry.name: getattr(self, entry.name) for entry in dataclasses.fields(self)}
            with project.lock(), replacing(project.manifest) as partial:
                project.upgrade()
                partial.write_text(json.dumps(content), encoding="utf-8")


def restore_sites(project: Folder, sites: Iterable[str]) -> None:
    """Bring back the pages of these sites, if they were removed."""
    if wanted := set(sites).intersection(Manifest.load(project).removed_sites):
        with project.lock():
            manifest = Manifest.load(project)
            manifest.removed_sites = [site for site in manifest.removed_sites if site not in wanted]
            manifest.save(project)


def declare(project: Folder, pages: Iterable[Held], lang: str | None) -> None:
    """Note the language of these pages, if one is given. "auto" goes back to detecting it."""
    if not lang:
        return
    manifest = Manifest.load(project)
    for held in pages:
        if isinstance(held, str):
            manifest.languages[held] = lang
            manifest.page_languages.pop(held, None)
        else:
            manifest.page_languages.setdefault(held[0], {})[str(held[1])] = lang
    manifest.languages = {name: code for name, code in sorted(manifest.languages.items()) if code != "auto"}
    manifest.save(project)
