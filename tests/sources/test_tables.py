import csv
import datetime
import io
import json
import os
import subprocess
import sys
import tracemalloc
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entailgraph import InputError, preview
from entailgraph.sources import files, table_files

ROWS = [
    ("7", "2026-03-14", 'Zu teuer, und der Käse war "alt"; schade'),
    ("8", "2026-03-02", "Slow"),
]


def read(path, content=None, **options):
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return preview(path, lang="en", **options)[1]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    title=st.sampled_from(
        [[], [["Feedback, March"], []], [["Export", "", ""]], [["Made:", "today"]]]
    ),
    header=st.sampled_from([("id", "date", "text"), ("ID", " Date", "Comment ")]),
    spelling=st.sampled_from(["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%y", "%d %b %Y", "%d/%m/%Y %H:%M"]),
)
def test_a_table_reads_the_same_however_it_was_saved(
    tmp_path_factory, separator, encoding, ending, title, header, spelling
):
    rows = [
        (key, datetime.date.fromisoformat(day).strftime(spelling), text) for key, day, text in ROWS
    ]
    content = io.StringIO()
    writer = csv.writer(content, delimiter=separator, lineterminator=ending)
    writer.writerows([*title, header, rows[0], ["", "", ""], rows[1], []])
    found = read(tmp_path_factory.getbasetemp() / "saved.csv", content.getvalue().encode(encoding))
    assert [(row.id, row.date, row.text) for row in found] == ROWS


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("one.csv", "comment\nSlow, and rude\nCold\n"),
        ("titled.csv", "Our survey, 2026\n\ncomment\nSlow, and rude\nCold\n"),
        ("list.txt", "Slow, and rude\n\nCold\n"),
        ("unicode.txt", "shop\tcomment\na\tSlow, and rude\nb\tCold\n".encode("utf-16")),
        ("a.jsonl", '{"text": "Slow, and rude"}\n\n{"Text": "Cold"}\n'),
        (
            "a.json",
            json.dumps({"items": [{"post": {"body": t}} for t in ("Slow, and rude", "Cold")]}),
        ),
        (
            "play.csv",
            "Star Rating,Review Text,Developer Reply Text\n"
            '1,"Slow, and rude",We are sorry to hear that\n2,Cold,Please write to us\n'.encode(
                "utf-16"
            ),
        ),
        (
            "qualtrics.csv",
            "ResponseId,Q1\nResponse ID,What went wrong?\n"
            '"{""ImportId"":""a""}","{""ImportId"":""b""}"\n'
            'R_1,"Slow, and rude"\nR_2,Cold\n',
        ),
        (
            "monkey.csv",
            'Respondent ID,What went wrong?\n,Open-Ended Response\n1,"Slow, and rude"\n2,Cold\n',
        ),
        (
            "a.xml",
            '<dataset xmlns="urn:x"><interactions><interaction><text>Slow, <b>and</b> rude</text>'
            "</interaction><interaction><text>Cold</text></interaction></interactions></dataset>",
        ),
    ],
)
def test_exports_as_they_come(tmp_path, name, content):
    assert [row.text for row in read(tmp_path / name, content)] == ["Slow, and rude", "Cold"]


def test_a_workbook_with_a_title_and_several_text_columns(tmp_path):
    book = openpyxl.Workbook()
    header = ["id", "Datum", "Sterne", "Likes", "Dislikes", "Shop"]
    for row in (
        ["Survey"],
        [],
        header,
        [7, datetime.date(2026, 3, 2), 4, "Nice view", "Hard bed", "Ulm"],
    ):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    (row,) = read(tmp_path / "a.xlsx", text=["likes", "dislikes"])
    assert (row.id, row.date, row.rating) == ("7", "2026-03-02", 4)
    assert (row.text, row.columns["Shop"]) == ("Nice view\n\nHard bed", "Ulm")


def test_day_and_month_are_asked_for(tmp_path):
    content = "date,text\n03/04/2026,Slow\n"
    assert read(tmp_path / "a.csv", content, day_first=True)[0].date == "2026-04-03"
    assert read(tmp_path / "a.csv", content, day_first=False)[0].date == "2026-03-04"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,text\n1,Slow\n2,Slow, and rude\n", "a.csv, row 3 has 3 cells"),
        ("a.csv", "The bed was hard.\nThe room was cold.\n", "--no-header"),
        ("a.csv", "date,text\n03/04/2026,Slow\n", "--day-first"),
        ("a.csv", b"\x00\x01\x02\xff" * 50, "not text"),
        ("a.csv", "text\n" + "long " * 200_001, "limit of 1,000,000"),
        ("a.jsonl", '{"text": "Slow"}\n{"text": \n', "a.jsonl, line 2"),
        ("a.json", "[" * 100_000, "nests deeper"),
        ("a.xlsx", "not a workbook", "not a readable workbook"),
        ("a.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "not readable XML"),
        ("a.pdf", "%PDF", "no format"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_unreadable_files_name_the_cause(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path / name, content)


def test_oversized_files_are_refused_unread(tmp_path, monkeypatch):
    with (tmp_path / "a.csv").open("wb") as file:
        file.truncate(files.MOST_FILE_BYTES + 1)
    with pytest.raises(InputError, match="larger than the limit"):
        read(tmp_path / "a.csv")
    monkeypatch.setattr(files, "MOST_EXPANDED_BYTES", 10**6)
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 2 * 10**6)
    with pytest.raises(InputError, match="unpacks"):
        read(tmp_path / "a.xlsx")


def test_a_dry_run_writes_nothing(cli, tmp_path):
    (tmp_path / "a.csv").write_text("id,comment,shop\n1,The bed was hard,Ulm\n2,,Ulm\n")
    shown = cli("build", tmp_path / "a.csv", "-o", tmp_path / "p.db", "--dry-run").out
    assert all(part in shown for part in ("text: comment", "1 empty", "[1] The bed was hard"))
    assert not (tmp_path / "p.db").exists()


def test_padding_and_ids_saved_as_floats_change_nothing(tmp_path):
    rows = read(tmp_path / "a.csv", "id,text\n7.0,Cold soup\0\0\n7.05,Slow\nv7.0,Loud\n")
    assert [(row.id, row.text) for row in rows] == [
        ("7", "Cold soup"),
        ("7.05", "Slow"),
        ("v7.0", "Loud"),
    ]


def test_output_is_utf_8_whatever_the_locale(tmp_path):
    (file := tmp_path / "a.csv").write_text("text\nDer Käse war alt\n", encoding="utf-8")
    command = [sys.executable, "-m", "entailgraph", "build", file, "--dry-run"]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert "Käse" in printed.decode()


@pytest.mark.parametrize("day_first", [None, True, False])
def test_dates_in_the_other_order_leave_their_rows_undated(tmp_path, caplog, day_first):
    days = ["13/04/2026", "14/04/2026", "04/15/2026"]
    content = "date,text\n" + "".join(f"{day},Slow\n" for day in days)
    dates = [row.date for row in read(tmp_path / "a.csv", content, day_first=day_first)]
    assert dates == (
        ["", "", "2026-04-15"] if day_first is False else ["2026-04-13", "2026-04-14", ""]
    )
    assert "undated" in caplog.text
    assert "other order" in caplog.text


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("Zeitstempel", "Dienstag, 3. März 2026 um 11:10:05 Mitteleuropäische Normalzeit"),
        ("Timestamp", "Tuesday, March 3, 2026 at 11:10:05 AM Central European Standard Time"),
        ("Completion time", "Tue Mar 03 2026 11:10:05 GMT+0100 (Central European Standard Time)"),
        ("Informazioni cronologiche", "martedì 3 marzo 2026 alle ore 11:10:05 Ora standard"),
        ("Data", "mar 3 mar 2026, 11.10"),
        ("Erstellt am", "Di., 03.03.2026 11:10 Uhr"),
        ("Date", "Mar 3, 2026"),
        ("Datum", "3. Ma\u0308rz 2026"),
        ("created_at", "Tue Mar 03 11:10:05 +0000 2026"),
    ],
)
def test_long_dates_are_dates_and_not_text(tmp_path, column, value):
    (row,) = read(tmp_path / "a.csv", f'{column},What should change?\n"{value}",The soup is cold\n')
    assert (row.date, row.text) == ("2026-03-03", "The soup is cold")


@pytest.mark.parametrize(
    "header",
    ["Respondent ID,Review Stars", "Antwort-ID,Gesamtbewertung", "ID risposta,Voto complessivo"],
)
def test_longer_names_for_ids_and_ratings(tmp_path, header):
    content = f"{header},Rating count,text\nr1,4,12,Slow\nr2,★★☆☆☆,12,Cold\n"
    rows = read(tmp_path / "a.csv", content)
    assert [(row.id, row.rating) for row in rows] == [("r1", 4), ("r2", 2)]


def test_a_respondent_with_several_rows_is_no_id(tmp_path):
    rows = read(tmp_path / "a.csv", "Respondent ID,text\nr1,Slow\nr1,Cold\n")
    assert len({row.id for row in rows}) == 2
    assert [row.columns["Respondent ID"] for row in rows] == ["r1", "r1"]


@pytest.mark.parametrize("place", ["Z1048576", "XFD1048576"])
def test_a_stray_cell_does_not_fill_the_memory(tmp_path, place):
    book = openpyxl.Workbook()
    book.active.append(["id", "date", "text"])
    book.active.append([7, datetime.date(2026, 3, 2), "Slow"])
    book.active[place] = "stray"
    book.save(tmp_path / "a.xlsx")
    tracemalloc.start()
    table = table_files.read_table(tmp_path / "a.xlsx")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000_000
    assert [list(row.cells.values()) for row in table.rows] == [
        ["7", "2026-03-02", "Slow", ""],
        ["", "", "", "stray"],
    ]
