import pytest
from extraction.labelling import extract
from extraction.values.sites import bulletin, card, declaring, gallery, learned, listing, pages, product

from webfoot.errors import WebfootError
from webfoot.extraction.domain import NO_DOMAIN
from webfoot.extraction.values import Model
from webfoot.extraction.yaml_files import format_yaml, parse_yaml
from webfoot.page import read_page


def read(text):
    return Model.from_data(parse_yaml(text, "rules.yaml"), NO_DOMAIN)


@pytest.fixture(scope="module")
def model():
    return learned(*pages(product, range(2)))


@pytest.mark.parametrize("makers", [(product, card), (listing,), (bulletin,), (gallery,), (declaring,)])
def test_rules_read_back_extract_exactly_the_same(makers):
    first = learned(*(page for make in makers for page in pages(make, range(2))))
    text = format_yaml(first.to_data())
    second = read(text)
    for content, _ in (page for make in makers for page in pages(make, range(2, 5))):
        assert first.extract(read_page(content)) == second.extract(read_page(content)) != []
    assert format_yaml(second.to_data()) == text


def test_rules_can_be_written_by_hand():
    model = read("""
        slots:
          price:
            find:
              start: {definitions: {rules: {in_class: price, word-1: $, word-2: NOW}}}
              end: {definitions: {rules: {word+1: with}}}
          maker:
            find: {units: runs, start: {definitions: {rules: {text-1: "Maker:"}}}, end: {definitions: {rules: {}}}}
    """)
    ((content, [record]),) = pages(product, [3])
    assert extract(model, content) == [{"price": record["price"], "maker": record["maker"]}]


def test_a_slot_can_be_deleted():
    data = learned(*pages(bulletin, range(2))).to_data()
    del data["slots"]["sky"]
    ((content, records),) = pages(bulletin, [3])
    assert extract(Model.from_data(data, NO_DOMAIN), content) == [
        {slot: value for slot, value in record.items() if slot != "sky"} for record in records
    ]


@pytest.mark.parametrize(
    ("slot", "message"),
    [
        ("{find: {start: {definitions: {rules: {in_clas: a}}}}}", r"slots\.s\.find\.start\..*\"in_clas\".*in_class"),
        ("{find: {start: {definitions: [{weight: 7}]}}}", r"definitions\.1\.weight: expected a number from 0 to 1"),
        ("{find: {units: runs, end: {definitions: {rules: {word: a}}}}}", "word: .* does not apply to `units: runs`"),
        ("{find: {start: {definitions: {rules: {word: no}}}}}", "word: expected text. Put it in quotes"),
        ("{find: {units: lines}}", r"units: \"lines\" is unknown"),
        ("{list: 3, meta: x}", "list: expected true or false"),
        ("{css: 'a >'}", r"slots\.s: .*selector"),
        ("{xpath: '//a['}", r"slots\.s: "),
        ("{json: 'a[b'}", "is not a path such as"),
        ("{regex: '(a'}", "is not a valid expression"),
        ("{regex: '(a{999}){999}'}", "the limit is"),
        ("{css: a, xpath: //a}", "give one of css, xpath"),
        ("[]", r"slots\.s: expected a mapping"),
    ],
)
def test_a_wrong_edit_names_its_place(slot, message):
    with pytest.raises(WebfootError, match=message):
        read(f"slots: {{s: {slot}}}")


def test_rules_are_described_in_plain_words(model):
    description = model.describe()
    assert "A value starts (covers 2, errors 0)" in description
    assert 'maker.element.1.1: where its text has the class "maker"' in description


def test_an_explanation_names_the_constraint_that_failed(model):
    ((content, _),) = pages(product, [3])
    explanation = model.explain(read_page(content.replace("class=maker", "")))
    assert 'maker.element.1.1 fails: there is no place where its text has the class "maker"' in explanation
    assert 'holds once: where the text before it reads "maker:"' in explanation
