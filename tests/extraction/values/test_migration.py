"""What `tests/released/` does not have of version 1: values in meta tags and JSON-LD, and spoilt files."""

import pytest

import webfoot

HEAD = "format: webfoot-rules\nversion: 1\nmethod: values\nrules:\n"
SLOTS = "slots: {code: {declared: [meta sku, json-ld Product.sku]}, name: {declared: json-ld Product.name}}"
DATA = '<script type="application/ld+json">{"@type": "Product", "name": "Pan", "sku": "K-2"}</script>'


@pytest.mark.parametrize("rules", [f"  {SLOTS}", f"  templates:\n  - {SLOTS}"])
def test_declared_values_become_selectors_in_the_same_order(rules):
    old = webfoot.Rules.from_yaml(HEAD + rules)
    assert "version: 2" in old.to_yaml()
    for one in old, webfoot.Rules.from_yaml(old.to_yaml()):
        assert one.extract(f"<meta name=sku content=K-1>{DATA}") == [{"code": "K-1", "name": "Pan"}]
        assert one.extract(DATA) == [{"code": "K-2", "name": "Pan"}]


@pytest.mark.parametrize("rules", ["  slots: 3", "  slots: {a: []}", "  slots: {a: {declared: sku}}", "  - 1"])
def test_a_spoilt_file_is_refused_with_a_message(rules):
    with pytest.raises(webfoot.WebfootError, match="Undo the edit"):
        webfoot.Rules.from_yaml(HEAD + rules)
