"""A stored page as it looks on its site, but harmless: without scripts, and with no address but those of its assets.

It is written anew from the parsed page. Every "<" of the page is escaped, so no browser can find other tags in it than
those written here. Each piece of text follows a comment with its offset in `Page.text`, which unlike an element
changes no style. Each element has its number in `data-webfoot`, and its range in `data-range`.
"""

import os
import re
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from turbohtml import Element, Text

from webfoot.extraction.attributes import base_of
from webfoot.page import Run
from webfoot.project.labelling import assets
from webfoot.project.labelling.files import Mark
from webfoot.project.labelling.values import PICTURE_SOURCES, values_at
from webfoot.project.project import Project, folder_of

_DROPPED = """script meta base title template iframe frame frameset embed noembed noframes source track param area
    datalist portal fencedframe foreignobject animate set animatemotion animatetransform image feimage"""
_RENAMED = dict.fromkeys(("xmp", "plaintext", "listing"), "pre") | dict.fromkeys(("object", "applet", "math"), "span")
_VOID = frozenset(("br", "hr", "img", "input", "col", "wbr"))
_UNSAFE = """src srcset href xlink:href action formaction ping poster background data codebase manifest target download
    autofocus autoplay contenteditable draggable loading lowsrc dynsrc longdesc attributionsrc style data-webfoot
    data-range data-marked is"""
_NAME = re.compile(r"[a-z][\w:-]*", re.I | re.ASCII)
_PLAIN_STYLE = """body { max-width: 900px; margin: 12px auto; padding: 0 16px; font: 15px/1.5 system-ui, sans-serif;
    color: #1d2733; overflow-wrap: break-word }
    h1 { font-size: 22px } pre { white-space: pre-wrap } a { color: #17629b }
    table { border-collapse: collapse } td, th { padding: 3px 7px; border: 1px solid #dde3ea; vertical-align: top }
    img { max-width: 120px; max-height: 80px; min-width: 16px; min-height: 16px }"""
_MAX_PICTURES = 300


class Replica:
    """One of a project's pages, to be shown in a sandboxed frame. Its styles and pictures are kept in `assets/`."""

    def __init__(self, project: str | os.PathLike[str], doc: int, prefix: str = "assets/") -> None:
        """Open the page `doc`. The address of each asset is `prefix` and then its name, which `asset` takes."""
        self._project = project if isinstance(project, Project) else Project(project)
        self.resource = self._project.page(doc)
        self.page = self.resource.page()
        self._store, self._base = assets.AssetStore(folder_of(self._project), prefix), base_of(self.page)
        self._dropped, self._unsafe = frozenset(_DROPPED.split()), frozenset(_UNSAFE.split())

    @staticmethod
    def asset(project: str | os.PathLike[str], name: str) -> tuple[bytes, str] | None:
        """The content and media type of an asset that has been fetched."""
        return assets.AssetStore(folder_of(project), "").served(name)

    def html(self, plain: bool = False) -> str:
        """The page. If `plain`, without its own styles, so that nothing is hidden."""
        page, style = self.page, f"<style>{_PLAIN_STYLE}</style>"
        if page.document is None:
            return f"<!doctype html>{style}<pre>{_placed(0, page.text)}</pre>"
        plain = plain or page.whole
        is_standard = plain or any(type(child).__name__ == "Doctype" for child in page.document)
        title = next((block for block in page.blocks if block.kind == "title"), None)
        heading = f"<p><small>{_placed(title.start, title.text)}</small></p>" if plain and title else ""
        return "<!doctype html>" * is_standard + (style + heading) * plain + "".join(self._pieces(plain))

    def fetch(self) -> int:
        """Fetch some of the assets that are missing, styles first, and return how many were tried. Repeat until 0."""
        document, url = self.page.document, self.page.url
        if document is None or not url or not url.startswith(("http://", "https://")):
            return 0
        sheets = [self._address(link.attr("href")) for link in document.find_all("link") if _is_style_sheet(link)]
        pictures = [self._picture(image) for image in document.find_all("img")][:_MAX_PICTURES]
        styles = [style.text for style in document.find_all("style")]
        styles += [f"*{{{one.attr('style')}}}" for one in document.select("[style*=url]")][:_MAX_PICTURES]
        names = {name for node in self.page.nodes for name in f"{node.attr('class')} {node.attr('id')}".split()}
        wanted = self._store.missing(sheets, [(css, self._base) for css in styles], pictures, names)
        for address, got in zip(wanted, self._project.assets(url, wanted) if wanted else (), strict=True):
            self._store.keep(address, got)
        return len(wanted)

    def values_at(self, elements: Sequence[int]) -> list[Mark]:
        """What a click can label: the text, link, picture and attributes of some elements, the uppermost first."""
        return values_at(self.page, elements)

    def _pieces(self, plain: bool) -> Iterator[str]:
        numbers = {node.element: node.number for node in self.page.nodes}
        runs: dict[int, deque[Run]] = defaultdict(deque)
        for run in (run for block in self.page.blocks for run in block.runs):
            runs[run.node.number].append(run)
        stack: list[tuple[Iterator[Any], str, int]] = [(iter(self.page.document or ()), "", -1)]
        while stack:
            children, parent, number = stack[-1]
            child = next(children, None)
            if child is None:
                yield f"</{parent}>" if stack.pop()[1] else ""
            elif isinstance(child, Text):
                yield self._text(child.data, runs[number] if parent != "textarea" else deque())
            elif isinstance(child, Element) and child.tag in ("style", "link"):
                yield "" if plain else self._style(child)
            elif (
                isinstance(child, Element)
                and child.tag.lower() not in self._dropped
                and not (plain and child.tag == "svg")
            ):
                tag, own = (
                    _RENAMED.get(child.tag, child.tag if _NAME.fullmatch(child.tag) else "span"),
                    numbers.get(child, -1),
                )
                yield f"<{tag}{''.join(self._attributes(child, own, plain))}>"
                if child.tag == "math":
                    yield (
                        "".join(_placed(run.start, self.page.text[run.start : run.end]) for run in runs[own])
                        + "</span>"
                    )
                elif tag not in _VOID:
                    stack.append((iter(child), tag, own))

    def _text(self, data: str, runs: deque[Run]) -> str:
        words = data.strip()
        if not words or not runs:
            return escape(data)
        run, start = runs.popleft(), data.index(words[0])
        # The page's own characters, since `Page.text` raises the figures of a <sup>.
        shown = words if len(words) == run.end - run.start else self.page.text[run.start : run.end]
        return data[:start] + _placed(run.start, shown) + data[start + len(words) :]

    def _style(self, element: Element) -> str:
        media = f' media="{escape(given)}"' if (given := element.attr("media")) and not element.attr("onload") else ""
        if element.tag == "style":
            return f"<style{media}>{self._store.rewritten(element.text, self._base)}</style>"
        local = self._store.local(self._address(element.attr("href"))) if _is_style_sheet(element) else ""
        return f'<link rel="stylesheet" href="{escape(local)}"{media}>' if local else ""

    def _attributes(self, element: Element, number: int, plain: bool) -> Iterator[str]:
        kept = {
            name: element.attr(name) or ""
            for name in element.attrs
            if _NAME.fullmatch(name) and not name.lower().startswith("on") and name.lower() not in self._unsafe
        }
        if plain:
            kept = {name: value for name, value in kept.items() if name in ("alt", "colspan", "rowspan", "dir", "type")}
            kept |= {"open": ""} if element.tag in ("details", "dialog") else {}
        elif style := element.attr("style"):
            kept["style"] = self._store.rewritten(style, self._base)
        address = element.attr("href") or element.attr("xlink:href")
        if address and (element.tag == "a" or address.startswith("#")):
            kept |= {"href": "#", "draggable": "false"} if element.tag == "a" else {"href": address}
        if element.tag == "img" and (local := self._store.local(self._picture(element))):
            kept["src"] = local
        if number >= 0:
            node = self.page.nodes[number]
            kept |= {"data-webfoot": str(number), "data-range": f"{node.start} {node.end}"}
        return (f' {name}="{escape(value)}"' for name, value in kept.items())

    def _picture(self, image: Element) -> str:
        sets = [(image.attr(name) or "").split()[:1] for name in ("data-srcset", "srcset")]
        written = [*filter(None, map(image.attr, PICTURE_SOURCES)), *(one.rstrip(",") for own in sets for one in own)]
        return self._address(min(written, key=lambda one: one.startswith("data:"), default=""))

    def _address(self, written: str | None) -> str:
        return assets.absolute(written or "", self._base)


def _is_style_sheet(link: Element) -> bool:
    kinds = (link.attr("rel") or "").lower().split()
    return ("stylesheet" in kinds and "alternate" not in kinds) or ("preload" in kinds and link.attr("as") == "style")


def _placed(start: int, text: str) -> str:
    # A browser drops a NUL and folds a carriage return, which would shift every later offset.
    return f"<!--{start}-->" + escape(text.replace("\0", "\ufffd").replace("\r", " ")) + "<!---->"
