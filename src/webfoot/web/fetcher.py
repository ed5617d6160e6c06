"""The interface between the spider and whatever carries out its requests."""

from typing import Protocol, TypeVar

from webfoot.web.http import HttpRequest, Response

Job = TypeVar("Job")


class Fetcher(Protocol[Job]):
    """Carries out many requests at once, and returns each answer with the job that asked for it.

    A fetcher never raises for a request that fails: the answer then has a `fault`. It follows no redirect, and knows
    nothing of robots.txt, delays or retries, which are the spider's business.
    """

    def __len__(self) -> int:
        """How many answers are still to come."""

    def send(self, request: HttpRequest, job: Job) -> None:
        """Start a request, without waiting for it."""

    def receive(self, timeout: float) -> list[tuple[Job, Response]]:
        """Wait at most `timeout` seconds, and return the requests that have ended."""

    def close(self) -> None:
        """Abandon the requests under way, and free the connections."""
