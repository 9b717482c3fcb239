import pytest

from entailgraph.engines.evolution import cheapest_subset, minimise


def test_finds_the_bottom_of_a_bowl_the_same_way_twice():
    def bowl(genes):
        return (genes[0] - 2) ** 2 + (genes[1] + 1) ** 2

    found = minimise(bowl, [(-5, 5), (-5, 5)])
    assert found == pytest.approx((2, -1), abs=0.01)
    assert found == minimise(bowl, [(-5, 5), (-5, 5)])


def test_keeps_a_start_that_nothing_beats():
    needle = (True, False) * 10
    assert cheapest_subset(lambda bits: bits != needle, 20, starts=[needle]) == needle


def test_finds_a_subset():
    wanted = tuple(at % 3 == 0 for at in range(10))
    assert cheapest_subset(lambda bits: sum(map(bool.__ne__, bits, wanted)), 10) == wanted
