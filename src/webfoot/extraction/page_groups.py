"""Sorting pages into groups by what their markup has in common, as pages of one template are."""

from collections.abc import Callable, Sequence, Set

COMPARED = 8
"""How many of a group's first pages another is compared with."""


def group_alike(
    marks: Sequence[Set[str]], likeness: Callable[[Set[str], Set[str]], float], least: float
) -> list[list[int]]:
    """The numbers of each group's pages, the largest group first. A page joins the likest group, if like enough.

    >>> group_alike([{"a"}, {"b"}, {"b", "c"}], lambda one, other: len(one & other), 1)
    [[1, 2], [0]]
    """
    groups: list[list[int]] = []
    for number, own in enumerate(marks):
        alike = [max(likeness(own, marks[other]) for other in group[:COMPARED]) for group in groups]
        if alike and max(alike) >= least:
            groups[alike.index(max(alike))].append(number)
        else:
            groups.append([number])
    return sorted(groups, key=len, reverse=True)
