"""Texts without punctuation, as automatic captions are."""

import pytest

import entailgraph

CAPTIONS = {
    "en": "so i ordered a desk last week and it came with no screws which honestly for that money"
    " with all the waiting and the calls to your depot is a joke the driver was rude ",
    "de": "also ich habe letzte woche einen tisch bestellt und er kam ohne schrauben was bei dem"
    " preis und nach all den anrufen im lager ein witz ist der fahrer war unfreundlich ",
    "it": "allora ho ordinato un tavolo la settimana scorsa ed è arrivato senza viti che per quel"
    " prezzo e dopo tutte le chiamate al deposito è uno scherzo il corriere era scortese ",
}


@pytest.mark.parametrize("lang", CAPTIONS)
def test_no_statement_grows_with_the_text(lang):
    text = CAPTIONS[lang] * 8
    fragments = entailgraph.split(text, lang=lang)
    assert max(len(fragment.text.split()) for fragment in fragments) <= 60
    assert len(fragments) >= 8 and fragments[-1].spans[-1][1] > len(text) - len(CAPTIONS[lang])


def test_a_list_without_verbs_is_cut_too():
    fragments = entailgraph.split("dirty towels broken lamp cold water " * 30, lang="en")
    assert max(len(fragment.text.split()) for fragment in fragments) <= 60
