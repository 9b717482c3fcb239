import pytest

from entailgraph import InputError
from entailgraph.knowledge.files import BuiltinRules, RuleFile, read_lmf
from entailgraph.knowledge.lexical import NeighbourRules, SpellingRules, WordNetRules
from entailgraph.knowledge.rules import Knowledge, Term
from entailgraph.knowledge.wordnet import english

LMF = """<LexicalResource><Lexicon id="x" language="de">
<LexicalEntry id="e1"><Lemma writtenForm="Pudel" partOfSpeech="n"/><Sense id="s1" synset="a"/>
</LexicalEntry>
<LexicalEntry id="e2"><Lemma writtenForm="Hund" partOfSpeech="n"/><Sense id="s2" synset="b"/>
</LexicalEntry>
<Synset id="a" partOfSpeech="n"><SynsetRelation relType="hypernym" target="b"/></Synset>
<Synset id="b" partOfSpeech="n"/></Lexicon></LexicalResource>"""


def relation(knowledge, left, right, pos="NOUN", language="en"):
    rule = knowledge.rule(Term(left, pos, language), Term(right, pos, language))
    return rule and rule.relation


def test_wordnet_lookups():
    net = english()
    assert net.synonyms("buy", "VERB", 1) == ["purchase"]
    assert "animal" in net.hypernyms("dog", "NOUN", 1)
    assert ("invent", "v") in net.derivations("invention")
    assert net.senses("xyzzy") == []


@pytest.mark.parametrize(
    ("left", "right", "pos", "expected"),
    [
        ("poodle", "dog", "NOUN", "hypernym"),
        ("dog", "poodle", "NOUN", None),
        ("buy", "purchase", "VERB", "synonym"),
        ("invention", "invent", "NOUN", "derivation"),
        ("legal", "illegal", "ADJ", "antonym"),
    ],
)
def test_lexical_rules_have_a_direction(left, right, pos, expected):
    assert relation(Knowledge([WordNetRules(), SpellingRules()]), left, right, pos) == expected


def test_an_antonym_outranks_a_neighbour():
    assert relation(NeighbourRules(), "good", "bad", "ADJ") == "neighbour"
    assert (
        relation(Knowledge([NeighbourRules(), WordNetRules()]), "good", "bad", "ADJ") == "antonym"
    )


def test_german_compounds_and_opposites():
    knowledge = Knowledge([SpellingRules(), BuiltinRules()])
    assert relation(knowledge, "nachtzug", "nacht", language="de") == "compound"
    assert relation(knowledge, "schmutzig", "sauber", "ADJ", "de") == "antonym"
    assert relation(knowledge, "unfreundlich", "freundlich", "ADJ", "de") == "antonym"


def test_rule_files():
    rules = RuleFile("# Ours\nsleeper => train @ 0.8\nX sell Y to Z <=> Z buy Y from X", "ours")
    assert rules.rule(Term("sleeper", "NOUN", "en"), Term("train", "NOUN", "en")).probability == 0.8
    assert relation(rules, "train", "sleeper") is None
    (template,) = rules.templates("buy", "en")
    assert template.right.variables == (("subject", "X"), ("object", "Y"), ("to", "Z"))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("sleeper -> train", "is not a rule"),
        ("a => b @ 7", "probability 7"),
        ("X sell Y => Z own Y", "Z on one side only"),
        ("X Y => Y own X", "no predicate"),
    ],
)
def test_a_bad_rule_is_refused_with_its_line(line, message):
    with pytest.raises(InputError, match=f"ours, line 2.*{message}"):
        RuleFile(f"\n{line}", "ours")


def test_a_wordnet_in_lmf(tmp_path):
    (path := tmp_path / "de.xml").write_text(LMF)
    assert relation(read_lmf(path), "pudel", "hund", language="de") == "hypernym"
    assert relation(read_lmf(path), "hund", "pudel", language="de") is None
