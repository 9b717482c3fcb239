import json
import mailbox
import subprocess
from email.message import EmailMessage

import numpy as np
import pytest
import soundfile

from entailgraph import InputError, preview

VTT = "WEBVTT\n" + "".join(f"\n00:0{at}.000 --> 00:0{at}.900\n{{}}\n" for at in range(3))
TURNS = [("Agent", "How can I help?"), ("Customer", "My parcel is late.")]


def texts(path, content=None, **options):
    if content is not None:
        path.write_text(content)
    return [row.text for row in preview(path, lang="en", **options)[1]]


def message(body, subtype="plain"):
    mail = EmailMessage()
    mail["From"], mail["Date"] = "someone@example.org", "Mon, 2 Mar 2026 10:00:00 +0100"
    mail.set_content(body, subtype=subtype)
    return mail


@pytest.mark.parametrize(
    ("body", "subtype", "expected"),
    [
        ("It is late.\n\nOn 1 Mar 2026, Shop wrote:\n> It has shipped.\n", "plain", "It is late."),
        ("> It has shipped.\nIt is late.\n-- \nA Customer, Some Ltd", "plain", "It is late."),
        ("It is late.\n\nVon: Shop\nGesendet: Montag\n\nEs ist unterwegs.", "plain", "It is late."),
        (
            "Achtung: Der Akku wird heiß.\nViele Grüße\nEin Kunde",
            "plain",
            "Achtung: Der Akku wird heiß.",
        ),
        (
            "It is late.\nRegards\nMe\nPS The box was wet.",
            "plain",
            "It is late.\nPS The box was wet.",
        ),
        (
            "<style>p{}</style><p>It is <b>late</b>.</p><blockquote>Shipped</blockquote>",
            "html",
            "It is late.",
        ),
    ],
)
def test_mail_keeps_only_the_senders_words(tmp_path, body, subtype, expected):
    (tmp_path / "a.eml").write_bytes(bytes(message(body, subtype)))
    assert texts(tmp_path / "a.eml") == [expected]


def test_a_folder_is_read_file_by_file(tmp_path):
    box = mailbox.mbox(tmp_path / "box.mbox")
    for body in ("First.", "Second."):
        box.add(message(body))
    box.close()
    (tmp_path / "letter.txt").write_text("One letter.\nTwo lines.")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG")
    rows = preview(tmp_path, lang="en")[1]
    assert [row.text or row.skipped for row in rows] == [
        *("First.", "Second.", "One letter.\nTwo lines.", "unknown format")
    ]
    assert rows[0].date == "2026-03-02"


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


def test_a_recording_is_transcribed_from_the_chosen_channel(tmp_path):

    subprocess.run(
        ["espeak-ng", "-s130", "-w", tmp_path / "s.wav", "The service is very bad."], check=True
    )
    speech, rate = soundfile.read(tmp_path / "s.wav")
    # Past 30 seconds, where Whisper's first window ends.
    right = np.concatenate([np.zeros(31 * rate), speech])
    soundfile.write(tmp_path / "call.wav", np.stack([right * 0, right], axis=1), rate)
    with pytest.raises(InputError, match="'left', 'right'"):
        texts(tmp_path / "call.wav")
    options = {"speech_model": "openai/whisper-tiny"}
    assert "very bad" in texts(tmp_path / "call.wav", speakers="right", **options)[0].lower()
    assert texts(tmp_path / "call.wav", speakers="left", **options) == [""]
