from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entailgraph import InputError
from entailgraph.questions.asker import Asker
from entailgraph.questions.dates import find_dates

WEDNESDAY = date(2026, 3, 4)


@pytest.fixture(scope="module")
def ask():
    asker = Asker.load("cinema", engine="none")
    return lambda question: asker.answer(question, today=WEDNESDAY)


def column(answer, name):
    return sorted({row[name] for row in answer.rows})


def test_five_relations_join_into_one_query(cli):
    question = "On Saturday, where can I see a comedy in the city centre starring Marta Velluti?"
    (answer,) = cli("ask", "answer", "cinema", question, "--json").records
    assert set(answer["relations"]) == {"venue", "showing_on", "has_genre", "in_area", "starring"}
    assert answer["rows"] == [{"cinema": "Astra", "movie": "The Borrowed Goat"}]
    assert answer["query"].count("SELECT") == 1
    assert answer["warnings"] == []


def test_the_terminal_shows_the_answer_the_patterns_and_the_query(cli):
    question = "Come si intitola il film di stasera all'Astra di Trento?"
    shown = cli("ask", "answer", "cinema", question, "--today", "2026-03-04").out
    assert shown.index("Sale e neve") < shown.index("Come si intitola") < shown.index("SELECT")


@pytest.mark.parametrize(
    "question",
    [
        "What's the address of Astra?",
        "I want to see a movie at Astra. Where is it?",
        "whats the adress of astar",
        "Voglio andare all'Astra. Dove si trova?",
    ],
)
def test_paraphrases_get_the_same_answer(ask, question):
    assert ask(question).rows == [{"address": "Via dei Tigli 16, Trento", "cinema": "Astra"}]


@pytest.mark.parametrize(
    ("question", "movies"),
    [
        ("Which films by Dario Sestrini are there?", ["Pip the Marmot", "Three Weddings Too Many"]),
        ("Which films with Dario Sestrini are there?", ["The Silent Ferry"]),
        ("Which film directed by Halvorn stars Tomas Brandeis?", ["The Borrowed Goat"]),
        ("Which films are there with Marta Velluti and Owen Pellerin?", ["Copper Orbit"]),
        (
            "Which films are there with Okonedi or Brandeis?",
            ["Salt and Snow", "The Borrowed Goat", "The Silent Ferry"],
        ),
        ("Which comedies are showing in Rovereto?", ["Three Weddings Too Many"]),
        ("What is showing at Orione on Friday after 10 pm?", ["Cellar Nine"]),
        ("What is showing at Astra tonight?", ["Salt and Snow"]),
    ],
)
def test_constraints(ask, question, movies):
    answer = ask(question)
    assert (column(answer, "movie"), answer.warnings) == (movies, [])


def test_two_things_can_be_asked_at_once(ask):
    (row,) = ask("Give me the address and phone number of Orione").rows
    assert set(row) == {"address", "phone", "cinema"}


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("What is showing at Odeon?", "'Odeon'"),
        ("who directed xyzzy returns", "'xyzzy returns'"),
        ("Which films star Paolo Velluti?", "Paolo"),
        ("which comedies are there featuring zed quux", "nothing called 'zed quux'"),
        ("Which movies are not showing at Astra?", "negation"),
        ("What is the weather like in Trento?", "'weather'"),
    ],
)
def test_a_question_that_would_get_wrong_rows_gets_none(ask, question, said):
    answer = ask(question)
    assert (answer.query, answer.rows) == (None, [])
    assert said in answer.warnings[0]


@pytest.mark.parametrize(
    ("words", "label"),
    [
        ("at 8", "20:00"),
        ("at 08:00", "08:00"),
        ("at 11", "11:00"),
        ("at 9 in the morning", "09:00"),
    ],
)
def test_the_domain_says_what_a_bare_hour_means(ask, words, label):
    assert ask(f"What is showing {words}?").entities[0].label.startswith(label)


def test_a_constraint_without_a_pattern_is_said(ask):
    answer = ask("Where can I see a comedy with subtitles?")
    assert answer.rows
    assert answer.warnings == ["No pattern covers 'subtitles', so the answer ignores it."]


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.text("\"'{}<>\\#;$ \n", max_size=12))
def test_quotes_and_braces_never_change_the_query(ask, marks):
    plain = ask("What is the address of Astra")
    assert ask(f"What is the address of {marks}Astra{marks}").query == plain.query is not None


@pytest.mark.parametrize(("question", "complaint"), [(" ", "empty"), ("why " * 600, "2,000")])
def test_unusable_questions(ask, question, complaint):
    with pytest.raises(InputError, match=complaint):
        ask(question)


@pytest.mark.parametrize(
    ("words", "labels"),
    [
        ("tonight", ["2026-03-04", "18:00 to 24:00"]),
        ("on Saturday", ["2026-03-07"]),
        ("next Wednesday", ["2026-03-11"]),
        ("this weekend", ["2026-03-07, 2026-03-08"]),
        ("dopodomani alle 21", ["2026-03-06", "21:00 to 21:01"]),
        ("on Monday 2 March before 6", ["2027-03-02", "00:00 to 06:00"]),
        ("at 8", ["08:00 to 08:01"]),
        ("at 8 pm", ["20:00 to 20:01"]),
        ("at 12 am", ["00:00 to 00:01"]),
        ("tonight at 11", ["2026-03-04", "23:00 to 23:01", "18:00 to 24:00"]),
        ("alle 3 del pomeriggio", ["15:00 to 15:01", "12:00 to 18:00"]),
        ("from 12 March", ["2026-03-12"]),
        ("Good evening, from 7 euros on 31 February", []),
    ],
)
def test_dates(words, labels):
    assert [mention.label for mention in find_dates(words, WEDNESDAY)] == labels
