"""The reader, with the real parser and WordNet."""

import pytest

from entailgraph.errors import InputError
from entailgraph.reading.packed import MOST_OPEN
from entailgraph.reading.reader import KnowledgeBase

AMBIGUOUS = "The engine ignites the gasoline with its spark plug."
WITNESS = "The engine's spark plug combusts gasoline."
SETTLED = {
    ("engine", "type", "device"),
    ("its", "refers-to", "engine"),
    ("ignite", "instrument", "plug"),
}


@pytest.fixture
def base(tmp_path):
    return KnowledgeBase(tmp_path / "texts.kb")


def said(base, text, status):
    (number,) = [one.id for one in base.sentences() if one.text == text][:1]
    return {
        (triple.subject, triple.relation, triple.object): triple
        for triple in base.triples()
        if triple.sentence == number and triple.status == status
    }


def test_a_sentence_alone_keeps_its_alternatives(base):
    base.read([AMBIGUOUS])
    rivals = {
        ("ignite", "agent", "engine"),
        ("its", "refers-to", "gasoline"),
        ("gasoline", "with", "plug"),
    }
    assert said(base, AMBIGUOUS, "open").keys() >= SETTLED | rivals
    assert not said(base, AMBIGUOUS, "pruned")


@pytest.mark.parametrize(
    "calls", [[[AMBIGUOUS], [WITNESS]], [[WITNESS], [AMBIGUOUS]], [[AMBIGUOUS, WITNESS]]]
)
def test_another_sentence_settles_them_in_either_order(base, calls):
    for texts in calls:
        KnowledgeBase(base.path).read(texts)
    confirmed = said(base, AMBIGUOUS, "confirmed")
    witness = next(one.id for one in base.sentences() if one.text == WITNESS)
    assert {confirmed[triple].settled_by for triple in SETTLED} == {(witness,)}
    assert ("ignite", "agent", "engine") in said(base, AMBIGUOUS, "pruned")
    assert not confirmed.keys() & said(base, AMBIGUOUS, "pruned").keys()


@pytest.mark.parametrize(
    ("witness", "confirmed"),
    [
        ("The porter's trolley moves the suitcases.", ("move", "with", "trolley")),
        ("The suitcase's trolley is missing.", ("suitcase", "with", "trolley")),
    ],
)
def test_the_evidence_decides_which_way_a_phrase_attaches(base, witness, confirmed):
    text = "The porter moved the suitcase with a trolley."
    base.read([text, witness])
    assert confirmed in said(base, text, "confirmed")


def test_a_reference_is_confirmed_when_it_lets_more_align(base):
    text = "The waiter dropped the plate on the table because it was hot."
    base.read([text, "We were given a hot plate, and someone dropped the plate."])
    confirmed = said(base, text, "confirmed")
    assert {("it", "refers-to", "plate"), ("plate", "is", "hot")} <= confirmed.keys()


def test_a_pronoun_may_refer_to_the_sentence_before_in_the_same_text_only(base):
    base.read(["We ordered the soup. It was cold.", "It was late."], lang="en")
    references = {(t.interaction, t.object) for t in base.triples() if t.kind == "reference"}
    assert references == {("1", "soup"), ("1", "something else")}


def test_repeats_and_copies_are_no_evidence(base):
    base.read([AMBIGUOUS])
    alone = said(base, AMBIGUOUS, "open")
    copies = [
        AMBIGUOUS.upper(),
        f"As I said, {AMBIGUOUS.lower()}",
        AMBIGUOUS.replace(".", " again!"),
    ]
    outcome = base.read([AMBIGUOUS] * 5 + copies, lang="en")
    assert (outcome.already_known, outcome.revised) == (1, [])
    assert said(base, AMBIGUOUS, "open") == alone
    assert not any(triple.settled_by for triple in base.triples())


def test_a_repeated_witness_counts_once(base):
    base.read([AMBIGUOUS, WITNESS])
    once = base.sentences()[0].graph.lifts
    base.read([{"id": f"copy {at}", "text": WITNESS} for at in range(5)])
    assert base.sentences()[0].graph.lifts == once


def test_unrelated_text_settles_nothing(base):
    base.read([AMBIGUOUS, "The waiter brought the soup with a spoon.", "The engine is loud."])
    assert said(base, AMBIGUOUS, "open").keys() >= SETTLED


def test_negation_stays_with_its_triples(base):
    base.read(["The crew did not load the bags.", "The room was not clean."])
    negated = {(t.subject, t.relation, t.object) for t in base.triples() if t.negated}
    assert {("load", "theme", "bag"), ("room", "is", "clean")} <= negated
    assert not any(relation == "type" for _, relation, _ in negated)


DOCUMENTS = ["Bread is baked in an oven.", f'Cars are "fast" AND (loud). {WITNESS}', AMBIGUOUS]


def test_the_resolver_reads_what_it_needs_from_the_collection(base):
    outcome = base.read([AMBIGUOUS], collection=DOCUMENTS)
    assert [one.text for one in base.sentences()] == [AMBIGUOUS, WITNESS]
    assert outcome.looked_up == [2]
    assert said(base, AMBIGUOUS, "confirmed").keys() >= SETTLED


def test_the_resolver_keeps_to_its_budget_and_the_collection_is_kept(base):
    other = "The porter moved the suitcase with a trolley."
    documents = [*DOCUMENTS, "A trolley moves the suitcases."]
    assert (
        base.read(["The dog barked at its ball."], collection=documents, budget=0).looked_up == []
    )
    outcome = base.read([AMBIGUOUS, other], budget=1)
    assert [base.sentences()[number - 1].text for number in outcome.looked_up] == [WITNESS]


def test_the_resolver_asks_the_knowledge_base_first(base):
    documents = ["Every engine has a spark plug."]
    base.read([WITNESS])
    assert base.read([AMBIGUOUS], collection=documents).looked_up == []
    ignorant = KnowledgeBase(base.path.with_name("other.kb"))
    assert ignorant.read([AMBIGUOUS], collection=documents).looked_up == [2]


def test_a_200_word_sentence_stays_within_the_bound(base):
    nouns = "crane beam yard truck driver plant bank letter board field table line head".split()
    verbs, links = (
        ("moved", "watched", "checked", "found"),
        ("with its", "in the", "for the", "on their"),
    )
    clauses = [
        f"the {nouns[at]} {verbs[at % 4]} the {nouns[at - 1]}s "
        + " ".join(f"{links[(at + step) % 4]} {nouns[at - step - 2]}" for step in range(4))
        for at in range(12)
    ]
    text = " and ".join(clauses) + "."
    assert len(text.split()) > 200
    base.read([text], lang="en")
    (sentence,) = base.sentences()
    assert MOST_OPEN / 2 < sentence.graph.open_count <= MOST_OPEN
    assert sentence.graph.count() > 10**6
    assert any(triple.at_bound for triple in base.triples())


def test_a_chain_of_phrases_that_all_constrain_each_other_is_untangled(base):
    nouns, links = "crane head line bank board".split(), ("with its", "in his", "for the")
    phrases = (f"{links[at % 3]} {nouns[at % 5]}" for at in range(70))
    base.read([f"The crane moved the board {' '.join(phrases)}."], lang="en")
    (sentence,) = base.sentences()
    assert 0 < sentence.graph.open_count <= MOST_OPEN
    assert len(sentence.graph.best()) == len(sentence.graph.choices)


def test_a_failure_while_reading_changes_nothing(base, monkeypatch):
    base.read([AMBIGUOUS])
    before = base.path.read_bytes()

    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr("entailgraph.reading.reader.merge", interrupt)
    with pytest.raises(KeyboardInterrupt):
        base.read([WITNESS])
    assert base.path.read_bytes() == before


def test_a_negative_budget_is_refused(base):
    with pytest.raises(InputError, match="-1"):
        base.read([AMBIGUOUS], budget=-1)
