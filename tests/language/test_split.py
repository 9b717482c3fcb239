import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import entailgraph


def statements(text, lang=None):
    return {s.text.lower() for f in entailgraph.split(text, lang=lang) for s in f.statements}


def test_lattice_has_exactly_six_statements(cli):
    text = "Lights in night trains are annoyingly bright"
    (record,) = cli("split", text, "--json").records
    (fragment,) = record["fragments"]
    assert sorted(fragment["statements"]) == sorted(
        f"Lights{place} are{degree} bright"
        for place in ("", " in trains", " in night trains")
        for degree in ("", " annoyingly")
    )
    modifiers = {text[a:b] for one in fragment["modifiers"] for a, b in one["spans"]}
    assert modifiers == {"in night trains", "night", "annoyingly"}


@pytest.mark.parametrize(
    ("lang", "marked"),
    [
        ("en", "Beds [in [family] rooms] are [painfully] hard"),
        ("en", "Mirrors [in [station] toilets] are [depressingly] grimy"),
        ("en", "The floor [under the sink] was [alarmingly] wet"),
        ("en", "The lights [in the car park] are [dangerously] dim"),
        ("en", "The sheets were partly clean"),
        ("de", "Die Kissen [in [großen] Zimmern] sind [unangenehm] weich"),
        ("de", "Der Platz [vor dem Bahnhof] ist [beängstigend] dunkel"),
        ("de", "Der Eingang ist schlecht erreichbar"),
        ("de", "Die Laken waren angeblich frisch"),
        ("it", "I cuscini [nelle stanze [singole]] sono [fastidiosamente] morbidi"),
        ("it", "Il pavimento [sotto il lavandino] era [pericolosamente] scivoloso"),
        ("it", "La fila [alla cassa] era [assurdamente] lunga"),
        ("it", "La strada è scarsamente illuminata"),
    ],
)
def test_degrees_and_settings_can_go(lang, marked):
    text = found = marked.replace("[", "").replace("]", "")
    (fragment,) = entailgraph.split(text, lang=lang)
    spans = [span for modifier in fragment.modifiers for span in modifier]
    marks = [(start, "[") for start, _ in spans] + [(end, "]") for _, end in spans]
    for at, mark in sorted(marks, reverse=True):
        found = found[:at] + mark + found[at:]
    assert found == marked


LEAD_INS = {
    "en": (
        "The driver was rude",
        "Two more things|A couple of issues|One more thing|I have 3 complaints|Another problem"
        "|Also, a few small points|Here are my concerns|Two things bother me",
    ),
    "de": (
        "Der Fahrer war unfreundlich",
        "Noch zwei Sachen|Ein paar Probleme|Noch etwas|Folgende Punkte stören mich"
        "|Ich habe drei Kritikpunkte",
    ),
    "it": (
        "Il fattorino era scortese",
        "Altre due cose|Un paio di problemi|Un'altra cosa|Ecco i problemi"
        "|Vorrei segnalare alcune cose",
    ),
}


@pytest.mark.parametrize("lang", LEAD_INS)
@pytest.mark.parametrize("mark", [":\n", ": ", ". ", ", ", "\n- "])
def test_a_lead_in_is_no_point(lang, mark):
    point, leads = LEAD_INS[lang]
    texts = [lead + mark + point for lead in leads.split("|")]
    for text, found in zip(texts, entailgraph.split(texts, lang=lang), strict=True):
        assert [(one.text, one.kind) for one in found] == [(point, "complaint")], text


@pytest.mark.parametrize("text", ["Two more things", "Noch zwei Sachen", "Altre due cose"])
def test_a_lead_in_alone_is_background(text):
    assert [one.kind for one in entailgraph.split(text)] == ["background"]


@pytest.mark.parametrize(
    "text",
    ["Two things were missing", "Too many problems", "Zwei Sachen fehlten", "Mancano due cose"],
)
def test_a_complaint_about_things_is_no_lead_in(text):
    assert [one.kind for one in entailgraph.split(text)] == ["complaint"]


@pytest.mark.parametrize(
    ("text", "bases"),
    [
        (
            "the food is terribly expensive and not good",
            ["The food is expensive", "The food is not good"],
        ),
        (
            "Das Essen ist furchtbar teuer und nicht gut",
            ["Das Essen ist teuer", "Das Essen ist nicht gut"],
        ),
        ("Il cibo è terribilmente caro e non buono", ["Il cibo è caro", "Il cibo non è buono"]),
        ("Dirty toilets, rude staff, no wifi", ["Dirty toilets", "Rude staff", "No wifi"]),
        (
            "The food and drinks are too expensive",
            ["The food is too expensive", "The drinks are too expensive"],
        ),
        ("I can't log in or pay", ["I can't log in", "I can't pay"]),
        ("Seit gestern funktioniert das Internet nicht", ["Das Internet funktioniert nicht"]),
        ("Dear Sir,\nThe room was very cold.\nKind regards\nA Guest", ["The room was cold"]),
        ("@shop my parcel is late!! #fail #angry https://example.org/x", ["My parcel is late"]),
    ],
)
def test_each_point_is_a_fragment(text, bases):
    assert sorted(fragment.base for fragment in entailgraph.split(text)) == sorted(bases)


@pytest.mark.parametrize(
    ("lang", "text", "word"),
    [
        ("en", "There is no vegetarian food", "vegetarian"),
        ("en", "The staff are not very helpful", "not very"),
        ("en", "The lift never works on Sundays", "never"),
        ("en", "The soup was much too salty", "too"),
        ("en", "Only one till was open yesterday", "only"),
        ("en", "I almost missed my appointment", "almost"),
        ("en", "The fake watch broke in a week", "fake"),
        ("en", "Every cheap seat was broken", "cheap"),
        ("en", "If the big lift breaks we are stuck", "if"),
        ("de", "Es gibt kein vegetarisches Essen", "vegetarisches"),
        ("de", "Der Bus ist nie pünktlich", "nie"),
        ("de", "Die Suppe war viel zu salzig", "zu"),
        ("de", "Gestern war nur eine Kasse offen", "nur"),
        ("de", "Ich habe fast den Termin verpasst", "fast"),
        ("de", "Die gefälschte Uhr ist kaputt", "gefälschte"),
        ("en", "The heating fails every night in winter", "winter"),
        ("it", "Il segnale 3g è debole", "3g"),
        ("it", "Ho problemi con la linea", "linea"),
        ("it", "Non c'è cibo vegetariano", "vegetariano"),
        ("it", "L'autobus non è mai puntuale", "mai"),
        ("it", "La zuppa era davvero troppo salata", "troppo"),
        ("it", "Ieri era aperta solo una cassa", "solo"),
        ("it", "Ho quasi perso l'appuntamento", "quasi"),
        ("it", "L'orologio falso si è rotto", "falso"),
    ],
)
def test_words_that_carry_the_meaning_stay(lang, text, word):
    found = statements(text, lang)
    assert found
    assert all(word in statement for statement in found)


@pytest.mark.parametrize(
    ("lang", "text", "base"),
    [
        ("en", "The card does not work although I paid", "The card does not work"),
        ("it", "Non riesco a navigare nonostante il credito", "Non riesco a navigare"),
        (
            "it",
            "Il telefono non funziona pur avendo pagato la bolletta",
            "Il telefono non funziona",
        ),
    ],
)
def test_a_concession_can_go_under_a_negation(lang, text, base):
    assert base.lower() in statements(text, lang)


def test_half_a_concession_is_never_dropped():
    text = "non riesco a chiamare pur avendo credito"
    assert statements(text.capitalize(), "it") <= {text, "non riesco a chiamare"}


@pytest.mark.parametrize(
    "text",
    ["", "n/a", "N/A.", "42", "Hello,\n\nThanks!", "Mit freundlichen Grüßen", "Grazie mille"],
)
def test_non_answers_make_no_statement(text):
    assert entailgraph.split(text) == []


def test_praise_is_told_from_complaint():
    found = entailgraph.split("The staff were friendly but the room was dirty.")
    assert [fragment.kind for fragment in found] == ["praise", "complaint"]


def test_many_modifiers_give_a_bounded_lattice():
    text = (
        "Yesterday the really noisy lift in the old hotel near the station suddenly broke again"
        " at night during the storm on Monday"
    )
    (fragment,) = entailgraph.split(text)
    assert len(fragment.modifiers) > 4
    assert len(fragment.statements) <= 2 * len(fragment.modifiers) + 2


@pytest.mark.parametrize("text", ["At 10:35 (landed at 9:20).", "(so late) (so rude)."])
def test_dropping_every_modifier_leaves_words(text):
    assert all(any(map(str.isalpha, statement)) for statement in statements(text, "en"))


def test_a_complaint_at_the_end_of_a_long_call_is_found():
    call = "Okay let me look that up for you one moment. " * 1500 + "The router overheats."
    assert "the router overheats" in statements(call)


WORDS = "the food is not very good and , but . ! cold 😀 &amp; @you #bad ( ) \n u x 3 für è".split(
    " "
)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=16), st.sampled_from(["en", "de", "it"]))
def test_spans_are_ordered_slices_and_modifiers_lie_inside(words, lang):
    text = " ".join(words)
    for fragment in entailgraph.split(text, lang=lang):
        ends = [end for span in fragment.spans for end in span]
        assert ends == sorted(ends)
        assert 0 <= ends[0] < ends[-1] <= len(text)
        for start, end in (span for modifier in fragment.modifiers for span in modifier):
            assert any(first <= start and end <= last for first, last in fragment.spans)


def test_a_file_gives_a_line_for_every_row(cli, tmp_path):
    file = tmp_path / "rows.csv"
    file.write_text("comment,shop\nThe room was cold,a\n,b\nn/a,c\n")
    records = cli("split", "--file", file, "--json").records
    assert [(one["id"], len(one["fragments"])) for one in records] == [("1", 1), ("2", 0), ("3", 0)]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("1) bus is late 2) seats are dirty", 2),
        ("bus is late / seats are dirty", 2),
        ("the heating / cooling did not work", 1),
        ("the parcel was late the box was wet", 2),
        ("i like the colour its just the zip breaks", 2),
        ("The till freezes every time I scan\nthe barcode on a large box.", 1),
        ("Es fehlen Dinge wie z. B. Seife und Papier.", 1),
    ],
)
def test_lists_and_run_ons_are_cut_and_wrapped_lines_are_not(text, count):
    assert len(entailgraph.split(text)) == count


@pytest.mark.parametrize(
    ("text", "zero"),
    [("Es werden 0 Punkte gutgeschrieben", "0"), ("I received zero replies", "zero")],
)
def test_a_zero_is_never_dropped(text, zero):
    assert all(zero in statement for statement in statements(text))


@pytest.mark.parametrize(
    "text", ["The kettle is decent but REALLY slow", "Guides are funny and give us choices."]
)
def test_a_shared_verb_is_no_point_by_itself(text):
    found = [fragment.text for fragment in entailgraph.split(text)]
    assert len(found) == len(set(found)) == 2
    assert not any(one.endswith((" is", " are")) for one in found)


@pytest.mark.parametrize(
    "text",
    ["Great service as always", "Der Service war wie immer top", "Servizio ottimo come sempre"],
)
def test_a_comparison_keeps_its_adverb(text):
    assert statements(text) == {text.lower()}


def test_a_noun_after_an_infinitive_borrows_nothing_from_it():
    assert statements("Quick to install and great support") == {"quick to install", "great support"}


def test_a_run_on_is_not_cut_after_a_preposition():
    found = entailgraph.split("app keeps crashing at checkout had to redo my whole basket")
    assert "crashing at checkout" in found[0].text


def test_accents_typed_apart_do_not_change_the_language():
    rows = ["The parcel came late again and nobody called."] * 3 + ["Tür zu früh geöffnet"]
    for form in ("NFC", "NFD"):
        _, read = entailgraph.preview([unicodedata.normalize(form, row) for row in rows])
        assert read[-1].language == "de"
