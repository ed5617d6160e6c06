"""What a site allows robots to do: robots.txt (RFC 9309), the robots meta tag and X-Robots-Tag."""

import re
from collections.abc import Iterable

from protego import Protego

AGENT = "webfoot"
MAX_BYTES = 512 << 10
"""RFC 9309, 2.5: at least 500 KiB must be read."""

_GROUP = re.compile(r"(?<![^\r\n])[ \t]*user[- ]?agent[ \t]*:[ \t]*([\w-]+)[^\r\n]*", re.I)
_ADDRESSED = re.compile(r"\s*(?!max-|unavailable_after)([\w-]+)\s*:(.*)")


class RobotsRules:
    """The rules of one robots.txt for one robot. An empty file allows everything."""

    def __init__(self, content: bytes, agent: str = AGENT) -> None:
        if len(content) > MAX_BYTES:  # Half a rule could allow more than the whole one.
            content = content[: max(content.rfind(end, 0, MAX_BYTES) for end in (b"\n", b"\r")) + 1]
        self._rules = Protego.parse(_GROUP.sub(lambda line: _name_group(line, agent), _decode(content)))
        self._agent = agent
        self.delay = self._rules.crawl_delay(agent) or 0.0
        self.sitemaps = list(self._rules.sitemaps)

    def allows(self, url: str) -> bool:
        return self._rules.can_fetch(url.partition("#")[0], self._agent)


def _decode(content: bytes) -> str:
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):
        return content.decode("utf-16", "replace")
    return content.lstrip(b"\xef\xbb\xbf").decode("utf-8", "replace")  # The byte order mark may be incomplete.


def _name_group(line: re.Match[str], agent: str) -> str:
    """RFC 9309, 2.2.1: the product token must be ours exactly. protego would take "web" for it, and not "webfoot/1"."""
    return f"User-agent: {agent if line[1].lower() == agent.lower() else 'someone-else'}"


def directives(values: Iterable[str]) -> set[str]:
    """The words, such as "noindex", that robots meta tags or X-Robots-Tag fields address to us or to all.

    >>> sorted(directives(["NoIndex, max-snippet: 0", "otherbot: noarchive, nofollow"]) & {"noindex", "nofollow"})
    ['noindex']
    """
    found: set[str] = set()
    for value in values:
        ours = True
        for part in value.lower().split(","):
            if addressed := _ADDRESSED.match(part):
                ours, part = addressed[1] == AGENT, addressed[2]
            if ours and ":" not in part:
                found.update(part.replace(";", " ").split())
    return found | {"noindex", "nofollow"} if "none" in found else found
