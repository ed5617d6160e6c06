"""Runs of URLs that give the same answer, as `walls` describes them: when two answers are alike, and what a run is."""

import re
from dataclasses import dataclass, field

from webfoot.crawl.fingerprints import NOISE, fingerprint, raw_title
from webfoot.crawl.frontier import Outcome
from webfoot.crawl.visits import Visit
from webfoot.crawl.wall_pages import ERROR_NOTICE, NOT_FOUND, Wall
from webfoot.page import links
from webfoot.page.readers import HTML, PLAIN, media_type_named
from webfoot.page.readers.html import parse
from webfoot.web import urls
from webfoot.web.http import Response

RUN = 6
"""So many like answers in a row are put to the test, and so many walls in a row end the requests to a site."""
_SHORT_RUN = 3
"""So many are tested if the site's queue ends with them. If other pages follow, they are asked for once more."""
DOUBTFUL_RUN = 24
"""So many walls in a row end the requests to a site whose canary was sound: only a part of it may be broken."""
LARGEST_WALL = 512 << 10
_NEAR = 256
"""Bytes by which two copies of a wall may differ in length."""
_SHORT = 1000
_TIME = re.compile(r"\d\d:\d\d(?::\d\d)?")


@dataclass(slots=True)
class Watch:
    """The latest answers of one host."""

    parked: list[Visit] = field(default_factory=list)
    run: list[Visit] = field(default_factory=list)
    """The latest visits, as long as they all gave `answer`."""
    answer: str | None = None
    canary: Visit | None = None
    needed: int = RUN
    """How long the run must be for its canary to count."""
    tested: bool = False
    limit: int = DOUBTFUL_RUN
    verdict: Wall | Outcome | None = None
    """What a tested run is: a wall, failures, or None for real pages."""


def may_be_wall(visit: Visit) -> bool:
    """Whether it is a kind of answer that could stand in for others: a small page, a redirect or a refusal."""
    response = visit.response
    if response is None or len(response.body) > LARGEST_WALL or visit.outcome is Outcome.UNCHANGED:
        return False
    return bool(visit.page or visit.wall) or visit.outcome is Outcome.REDIRECT or response.status in (401, 403)


def joins(watch: Watch, visit: Visit) -> bool:
    """Whether a visit continues the run. Most pages differ in length or title, which spares parsing them again."""
    if not watch.run:
        return False
    last = watch.run[-1]
    if last.page and visit.page and not last.entry.via and plainly_differ(last.page, visit.page):
        return False
    if last.wall and visit.wall:
        watch.answer = answer_to(visit)
    watch.answer = watch.answer or answer_to(last)
    return watch.answer is not None and (is_target(visit, watch.answer) or answer_to(visit) == watch.answer)


def is_suspect(watch: Watch) -> bool:
    """Whether an untested run is one HTML page at several paths, after a page that was different."""
    run = watch.run
    if len(run) < _SHORT_RUN or watch.tested or not watch.canary:
        return False
    pages = [one.page for one in run if one.page and media_type_named(one.page.media_type or "") == HTML]
    if len(pages) < len(run) or len({one.url.partition("?")[0] for one in run}) < len(run):
        return False
    # With so little to go by, pages that name their own paths count as different.
    return len({fingerprint(page, _TIME) for page in pages}) == 1 and answer_to(watch.canary) != watch.answer


def plainly_differ(one: Response, other: Response) -> bool:
    return abs(len(one.body) - len(other.body)) > _NEAR or raw_title(one) != raw_title(other)


def answer_to(visit: Visit) -> str | None:
    return answer_at(visit.entry.url, visit.response) if visit.response else None


def answer_at(url: str, response: Response) -> str | None:
    """What all the answers of a run have in common."""
    if response.location:
        return "to " + (urls.address(response.location, url) or "").partition("?")[0]
    if response.status != 200:
        return f"HTTP {response.status}"
    return fingerprint(response, NOISE)


def is_target(visit: Visit, answer: str | None) -> bool:
    """Whether this is the page that a run of redirects leads to."""
    return bool(visit.entry.via) and answer == "to " + visit.entry.url.partition("?")[0]


def kind_of_wall(visit: Visit) -> Wall:
    return Wall.LOGIN if visit.response and visit.response.status == 401 else Wall.ERROR


def judge_by_look(run: list[Visit]) -> Wall | Outcome | None:
    """Judge a run while other pages still come. One short page at many paths is an error, at many queries not."""
    page = run[-1].page
    if page is None or not all(one.page for one in run) or len({one.url.partition("?")[0] for one in run}) < RUN:
        return None
    if media_type_named(page.media_type or "") not in (HTML, PLAIN):  # An API has many like answers, such as `[]`.
        return Wall.ERROR if len(page.body) < _SHORT and ERROR_NOTICE.search(page.body.decode("latin-1")) else None
    document = parse(page.body, page.charset)
    short = links.short_text(document, _SHORT)
    headings = " ".join(element.text for element in document.select("title, h1"))
    if NOT_FOUND.search(short or headings):
        return Outcome.FAILED
    return Wall.ERROR if (short and not links.hyperlinks(document)) or ERROR_NOTICE.search(short or headings) else None
