"""Mending rules after a site's redesign."""

import os

from webfoot.api.inputs import Inputs, resources
from webfoot.api.pairing import page_keys
from webfoot.api.spool import spooled
from webfoot.errors import WebfootError
from webfoot.extraction import relearning
from webfoot.extraction.discovery.layouts import spread
from webfoot.extraction.discovery.teaching import found_records
from webfoot.extraction.rules import Rules
from webfoot.project.rule_sets import matches
from webfoot.sources.resource import readable_pages

_PAGES = 8
_RECORDS = 150
"""So many records are enough, if they are from three pages or more."""


def relearn(rules: Rules | str | os.PathLike[str], old: Inputs, new: Inputs) -> Rules:
    """Rules for a redesigned site, from what `rules` give on the same pages before the redesign.

    `old` and `new` are the two snapshots, such as two projects. Pages pair by URL, else by id. Values that have changed
    meanwhile are outvoted. A slot that cannot be mended is left out, and named in a warning.
    """
    rules = rules if isinstance(rules, Rules) else Rules.load(rules)
    pairs: list[relearning.PagePair] = []
    with spooled(resources(old)) as before, spooled(resources(new)) as after:
        old_keys, new_keys = page_keys(before.names, after.names)
        places = {key: number for number, key in enumerate(new_keys)}
        shared = [(number, places[key]) for number, key in enumerate(old_keys) if key in places]
        if not shared:
            raise WebfootError(
                "The two snapshots have no page in common, by URL or id. Fetch some of the old pages again."
            )
        for old_number, new_number in dict.fromkeys([*spread(shared, 2 * _PAGES), *shared]):
            if not matches(rules.match, one := before[old_number]):
                continue
            pages = [page for _, page in readable_pages([one, after[new_number]])]
            if len(pages) == 2 and (records := found_records(rules, pages[0])):
                pairs.append(relearning.PagePair(after.names[new_number], pages[0], records, pages[1]))
            if len(pairs) == _PAGES or (len(pairs) > 2 and sum(len(pair.records) for pair in pairs) > _RECORDS):
                break
    if not pairs:
        raise WebfootError(
            "The rules give no records on the old pages that are still there. Name the old snapshot first."
        )
    return relearning.relearn(rules, pairs)
