"""The default method: learn where exact values start and end."""

from collections.abc import Sequence

from webfoot.extract.domain import NO_DOMAIN, Domain
from webfoot.extract.records import Example
from webfoot.extract.values.model import Model

__all__ = ["Model", "learn"]


def learn(examples: Sequence[Example], domain: Domain = NO_DOMAIN) -> Model:
    """Learn where each slot's values start and end, and how they form records."""
    from webfoot.extract.values import learning  # NumPy is slow to import, and a template's rules run without it.

    return learning.learn(examples, domain)
