import json

import pytest

from entailgraph import InputError, preview

VTT = "WEBVTT\n" + "".join(f"\n00:0{at}.000 --> 00:0{at}.900\n{{}}\n" for at in range(3))
TURNS = [("Agent", "How can I help?"), ("Customer", "My parcel is late.")]


def texts(path, content=None, **options):
    if content is not None:
        path.write_text(content)
    return [row.text for row in preview(path, lang="en", **options)[1]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "teams.vtt",
            VTT.format(
                "<v Agent>Hello</v>", "<v Customer>My parcel</v>", "<v Customer>is late.</v>"
            ),
        ),
        ("zoom.vtt", VTT.format("Agent: Hello", "Customer: My parcel", "is late.")),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nMy parcel\nis late.\n"),
        ("chat.txt", "[10:01] Agent: Hello\n[10:02] Customer: My parcel is late.\n"),
        ("chat.csv", "chat_id,sender,text\n" + "".join(f"1,{who},{said}\n" for who, said in TURNS)),
        (
            "chat.json",
            json.dumps([{"id": 1, "messages": [{"role": w, "content": s} for w, s in TURNS]}]),
        ),
    ],
)
def test_the_agents_words_do_not_count(tmp_path, name, content):
    assert texts(tmp_path / name, content) == ["My parcel is late."]


def test_unknown_speakers_are_asked_for(tmp_path):
    (tmp_path / "a.vtt").write_text(
        VTT.format("<v North>Hello", "<v South>Too slow.", "<v North>Sorry")
    )
    with pytest.raises(InputError, match="'North', 'South'"):
        texts(tmp_path / "a.vtt")
    assert texts(tmp_path / "a.vtt", speakers="south") == ["Too slow."]
    assert texts(tmp_path / "a.vtt", agents="North") == ["Too slow."]


def test_a_job_column_does_not_make_a_survey_a_chat(tmp_path):
    content = "role,comment\nSupport agent,Slow laptop\nManager,Cold office\n"
    assert texts(tmp_path / "a.csv", content) == ["Slow laptop", "Cold office"]


@pytest.mark.parametrize(
    "name",
    [
        "Varga, Ilka",
        "Ilka Varga (she/her)",
        "Varga, Ilka (sie/ihr) [Extern]",
        "Ilaria de Santis",
        "+44 7700 900123",
        "(555) 010-0123",
        "ilka@example.org",
    ],
)
@pytest.mark.parametrize("file", ["a.vtt", "a.txt"])
def test_speakers_under_any_name(tmp_path, name, file):
    lines = ("Tom: Hello", f"{name}: Too slow.", "Tom: Sorry")
    content = VTT.format(*lines) if file == "a.vtt" else "\n".join(lines)
    assert texts(tmp_path / file, content, agents="Tom") == ["Too slow."]
    assert texts(tmp_path / file, speakers=name) == ["Too slow."]
    assert texts(tmp_path / file, content.replace("Tom", "Agent")) == ["Too slow."]


@pytest.mark.parametrize(
    "content",
    [
        "Tom  10:01 AM\nHello\nIlka Varga  10:02 AM\nToo slow.\nTom  10:03 AM\nSorry",
        "Tom (10:01:07): Hello\nIlka (10:02:00): Too slow.",
        "Chat with the shop\n[10:01] Tom: Hello\n[10:02] ilka v: Too slow.",
        "Tom: Hello\nand\nwelcome\nto\nthe shop\nIlka: Too slow.",
        "Tom:\nHello\nIlka:\nToo slow.",
    ],
)
def test_layouts_of_a_log(tmp_path, content):
    assert texts(tmp_path / "a.txt", content, agents="Tom") == ["Too slow."]


def test_a_list_of_subjects_is_no_chat(tmp_path):
    lines = ["Food: cold", "Staff: rude", "Contact: hard to reach", "Food: salty"]
    assert texts(tmp_path / "a.txt", "\n".join(lines)) == lines


@pytest.mark.parametrize(
    ("customer", "agent"),
    [
        ("lead", "admin"),
        ("contact", "bot"),
        ("end_user", "Team Lead"),
        ("Besucher 12", "Kundenservice"),
        ("Visitatore", "Servizio clienti"),
    ],
)
def test_roles(tmp_path, customer, agent):
    rows = f"1,{customer},Slow\n1,{agent},Sorry\n2,user,Cold\n2,{agent},Sorry\n"
    assert texts(tmp_path / "a.csv", f"chat_id,role,text\n{rows}") == ["Slow", "Cold"]


@pytest.mark.parametrize("agent", ["Agent", "Tom"])
def test_a_named_customer_counts_beside_a_visitor(tmp_path, agent):
    rows = f"1,Visitor 123,Slow\n1,{agent},Sorry\n2,Ilka Varga,Cold\n2,{agent},Sorry\n"
    assert texts(tmp_path / "a.csv", f"chat_id,sender,text\n{rows}") == ["Slow", "Cold"]


def test_a_visitor_may_take_a_name(tmp_path):
    content = "Visitor 123: Slow\nAgent: Your name?\nIlka: And cold"
    assert texts(tmp_path / "a.txt", content) == ["Slow\n\nAnd cold"]
    with pytest.raises(InputError, match="several speakers"):
        texts(tmp_path / "a.txt", content.replace("Agent", "Tom"))


def test_intercom(tmp_path):
    def part(kind, name, body):
        return {"id": name, "body": body, "author": {"type": kind, "name": name}}

    def conversation(key, first, *parts):
        rest = {"type": "conversation_part.list", "conversation_parts": parts}
        return {"id": key, "created_at": 1773748800, "source": first, "conversation_parts": rest}

    offer, slow = part("admin", "Tom", "<p>Try it!</p>"), part("lead", "Ilka", "<p>Slow</p>")
    cold = part("user", "Remo", "<p>Cold &amp; wet</p>")
    chats = [
        conversation("1", offer, slow, part("admin", "Tom", None)),
        conversation("2", cold, part("bot", "Fin", "Sorry"), offer, cold),
        conversation("3", cold),
    ]
    expected = ["Slow", "Cold & wet\n\nCold & wet", "Cold & wet"]
    assert texts(tmp_path / "a.json", json.dumps({"conversations": chats})) == expected
    assert preview(tmp_path / "a.json", lang="en")[1][0].date == "2026-03-17"
    assert texts(tmp_path / "a.json", agents="Tom") == expected
    assert texts(tmp_path / "flat.json", json.dumps([offer, slow])) == ["", "Slow"]


def test_an_agent_among_reviews_does_not_join_them(tmp_path):
    content = "Absender,Text\nIlka,Slow\nShop,Sorry\nRemo,Cold\nUte,Loud\n"
    (tmp_path / "a.csv").write_text(content)
    rows = preview(tmp_path / "a.csv", lang="en", agents="shop")[1]
    assert [row.skipped or row.text for row in rows] == ["Slow", "own side", "Cold", "Loud"]


@pytest.mark.parametrize(
    ("stamp", "placeholders", "edited"),
    [
        (
            "3/17/26, 9:02\u202fAM - ",
            ["<Media omitted>", "This message was deleted", "Missed voice call", "null"],
            "<This message was edited>",
        ),
        (
            "[17/03/2026, 09:02:11] ",
            [
                "\u200eimage omitted",
                "\u200e<attached: 01-PHOTO.jpg>",
                "\u200eVoice call, \u200e2 min",
            ],
            "\u200e<This message was edited>",
        ),
        (
            "17.03.26, 09:02 - ",
            ["<Medien ausgeschlossen>", "IMG-1.jpg (Datei angehängt)", "Verpasster Sprachanruf"],
            "<Diese Nachricht wurde bearbeitet.>",
        ),
        (
            "\u200e[17.03.26, 09:02:11] ",
            ["\u200eBild weggelassen", "\u200eDiese Nachricht wurde gelöscht."],
            "",
        ),
        (
            "17/03/26, 09:02 - ",
            ["<Media omessi>", "Questo messaggio è stato eliminato", "Chiamata vocale persa"],
            "<Questo messaggio è stato modificato>",
        ),
    ],
)
def test_whatsapp(tmp_path, stamp, placeholders, edited):
    customer = "\u202a+39 333 000\xa00000\u202c: "
    lines = [
        "Only people in this chat can read it.",
        f"{customer}Two things:\nDriver: rude\nno drinks",
        *(customer + placeholder for placeholder in placeholders),
        "Trattoria Blu 🍕: Sorry!\nA voucher is coming.",
        f"{customer}And late {edited}",
    ]
    path = tmp_path / "chat.txt"
    path.write_text("".join(f"{stamp}{line}\n" for line in lines), encoding="utf-8")
    (row,) = preview(path, lang="en", agents="Trattoria Blu 🍕")[1]
    assert row.text.split("\n\n") == ["Two things:", "Driver: rude", "no drinks", "And late"]
    assert row.date == "2026-03-17"
    assert texts(path, speakers="+393330000000") == [row.text]
    with pytest.raises(InputError, match="several speakers"):
        texts(path)


def test_a_chat_with_an_ambiguous_date_stays_undated(tmp_path, caplog):
    (path := tmp_path / "a.txt").write_text("3/4/26, 9:02 AM - Ilka: Slow\n")
    assert preview(path, lang="en")[1][0].date == ""
    assert "--day-first" in caplog.text
    assert preview(path, lang="en", day_first=False)[1][0].date == "2026-03-04"


def test_an_agent_need_not_be_in_every_file(tmp_path):
    (tmp_path / "a.txt").write_text("[10:01] Ilka: Slow\n[10:02] Tom: Sorry")
    (tmp_path / "b.txt").write_text("17.03.26, 09:02 - Remo: Cold")
    assert texts(tmp_path, agents="Tom") == ["Slow", "Cold"]


@pytest.mark.parametrize(
    "lines",
    [
        ["2026-03-01 10:00 Food: cold", "2026-03-02 11:00 Great stay", "2026-03-03 11:00 Loud"],
        ["2026-03-01 10:00 Food: cold", "2026-03-02 11:00 Food: salty"],
        ["Customer 1: slow", "Customer 2: cold"],
        ["Breakfast 7:30", "too early", "Dinner 19:00", "too late"],
    ],
)
def test_lists_with_times_or_numbers_are_no_chats(tmp_path, lines):
    assert texts(tmp_path / "a.txt", "\n".join(lines)) == lines


def test_a_turn_goes_on_until_someone_else_speaks(tmp_path, caplog):
    log = "[10:01] Customer: Slow\n[10:02] and cold\n[10:03] Tom joined the chat\n[10:04] Agent: Hi"
    assert texts(tmp_path / "a.txt", log) == ["Slow\n\nand cold"]
    assert "Tom joined the chat" in caplog.text
    log = "Kunde: Kaputt\nProblem: undicht\nAgent: Oh\nHinweis: erledigt"
    assert texts(tmp_path / "a.txt", log) == ["Kaputt\n\nProblem: undicht"]
