import pytest

from entailgraph.language.numbers import numbers
from entailgraph.language.parsing import SpacyPipeline
from entailgraph.language.propositions import propositions


def analysed(text, language="en"):
    return SpacyPipeline().parse([text], language)[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The man was bitten by the dog.", "bite(object: man, subject: dog)"),
        ("The firm, which Shell bought, is small.", "buy(object: firm, subject: Shell)"),
        ("Bell, the inventor, was rich.", "be(subject: Bell, attribute: inventor)"),
        ("Tom was tired. He left.", "leave(subject: Tom)"),
        ("Tom bought apples and pears.", "buy(subject: Tom, object: pears)"),
        ("Bell's invention of the telephone", "invent(object: telephone, subject: Bell)"),
        ("The firm failed to pay the bill.", "not pay(subject: firm, object: bill)"),
        ("No student may leave.", "[may] not leave(subject: student)"),
    ],
)
def test_constructions_give_role_tagged_propositions(text, expected):
    assert expected in map(str, propositions(analysed(text)))


@pytest.mark.parametrize(
    ("text", "language", "value", "bound"),
    [
        ("It cost more than 1,500.5 dollars.", "en", 1500.5, ">"),
        ("They sold twenty-five cars.", "en", 25, "="),
        ("Es kostet etwa 2,5 Millionen Euro.", "de", 2_500_000, "~"),
        ("Ci sono almeno 1.500 persone.", "it", 1500, ">="),
    ],
)
def test_numbers_are_read_by_value(text, language, value, bound):
    assert [(one.value, one.bound) for one in numbers(analysed(text, language))] == [(value, bound)]
