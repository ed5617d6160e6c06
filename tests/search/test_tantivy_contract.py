"""What `search/writing.py` assumes of tantivy's files. Run these before raising its bound."""

import json

import tantivy

from webfoot.search import writing
from webfoot.search.index import schema


def written(folder, *docs):
    folder.mkdir()
    writer = tantivy.Index(schema(), str(folder)).writer(15_000_000, 1)
    for doc in docs:
        document = tantivy.Document()
        document.add_integer("doc", doc)
        writer.add_document(document)
    writer.commit()
    writer.wait_merging_threads()
    return folder


def test_a_segment_moved_in_and_listed_in_meta_json_is_read_in_that_order(tmp_path):
    whole = written(tmp_path / "whole", 1)
    writing._adopt(whole, written(tmp_path / "part", 2, 3))
    listed = json.loads((whole / "meta.json").read_bytes())["segments"]
    searcher = tantivy.Index.open(str(whole)).searcher()
    addresses = [address for _, address in searcher.search(tantivy.Query.all_query(), 9).hits]
    docs = searcher.fast_field_values("doc", addresses)
    sizes = {doc: listed[address.segment_ord]["max_doc"] for doc, address in zip(docs, addresses, strict=True)}
    assert sizes == {1: 1, 2: 2, 3: 2}
