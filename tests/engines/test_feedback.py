import shutil

import pytest
import torch

from entailgraph import check, check_pairs
from entailgraph.models.adapters import SHIPPED, save_adapter
from entailgraph.models.encoder import Encoder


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


@pytest.mark.parametrize(
    ("part", "whole"),
    [
        ("The noodles were soggy", "The food was bad"),
        ("Our guide was so patient with the children", "The staff were good"),
        ("Der Teppich war voller Flecken", "Das Zimmer war schmutzig"),
        ("I panini costano troppo", "Il cibo è troppo caro"),
    ],
)
def test_a_part_speaks_for_the_whole_and_not_the_reverse(part, whole):
    judgments = check_pairs([(part, whole), (whole, part)], engine="feedback")
    assert [one.label == "entailment" for one in judgments] == [True, False]


def test_a_folder_with_the_earlier_encoder_keeps_its_estimates(tmp_path):
    """That encoder had eight outputs, and its estimate was 8 × cosine plus the first two."""
    head = {"head.weight": torch.zeros(8, 384), "head.bias": torch.tensor([-2.5] * 2 + [0.0] * 6)}
    save_adapter(head, tmp_path / "encoder.safetensors")
    shutil.copy(SHIPPED / "engine.json", tmp_path)
    pair = ["the soup was cold", "the food was cold"]
    with torch.no_grad():
        first, second = Encoder().forward(pair)[0]
    estimate = check(*pair, engine=tmp_path).evidence["estimate"]
    assert estimate == pytest.approx(8 * float(first @ second) - 5, abs=0.02)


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
