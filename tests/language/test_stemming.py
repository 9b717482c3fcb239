import pytest

from entailgraph.language.stemming import stem


@pytest.mark.parametrize(
    ("language", "groups"),
    [
        ("en", "internet|international|delivery deliveries|cancel cancelled|complete|complex"),
        ("de", "Verbindung Verbindungen|verbieten|Zug Züge|Bahnsteig|Bahnstrecke"),
        ("it", "camera camere|cameriera|gentile gentili gentilissimo|albergo alberghi|internet"),
    ],
)
def test_only_the_forms_of_one_word_share_a_stem(language, groups):
    found = [{stem(word, language) for word in group.split()} for group in groups.split("|")]
    assert all(len(stems) == 1 for stems in found)
    assert len(set().union(*found)) == len(found)
