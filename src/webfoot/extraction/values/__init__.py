"""The default method: learn where exact values start and end."""

from collections.abc import Sequence

from webfoot.extraction.domain import NO_DOMAIN, Domain
from webfoot.extraction.records import Example
from webfoot.extraction.values.model import Model

from_data = Model.from_data

__all__ = ["Model", "from_data", "learn"]


def learn(examples: Sequence[Example], domain: Domain = NO_DOMAIN) -> Model:
    """Learn where each slot's values start and end, and how they form records."""
    from webfoot.extraction.values import learning

    return learning.learn(examples, domain)
