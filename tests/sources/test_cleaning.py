import pytest

from entailgraph import preview

COMPLAINTS = ["The lift is stuck.", "The lamp flickers a lot.", "The door jams.", "The tap leaks."]


def texts(cells, **options):
    return [row.text for row in preview(cells, lang="en", **options)[1]]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("<p>It won&rsquo;t&nbsp;<b>start</b>.<br/>Again.</p>", "It won’t start.\nAgain."),
        ("<ul><li>Zu sp&auml;t</li><li>Kalt</li></ul>", "Zu spät\nKalt"),
        ("&lt;div&gt;Perch&eacute; no?&lt;/div&gt;", "Perché no?"),
        ("<div>a<b and <no reply> < 2</div>", "a<b and <no reply> < 2"),
        ("<b>Slow</b>\nCold", "Slow\nCold"),
        ("Fish &amp; chips were cold", "Fish & chips were cold"),
        ("It is late.\n\nOn 1 Mar 2026, Shop wrote:\n> Shipped.", "It is late."),
        ("It is late.\n\n> It has shipped.", "It is late."),
        (
            "On Monday it broke. On 1 Mar 2026 at 10:00, Shop wrote: > Shipped.",
            "On Monday it broke.",
        ),
        ("Kaputt. -----Ursprüngliche Nachricht----- Von: Shop", "Kaputt."),
        ("Rotto. Da: Shop Inviato: lunedì 10:00 A: Remo", "Rotto."),
        ("Late.\n##- Please type your reply above this line -##\nTicket solved.", "Late."),
        ("È rotto.\n\nCordiali saluti\nRemo Falco\nFalco S.r.l.", "È rotto."),
    ],
)
def test_a_cell_is_cleaned(cell, expected):
    assert texts([cell]) == [expected]
    assert texts([cell], clean=False) == [cell]


@pytest.mark.parametrize(
    "cell",
    [
        "Lasts < 2 hours, charges > 5 hours.",
        "<b> does not work in the editor",
        "Typing <script>go()</script> breaks the form",
        "See example.org/?a=1&copy=2",
        "Problems:\n> too slow.\n> rude.",
        "Good stay\nThanks\nGreat Breakfast",
        "  Slow \r\n\r\n\r\nCold",
    ],
)
def test_other_cells_stay_as_written(cell):
    assert texts([cell]) == [cell]


@pytest.mark.parametrize(
    ("form", "field"),
    [
        ("What happened?\n{}\nHow urgent is it?\nToday\nIncomplete tickets are closed.", "Today"),
        ("Was ist passiert?\n{}\nWie dringend ist es?\nHeute", "Heute"),
        ("Nome: Remo Falco\nTelefono: 333 0000000\nMessaggio: {}", "Remo Falco"),
        ("### Describe the problem\n\n{}", None),
        ("{}\n\nSeguici su www.example.org", None),
        ("{}\nOur offices are closed on public holidays, and replies may take two days.", None),
    ],
)
def test_the_lines_of_a_form_or_footer_go(caplog, form, field):
    rows = preview([form.format(one) for one in COMPLAINTS], lang="en")[1]
    assert [row.text for row in rows] == COMPLAINTS
    assert field is None or field in rows[0].columns.values()
    assert "--no-clean" in caplog.text


def test_a_form_goes_where_few_rows_use_it():
    others = [f"Room {number} is cold" for number in range(40)]
    forms = [
        f"What happened?\n{one}\nWhat did you expect?\nMore {at}"
        for at, one in enumerate(COMPLAINTS)
    ]
    assert texts([*forms, *others])[0] == "The lift is stuck.\nMore 0"


@pytest.mark.parametrize(
    "shared",
    [
        "{}\nThe staff were rude.",
        "Where is my order?\n{}",
        "Pros:\nNice view\nCons:\n{}",
        "Phone: keeps crashing\n{}",
        "{}\nI have been waiting for three weeks now and nobody has called.",
        "Why close the branch?\nThe next one is twenty miles away and there is no bus.\nJo {n}",
    ],
)
def test_what_customers_repeat_stays(shared):
    cells = [shared.format(one, n=at) for at, one in enumerate(COMPLAINTS)]
    assert texts(cells) == cells
