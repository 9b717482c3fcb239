import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entailgraph.language.privacy.masking import MARK, is_address, masked

PERSONAL = [
    "anna.o'neil+rail@example.co.uk",
    "jürgen@beispiel.example",
    "anna%40example.com",
    "anna @ example.com",
    "anna (at) example (dot) com",
    "anna[at]beispiel.de",
    "anna at example dot com",
    "anna chiocciola esempio punto it",
    "@anna_b.84",
    "RSSMRA80A01H501U",
    "rssmra80a01h501u",
    "QQ 12 34 56 C",
    "ZZ4 9QT",
    "+44 20 7946 0958",
    "+49 (0)30 1234567",
    "+393471234567",
    "+39 06 12.34 5678",
    "(555) 010-4477",
    "555.010.4477",
    "555-0104",
    "030/123 45 67",
    "0171 / 2345678",
    "06.12.34.56.78",
    "06 12 34 56 78",
    "4111 1111 1111 1111",
    "4111-1111-1111-1111",
    "4111\u00a01111\u00a01111\u00a01111",
    "378282246310005",
    "DE89 3704 0044 0532 0130 00",
    "de89370400440532013000",
    "GB29 NWBK 6016 1331 9268 19",
    "IT60X0542811101000000123456",
    "12345678",
]
HARMLESS = [
    "2026-01-05",
    "05.01.2026",
    "1/5/2026 10:30",
    "12.01.2026-14.01.2026",
    "2026-01-05 18:45:00",
    "10.30-11.45",
    "08:15 - 09:40",
    "2019-2024",
    "€1,250,000.00",
    "1.234.567,89 €",
    "$12345.67",
    "1200-1500 euros",
    "12.50, 13.90, 15.00",
    "flight 1234",
    "BA12 from gate 14",
    "train 9512 12.01.2026",
    "20 @ 3.50",
    "@5pm",
    "stuck @ JFK.Help",
    "sold at example.com",
    "tax 2026",
    "passport control",
    "tax 12.01.2026",
    "my username is wrong",
    "gate B12 3RD floor",
    "my card 2 times",
]


@pytest.mark.parametrize("secret", PERSONAL)
def test_personal_data_is_masked_in_place(secret):
    before, after = "Use ", " and be quick."
    result = masked(before + secret + after)
    assert result.startswith(before) and result.endswith(after)
    assert len(result) == len(before + secret + after)
    assert not any(map(str.isalnum, result[len(before) : -len(after)]))


@pytest.mark.parametrize("text", HARMLESS)
def test_dates_times_and_prices_stay(text):
    assert masked(f"It was {text} again.") == f"It was {text} again."


@pytest.mark.parametrize(
    "words", ["account number is", "card ending in", "Kundennummer:", "Kontonr.", "conto n."]
)
def test_a_short_number_is_masked_when_it_is_called_an_account(words):
    assert masked(f"{words} 48213") == f"{words} {MARK * 5}"


@pytest.mark.parametrize(
    "words",
    [
        *("passport no.", "My tax ID is", "driving licence", "username:", "instagram.com/"),
        *("Reisepassnummer", "Steuer-ID:", "Personalausweis Nr.", "Benutzername ist"),
        *("passaporto n.", "carta d'identità", "codice fiscale è", "nome utente:"),
    ],
)
def test_a_code_is_masked_when_it_is_called_a_document_or_a_user(words):
    start = words + " " * (not words.endswith("/"))
    assert masked(f"{start}C01X00T47 was lost") == f"{start}{MARK * 9} was lost"


def test_a_phone_number_is_told_from_the_date_or_price_beside_it():
    assert masked("0171 234 567 € 20") == "•••• ••• ••• € 20"
    assert masked("05.01.2026 0171 2345678") == "05.01.2026 •••• •••••••"


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.sampled_from(PERSONAL + HARMLESS) | st.text(max_size=4)).map(" ".join))
def test_masking_only_ever_swaps_a_character_for_the_mark(text):
    assert all(new in (old, MARK) for old, new in zip(text, masked(text), strict=True))


def test_ids_that_reach_someone_are_told_from_ticket_numbers():
    assert all(map(is_address, ["a@example.com", "a@example.com~2", "+442079460958"]))
    assert not any(map(is_address, ["570306133677760513", "T-1234567", "2026-01-05", "a.csv:7"]))
