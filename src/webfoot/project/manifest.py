"""`sources.json`: which WARC files a project has numbered, and which of their pages no longer count."""

import dataclasses
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from webfoot.errors import WebfootError
from webfoot.files import replacing
from webfoot.project.folder import Folder
from webfoot.selection import Selection
from webfoot.web import urls

Held = str | tuple[str, int]
"""All the pages of a WARC file, by its name, or one of them, by that name and its `doc`."""


@dataclass(slots=True)
class Manifest:
    warcs: list[str] = field(default_factory=list)
    """The names of the WARC files. A file's index here is its shard number, for good."""
    checksums: dict[str, int] = field(default_factory=dict)
    """The CRC-32 of each WARC file made from sources, to notice damage."""
    languages: dict[str, str] = field(default_factory=dict)
    """The language that was declared for a WARC file's pages."""
    page_languages: dict[str, dict[str, str]] = field(default_factory=dict)
    """By WARC file and `doc`, the language, or "auto", that was declared since for only some of its pages."""
    skipped: dict[str, dict[str, int]] = field(default_factory=dict)
    """By source file, as `origins.py` names it: how much was left out, by reason."""
    replaced: list[int] = field(default_factory=list)
    """The pages of which a source file later gave a new version."""
    left: list[int] = field(default_factory=list)
    """The pages that their source file no longer held when it was last read."""
    vanished: list[int] = field(default_factory=list)
    """The pages whose source file was gone when sources were last added."""
    removed: list[int] = field(default_factory=list)
    """The pages that were taken out."""
    excluded: list[int] = field(default_factory=list)
    """Those of `removed` that the user named. They stay out when the rest of their source is added again."""
    removed_sites: list[str] = field(default_factory=list)
    """The crawled sites, and the parts of sites as HOST/PATH, that the user took out."""

    @classmethod
    def load(cls, project: Folder) -> "Manifest":
        path = project.manifest
        try:
            content = json.loads(path.read_bytes()) if path.exists() else {}
            for name in ("stamps", "sizes"):  # Of format 1. Without them, a source file is read once more.
                content.pop(name, None)
            return cls(**content)
        except (ValueError, TypeError, AttributeError) as error:
            raise WebfootError(
                f"{path} is damaged ({error}). Restore it, or delete it: no page is lost, "
                "but removed and replaced ones come back."
            ) from None

    def language(self, warc: str, doc: int) -> str | None:
        """The one that was declared for a page."""
        lang = self.page_languages.get(warc, {}).get(str(doc)) or self.languages.get(warc)
        return None if lang == "auto" else lang

    def save(self, project: Folder) -> None:
        if self != Manifest.load(project):
            content = {entry.name: getattr(self, entry.name) for entry in dataclasses.fields(self)}
            with project.lock(), replacing(project.manifest) as partial:
                project.upgrade()
                partial.write_text(json.dumps(content), encoding="utf-8")


def lies_in(url: str, part: str) -> bool:
    """Whether a URL is on a site, without its subdomains, or in a part of it.

    >>> [lies_in("https://a.test/blog/1", part) for part in ("a.test", "a.test/blog", "a.test/bl", "test")]
    [True, True, False, False]
    """
    site, slash, _ = part.partition("/")
    return urls.site(url) == site and (not slash or _selection(part).accepts(url=url))


@lru_cache(maxsize=64)
def _selection(part: str) -> Selection:
    return Selection((part,))


def restore_sites(project: Folder, seeds: Iterable[str]) -> None:
    """Bring back the removed sites, and parts of sites, in which a crawl is told to start."""
    removed = Manifest.load(project).removed_sites
    if wanted := {part for url in (seeds if removed else ()) for part in removed if lies_in(url, part)}:
        with project.lock():
            manifest = Manifest.load(project)
            manifest.removed_sites = [part for part in manifest.removed_sites if part not in wanted]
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
