import pytest

from entailgraph import check, check_pairs


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Better food", "Food is bad"),
        ("Cheaper parking please", "Parking is too expensive"),
        ("Bessere Sitze", "Die Sitze sind schlecht"),
    ],
)
def test_a_request_and_its_complaint_are_one_point(first, second):
    judgments = check_pairs([(first, second), (second, first)], engine="feedback")
    assert [one.label for one in judgments] == ["entailment"] * 2


def test_plain_check_stays_strict():
    assert check("Better food", "Food is bad").label != "entailment"


@pytest.mark.parametrize(
    ("text", "hypothesis"),
    [
        ("The food was great", "Food is bad"),
        ("Better food", "The food was great"),
        ("The wifi works", "The wifi does not work"),
        ("Food is too expensive", "The sandwiches are too expensive"),
    ],
)
def test_what_does_not_follow(text, hypothesis):
    assert check(text, hypothesis, engine="feedback").label != "entailment"
