"""The default method: learn where exact values start and end."""

from webfoot.extract.values.learning import learn
from webfoot.extract.values.model import Model

__all__ = ["Model", "learn"]
