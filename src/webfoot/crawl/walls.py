"""Notices when a site starts to give one answer to every URL, so that the answer is not stored and the URLs not lost.

Some walls are known by their look (`wall_pages`). Any other shows as a *run*: several URLs in a row with the same
answer. So each host's latest visits are *parked*, still in the queue, until a different answer follows. A run may be
innocent, as the empty days of a calendar are. To tell, the spider asks again for the *canary*, the last page before the
run: if that too now gives the same answer, the site has changed. A run too short for that is left to `thin_pages`.
"""

from collections import defaultdict
from dataclasses import replace

from webfoot.crawl.frontier import Frontier, Hold, Outcome
from webfoot.crawl.hosts import PARALLEL, Host
from webfoot.crawl.runs import (
    DOUBTFUL_RUN,
    RUN,
    Watch,
    answer_at,
    answer_to,
    is_suspect,
    is_target,
    joins,
    judge_by_look,
    kind_of_wall,
    may_be_wall,
)
from webfoot.crawl.thin_pages import ThinPages, says_not_found
from webfoot.crawl.visits import Visit
from webfoot.crawl.wall_pages import Wall
from webfoot.web.http import Response

_UNEXPLAINED_RUN = 200
"""So many walls in a row end the requests to a site if they do not even look like errors: they may be dead links."""
_WATCHED_HOSTS = 300
_MISSING = "it answers 200 with a page that says not found"


class WallDetector:
    """Takes each visit, and returns those that are final. It keeps the others queued, and stops a host if need be."""

    def __init__(self, frontier: Frontier) -> None:
        self._frontier = frontier
        self._watches: dict[Host, Watch] = {}
        self._known: dict[str, list[str]] = frontier.note("wall answers") or {}
        """For each site, the answer that proved a wall in an earlier run, and its kind."""
        self._walled = set(self._known)
        self._targets: dict[str | None, Wall] = {}
        """The redirects that have led to a wall in this run."""
        self._walls: dict[str, str] = {}
        self._thin: dict[Host, ThinPages] = defaultdict(ThinPages)
        self.parked_pages = 0

    def screen(self, visit: Visit, signed_in: bool) -> list[Visit]:
        host = visit.host
        known = self._known.get(host.site)
        if known and answer_to(visit) == known[0]:
            visit.wall = Wall(known[1])
        elif visit.outcome is Outcome.REDIRECT and (wall := self._targets.get(answer := answer_to(visit))):
            visit.wall, visit.outcome, visit.detail = wall, Outcome.FAILED, f"it answers with {wall}"
            self._remember(host, answer, wall)
        elif known and visit.page:
            self._remember(host, None, None)
            self._walled.discard(host.site)
        if visit.wall and visit.entry.via and "#refresh" not in visit.entry.via:
            self._blame_source(visit, visit.wall)
        # To a visitor who never signed in, a login page is usual for a part of a site.
        if visit.wall and (visit.wall is not Wall.LOGIN or signed_in or host.site in self._walled):
            self._hold(visit, visit.wall, RUN)
            return []
        if not may_be_wall(visit) or (host not in self._watches and len(self._watches) >= _WATCHED_HOSTS):
            host.walls_in_a_row = 0 if visit.page else host.walls_in_a_row
            return [visit]
        watch = self._watches.setdefault(host, Watch())
        if not joins(watch, visit):
            if not self._ask_again(host, watch, visit) and not self._fail_missing(watch):
                watch.canary = watch.run[-1] if watch.run and watch.run[-1].page and not watch.verdict else watch.canary
            watch = self._watches[host] = Watch(watch.parked, canary=watch.canary)
            host.walls_in_a_row = 0 if visit.page else host.walls_in_a_row
        self._park(watch, visit)
        watch.run.append(visit)
        if watch.tested:
            return self._apply(host, watch)
        if len(watch.run) == RUN:
            host.canary = self._canary_url(host, watch)
            if host.canary is None:
                return self.canary_answered(host, None)
        # Answers to parallel requests overtake each other, so a real page may follow the first wall.
        early = watch.parked[: -max(len(watch.run), 1 if host.delay else PARALLEL)]
        return self._unpark(watch, early)

    def canary_answered(self, host: Host, response: Response | None) -> list[Visit]:
        """Judge the host's run. `response` is None if there is no canary."""
        url, host.canary = host.canary, None
        if (watch := self._watches.get(host)) is None or len(watch.run) < watch.needed:
            return []
        if response and url and answer_at(url, response) == watch.answer:
            wall = next((one.wall for one in watch.run if one.wall), None) or kind_of_wall(watch.run[-1])
            watch.verdict, host.walls_in_a_row = wall, DOUBTFUL_RUN
            self._remember(host, watch.answer, wall)
            watch.run = [one for one in watch.parked if one.wall or answer_to(one) == watch.answer]
        else:
            watch.verdict = Outcome.FAILED if self._is_missing(watch.run) else judge_by_look(watch.run)
            if not watch.verdict and len(watch.run) >= RUN and is_suspect(watch):
                watch.verdict, watch.limit = Wall.ERROR, _UNEXPLAINED_RUN
        watch.tested = True
        return self._apply(host, watch)

    def run_out(self, host: Host) -> list[Visit]:
        """The host has nothing left to ask. If its last pages were all alike, its canary is asked first."""
        watch = self._watches.get(host)
        if watch and watch.run and not watch.tested:
            if watch.canary and (is_suspect(watch) or any(map(self._thin[host].persists, watch.run))):
                watch.answer = watch.answer or answer_to(watch.run[-1])
                if answer_to(watch.canary) != watch.answer:
                    host.canary, watch.needed = watch.canary.url, len(watch.run)
                    return []
            if self._ask_again(host, watch, None):
                self._watches[host] = Watch(watch.parked, canary=watch.canary)
                return []
            self._fail_missing(watch)
        return self.release(host)

    def decoy_answered(self, host: Host, response: Response | None) -> None:
        """`response` is None if the decoy may not be asked for."""
        if host.decoy and response:
            self._thin[host].decoy_answered(host.decoy, response)
        host.decoy = None

    def release(self, host: Host | None = None) -> list[Visit]:
        """Give up the parked visits of a host that has nothing left to ask, or of all hosts."""
        final = []
        for one in [host] if host else list(self._watches):
            if watch := self._watches.get(one):
                final += self.canary_answered(one, None) if one.canary else []
                final += self._unpark(watch, list(watch.parked))
                del self._watches[one]
                self._thin.pop(one, None)
        return final

    def _ask_again(self, host: Host, watch: Watch, following: Visit | None) -> bool:
        """Send a doubtful run to the back of the queue: a short outage may be over by its next turn."""
        if not watch.run or watch.tested:
            return False
        neighbours, thin = [one for one in (watch.canary, following) if one], self._thin[host]
        if thin.doubts(watch.run, neighbours):
            host.decoy = host.decoy or thin.decoy(watch.run[-1], neighbours)
        elif not is_suspect(watch) or any(one.entry.attempts for one in watch.run):
            return False
        for one in self._unpark(watch, watch.run):
            self._frontier.postpone(host.number, replace(one.entry, attempts=1))
        return True

    def _fail_missing(self, watch: Watch) -> bool:
        """If a run's page stands for missing ones, its URLs have failed."""
        if not watch.run or watch.tested or not self._is_missing(watch.run):
            return False
        for visit in watch.run:
            visit.outcome, visit.detail = Outcome.FAILED, _MISSING
        return True

    def _is_missing(self, run: list[Visit]) -> bool:
        """A run's pages are alike, so one that has come twice speaks for all."""
        thin = self._thin[run[0].host]
        return any(thin.persists(visit) and (thin.is_missing(visit) or says_not_found(visit)) for visit in run)

    def _remember(self, host: Host, answer: str | None, wall: Wall | None) -> None:
        self._known.pop(host.site, None)
        if answer and wall:
            self._known[host.site] = [answer, wall]
        self._frontier.set_note("wall answers", self._known)

    def _blame_source(self, visit: Visit, wall: Wall) -> None:
        """What must be asked for again is not the wall, but the URL that redirected to it."""
        chain = visit.entry.via.split()
        self._targets["to " + visit.entry.url.partition("?")[0]] = wall
        visit.entry = replace(visit.entry, url=chain[0], via="")
        if watch := self._watches.get(visit.host):
            for hop in self._unpark(watch, [one for one in watch.parked if one.entry.url in chain and not one.page]):
                self._frontier.remove(hop.host.number, hop.entry)
                watch.run, watch.answer = [one for one in watch.run if one is not hop], None

    def _canary_url(self, host: Host, watch: Watch) -> str | None:
        if watch.canary:
            return watch.canary.url if answer_to(watch.canary) != watch.answer else None
        # Any stored page will do, unless it might have been like the run from the start.
        return None if all(one.page for one in watch.run) else self._frontier.last_page(host.number)

    def _apply(self, host: Host, watch: Watch) -> list[Visit]:
        """Deal with the parked visits of a run that has its verdict."""
        run = {id(one) for one in watch.run}
        watch.run = watch.run[-1:]
        final = []
        for visit in self._unpark(watch, list(watch.parked)):
            if id(visit) in run and isinstance(watch.verdict, Wall) and not is_target(visit, watch.answer):
                self._hold(visit, watch.verdict, watch.limit)
                continue
            if id(visit) in run and watch.verdict:
                is_wall = isinstance(watch.verdict, Wall)
                visit.outcome = Outcome.FAILED
                visit.detail = f"it is {watch.verdict}" if is_wall else _MISSING
            final.append(visit)
        return final

    def _hold(self, visit: Visit, wall: Wall, limit: int) -> None:
        """Keep a URL for the next run, behind the others so that it cannot block them."""
        host = visit.host
        self._frontier.postpone(host.number, visit.entry, Hold.WALL)
        host.walls_in_a_row += 1
        host.stopped |= host.walls_in_a_row >= limit
        if self._walls.get(host.site) != wall:
            self._walls[host.site] = wall
            self._frontier.set_note("walls", self._walls)

    def _park(self, watch: Watch, visit: Visit) -> None:
        watch.parked.append(visit)
        visit.host.parked[visit.entry.turn] = visit.page is not None
        self.parked_pages += visit.page is not None

    def _unpark(self, watch: Watch, visits: list[Visit]) -> list[Visit]:
        for visit in visits:
            self.parked_pages -= visit.host.parked.pop(visit.entry.turn)
        watch.parked = [one for one in watch.parked if one.entry.turn in one.host.parked]
        return visits
