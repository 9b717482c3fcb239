import mailbox
from email.message import EmailMessage

import pytest

from entailgraph import InputError, preview

HEADER = "From: Shop <care@shop.example>\nSent: 1 March 2026 10:00\nSubject: Order\n\n"


def message(body, subtype="plain", **headers):
    mail = EmailMessage()
    usual = {"From": "Ilka Varga <ilka@example.org>", "To": "care@shop.example"}
    for name, value in (usual | {"Date": "Mon, 2 Mar 2026 10:00:00 +0100"} | headers).items():
        mail[name] = value
    mail.set_content(body, subtype=subtype)
    return mail


def save(path, *messages):
    box = mailbox.mbox(path)
    for one in messages:
        box.add(one)
    box.close()
    return path


def read(path, **options):
    return [row.skipped or row.text for row in preview(path, lang="en", **options)[1]]


@pytest.fixture
def words(tmp_path):
    def of(body, subtype="plain", **headers):
        (tmp_path / "a.eml").write_bytes(bytes(message(body, subtype, **headers)))
        return " ".join(read(tmp_path / "a.eml")[0].split())

    return of


@pytest.mark.parametrize(
    "body",
    [
        "{}\n\nOn 1 Mar 2026, Shop wrote:\n> It has shipped.\n",
        "{}\n\nOn Sun, 1 Mar 2026 at 10:00, Shop <care@shop.example>\nwrote:\n\nIt has shipped.",
        "{}\n\nShop schrieb am 01.03.2026 um 10:00:\n> Es ist unterwegs.",
        "{}\n\nIl giorno 1 mar 2026, alle ore 10:00, Shop ha scritto:\n\n> È partito.",
        "> It has shipped.\n{}\n-- \nA Customer, Some Ltd",
        "{}\n\nVon: Shop\nGesendet: Montag\n\nEs ist unterwegs.",
        "{}\n\n________\n" + HEADER + "It has shipped.",
        "On 1 Mar 2026, Shop wrote:\n{}",
        HEADER + "{}",
        "-----Ursprüngliche Nachricht-----\nVon: Shop\nGesendet: Montag\n\n> Unterwegs.\n\n{}",
        "Da: Shop\nInviato: lunedì\nOggetto: Ordine\n> È partito.\n{}",
        "{}\n\nKind regards,\nIlka\nHead of Buying | Some Ltd\nT 020 7946 0000",
        "{}\nIlka",
        "{}\n\nRemo Falk\nLeiter Einkauf\nFalk Bau GmbH\nTel. 030 0000000",
        "{}\n\nIlka Varga\nResponsabile ufficio acquisti",
        "{}\n\nMit freundlichen Grüßen\ni. A. Remo Falk",
        "{}\n\nSent from my iPhone",
        "{}\n\nVon meinem iPhone gesendet",
        "{}\n\nInviato da Outlook per Android",
        "{}\n\nThis e-mail and its attachments are confidential and meant only for the\n"
        "person named above. Any disclosure is prohibited.",
        "{}\nDiese E-Mail enthält vertrauliche Informationen. Das unbefugte Kopieren ist verboten.",
        "{}\n\nIl presente messaggio contiene informazioni riservate. Ne è vietata la diffusione.",
        "WARNING: This email originated from outside the firm. Do not click on links.\n{}",
        "ACHTUNG: Diese E-Mail stammt von außerhalb. Öffnen Sie keine Anhänge.\n\n{}",
        "ATTENZIONE: questa email proviene dall'esterno. Non aprire gli allegati.\n\n{}",
        "{}\n\nPlease consider the environment before printing this e-mail.",
        "{}\n\nBitte denken Sie an die Umwelt, bevor Sie diese E-Mail ausdrucken.",
        "{}\n\nRispetta l'ambiente: non stampare questa mail.",
    ],
)
def test_only_the_senders_words_are_kept(words, body):
    assert words(body.format("It is late.")) == "It is late."


@pytest.mark.parametrize(
    "body",
    [
        "My journey:\nFrom: London\nTo: Leeds\nDate: 3 March\nThe train was late.",
        "Meine Fahrt:\nVon: Ulm\nAn: Bonn\nDer Zug kam zu spät.",
        "Il viaggio:\nDa: Roma\nA: Bari\nData: 3 marzo\nIl treno era in ritardo.",
        "It broke.\nOn 3 March 2026 your agent wrote:\nA refund is coming.\nNone came.",
        "We waited.\n> 3 hours on hold",
        "Achtung: Der Akku wird heiß.",
        "Hi,\nThanks!\nlate again",
        "It broke.\nSent from the wrong warehouse",
        "This email was confidential and you sent it to my neighbour.",
        "You sent confidential papers to the wrong recipient.",
        "Best Pizza",
        "Two things.\n________\nIt is late.",
    ],
)
def test_complaints_that_look_like_something_else_stay(words, body):
    assert words(body) == " ".join(body.split())


@pytest.mark.parametrize(
    "late",
    [
        "PS The box was wet.",
        "Die Rechnung ist falsch.",
        "Manca anche il cavo.",
        "And one more thing that annoyed us was that the box had been left out\nall night.",
    ],
)
@pytest.mark.parametrize("between", ["Regards\nIlka", "--", "Gruß\nIlka\n\n" + HEADER + "> Sent."])
def test_what_follows_a_signature_or_a_quote_stays(words, between, late):
    assert words(f"It is late.\n{between}\n\n{late}") == " ".join(f"It is late. {late}".split())


def test_html(words):
    quote = "<div>On 1 Mar 2026, Shop wrote:<br></div><blockquote>Shipped</blockquote>"
    page = f"<style>p{{}}</style><div class=gmail_quote>{quote}<p>It is <b>late</b>.</p></div>"
    assert words(page, "html") == "It is late."
    assert words("<div>" * 3000 + "Late<br>" * 3000, "html").split() == ["Late"] * 3000


@pytest.mark.parametrize(
    ("subject", "opening"),
    [
        ("Order", "---------- Forwarded message ---------\nFrom: {}\nDate: Monday\n\n"),
        ("Order", "Begin forwarded message:\n\n> From: {}\n> Date: Monday\n>\n> "),
        ("WG: Order", "Von: {}\nGesendet: Montag\nBetreff: Order\n\n"),
        ("I: Order", "-----Messaggio originale-----\nDa: {}\nInviato: lunedì\n\n"),
    ],
)
def test_a_forwarded_message_counts(tmp_path, subject, opening):
    def forward(writer, **headers):
        body = f"Look at this.\n\nRegards\nTom\n\n{opening.format(writer)}It is late."
        return message(body, Subject=subject, **headers)

    box = save(
        tmp_path / "a.mbox",
        forward("Remo <remo@example.org>", From="tom@shop.example"),
        forward("care@shop.example"),
    )
    assert read(box) == ["Look at this.\n\nIt is late.", "Look at this."]
    assert read(box, agents="@shop.example") == ["It is late.", "Look at this."]


def test_a_message_forwarded_as_an_attachment_counts(tmp_path):
    outer = message("Look at this.", From="tom@shop.example")
    outer.add_attachment(message("It is late."))
    outer.add_attachment("A log, which nobody wrote.", filename="log.txt")
    assert read(save(tmp_path / "a.mbox", outer), agents="tom@shop.example") == ["It is late."]


@pytest.mark.parametrize(
    "agent", ["care@shop.example", "shop.example", "@shop.example", "The Shop"]
)
def test_the_firms_replies_do_not_count(tmp_path, caplog, agent):
    reply = message("So sorry.", From="The Shop <Care@shop.example>", To="ilka@example.org")
    box = save(tmp_path / "a.mbox", message("It is late."), reply, message("Still late."))
    assert read(box, agents=agent) == ["It is late.", "own side", "Still late."]
    assert read(box, speakers="Ilka Varga") == ["It is late.", "own side", "Still late."]
    assert len(read(box)) == 3
    assert "--agent care@shop.example" in caplog.text


def test_from_at_the_start_of_a_line(tmp_path, words):
    box = save(tmp_path / "a.mbox", message("> Shipped.\nFrom day one it leaked."))
    assert read(box) == ["From day one it leaked."]
    box.write_bytes(box.read_bytes().replace(b">From", b"\nFrom"))
    assert read(box) == ["From day one it leaked."]
    assert words("Bad.\n>From day one it leaked.") == "Bad. From day one it leaked."


def raw_box(path, *messages):
    path.write_bytes(b"".join(b"From - Mon Mar  2 10:00:00 2026\n%s\n\n" % m for m in messages))
    return path


@pytest.mark.parametrize(
    "line",
    [
        b"Message-ID: <[1234]@example.org>",
        b"Message-ID: <>",
        b"From: .A <a@example.org>",
        b'To: "',
        b"Date: 99 Foo 99999999999999 25:61",
        b"Subject: =?x-unknown?B?!!?= \xe4",
        b"Content-Type: text/plain; charset*=",
        b"Content-Type: multipart/mixed; boundary=missing",
        b"Content-Transfer-Encoding: x-odd",
    ],
)
def test_odd_headers_do_no_harm(tmp_path, line):
    box = raw_box(tmp_path / "a.mbox", line + b"\nSubject: Order\n\nLate.", b"To: b\n\nCold.")
    assert read(box) == ["Late.", "Cold."]


@pytest.mark.parametrize(
    ("label", "encoding", "text"),
    [
        *(
            (label, encoding, "Der Käse war „alt“, però più caro")
            for label in ("utf-8", "iso-8859-1", "us-ascii", "unknown-8bit", "")
            for encoding in ("utf-8", "cp1252")
        ),
        ("windows-874", "cp874", "Late ช้า"),
        ("iso-8859-15", "iso-8859-15", "5 € zu viel"),
        ("utf-16", "utf-16", "Käse"),
    ],
)
def test_charsets_whatever_their_label(tmp_path, label, encoding, text):
    head = f'From: a@example.org\nContent-Type: text/plain; charset="{label}"\n\n'
    (tmp_path / "a.eml").write_bytes(head.encode() + text.encode(encoding))
    assert read(tmp_path / "a.eml") == [text]


def test_encoded_and_raw_subjects(tmp_path):
    subjects = ("Käse ist alt".encode(), b"=?iso-8859-1?Q?K=E4se?= ist\n alt", b"K\xe4se ist alt")
    box = raw_box(tmp_path / "a.mbox", *(b"Subject: %s\n" % one for one in subjects))
    assert read(box) == ["Käse ist alt"] * 3


def test_messages_without_feedback_say_why(tmp_path):
    box = raw_box(
        tmp_path / "a.mbox",
        b"X-Broken: yes\n\nNo e-mail.",
        b"To: b\nAuto-Submitted: auto-replied\n\nAway until May.",
        b"To: b\nX-Mozilla-Status: 0009\n\nSpam.",
        b"From: Ilka Varga <a@example.org>\nSubject: Scan\n\nIlka Varga\nBuyer | Some Ltd",
        b"To: b\nSubject: Re: Your order has shipped\n\n",
    )
    reasons = ["unreadable e-mail", "automatic reply", "deleted from the mailbox", "empty", "empty"]
    assert read(box) == reasons


def test_messages_that_share_an_id_are_both_kept(tmp_path):
    box = save(tmp_path / "a.mbox", *(message(t, **{"Message-ID": "<1@x>"}) for t in ("Aa", "Bb")))
    assert len({row.id for row in preview(box, lang="en")[1]}) == 2


def test_a_slogan_below_many_signatures_goes(tmp_path):
    bodies = ["It is late.", "The box was wet.", "The bill is wrong."]
    footer = "\n\nRegards\nIlka\n\nWe build what lasts, since 1990."
    for number, body in enumerate(bodies):
        (tmp_path / f"{number}.eml").write_bytes(bytes(message(body + footer)))
    assert read(tmp_path) == bodies
    assert read(tmp_path, clean=False) == [body + footer for body in bodies]


def test_mail_programs_folders(tmp_path):
    save(tmp_path / "Inbox", message("First."), message("Second."))
    (tmp_path / "Inbox.msf").write_text("// index")
    (apple := tmp_path / "Old.mbox").mkdir()
    save(apple / "mbox", message("Third."))
    (apple / "table_of_contents").write_bytes(b"\0\1\2")
    mailbox.Maildir(tmp_path / "maildir").add(message("Fourth."))
    raw = bytes(message("Fifth."))
    (tmp_path / "n.emlx").write_bytes(b"%d\n%s<plist/>" % (len(raw), raw))
    (tmp_path / "note.txt").write_text("From my seat\nI saw nothing.")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG")
    assert read(tmp_path) == [
        *("First.", "Second.", "Third.", "Fourth.", "Fifth."),
        *("From my seat\nI saw nothing.", "unknown format"),
    ]
    assert read(apple) == ["Third."]
    assert preview(tmp_path / "Inbox", lang="en")[1][0].date == "2026-03-02"


@pytest.mark.parametrize("name", ["a.eml", "a.mbox"])
def test_a_file_that_is_no_mail(tmp_path, name):
    (tmp_path / name).write_text("Just words.")
    with pytest.raises(InputError, match="is not a"):
        read(tmp_path / name)


def test_the_customers_own_first_message_counts(words):
    body = "No help.\n-----Original Message-----\n{}"
    assert words(body.format("My reader is not found.")) == "No help. My reader is not found."
    assert words(body.format("Try a restart.")) == "No help."


def test_a_speaker_in_another_file_leaves_mail_alone(tmp_path):
    save(tmp_path / "a.mbox", message("It is late."))
    (tmp_path / "b.txt").write_text("Remo: Cold\nTom: Sorry")
    assert read(tmp_path, speakers="Remo") == ["It is late.", "Cold"]


@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r"])
def test_a_mailbox_that_was_padded_or_saved_on_another_system(tmp_path, ending):
    raw = b"To: b\nContent-Transfer-Encoding: quoted-printable \n\nLa=  \nte.\nViele Gru=CC=88sse"
    box = raw_box(tmp_path / "a.mbox", raw, raw)
    box.write_bytes(box.read_bytes().replace(b"\n", ending))
    assert read(box) == ["Late.", "Late."]
