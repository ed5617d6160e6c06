import json
from base64 import b64decode

import pytest

from webfoot.web.robots import MAX_BYTES, RobotsRules, directives


def test_the_standard_cases_pass_but_for_three_that_predate_rfc_9309(data):
    cases = map(json.loads, (data / "web/robots/cases.jsonl").read_bytes().splitlines())
    wrong = [
        case["id"]
        for case in cases
        if case["type"] == "standard"
        and RobotsRules(b64decode(case["robotstxt_base64"]), case["user_agent"]).allows(case["url"]) != case["allowed"]
    ]
    assert wrong == ["non-ascii-paths/3", "non-ascii-paths/5", "non-ascii-paths/6"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["webfoot", "WebFoot", "webfoot/0.1"])
def test_our_own_group_prevails(encoding, name):
    rules = RobotsRules(
        f"User-agent: {name}\nDisallow: /a\nCrawl-delay: 2\nUser-agent: *\nDisallow: /".encode(encoding)
    )
    assert (rules.allows("http://example.org/a"), rules.allows("http://example.org/b"), rules.delay) == (False, True, 2)


def test_the_group_of_a_robot_whose_name_begins_ours_is_not_ours():
    assert not RobotsRules(b"User-agent: web\nAllow: /\nUser-agent: *\nDisallow: /").allows("http://example.org/")


@pytest.mark.parametrize("end", [b"\n", b"\r"])
def test_a_rule_cut_by_the_size_limit_is_dropped(end):
    head = b"User-agent: *\nDisallow: /\n#".ljust(MAX_BYTES - 9, b"#")
    assert not RobotsRules((head + b"\nAllow: /public").replace(b"\n", end)).allows("http://example.org/private")


def test_directives_for_other_robots_are_not_ours():
    assert directives(["otherbot: noindex", "webfoot: nofollow", "max-image-preview: none"]) == {"nofollow"}
    assert {"noindex", "nofollow"} <= directives(["NONE"])
