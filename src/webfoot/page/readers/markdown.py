"""Markdown as HTML: CommonMark with tables, and the title, author and date of a YAML or TOML front matter."""

import datetime
import re
import tomllib
from html import escape
from typing import Any

import yaml
from markdown_it import MarkdownIt

from webfoot.files import unix_lines
from webfoot.page.readers.converted import whole_page

_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*\n([\w\"'#].*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_FOOTNOTE = re.compile(r"^\[\^[^\s\]]{1,40}\]: |(?<=[\w.,;:!?)\"”’*])\[\^\w{1,40}\](?![*+?{])", re.MULTILINE)
_CODE = re.compile(r"(^```.*?^```|`[^`\n]+`)", re.MULTILINE | re.DOTALL)
_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def to_html(text: str) -> str:
    text = unix_lines(text)
    facts: dict[str, Any] = {}
    if front := _FRONT_MATTER.match(text):
        try:
            found = tomllib.loads(front[2]) if front[1] == "+++" else yaml.load(front[2], yaml.BaseLoader)
        except (yaml.YAMLError, tomllib.TOMLDecodeError):
            found = None
        if isinstance(found, dict):
            text, facts = text[front.end() :], found
    # CommonMark has no footnotes, and would take a short one for the definition of a link.
    parts = _CODE.split(text)
    parts[::2] = [_FOOTNOTE.sub(lambda mark: "\n" * mark[0].endswith(" "), part) for part in parts[::2]]
    title, author, date = (_shown(facts.get(key)) for key in ("title", "author", "date"))
    body = _PARSER.render("".join(parts))
    if title and not body.startswith("<h1"):  # A site's generator shows it as the headline.
        body = f"<h1>{escape(title)}</h1>{body}"
    return whole_page(body, title, author or _shown(facts.get("authors")), date)


def _shown(value: Any) -> str:
    values = value if isinstance(value, list) else [value]
    return "; ".join(str(part) for part in values if isinstance(part, str | datetime.date))
