import pytest

from entailgraph import InputError, preview

FILES = {
    "a.csv": "author,text\nIlka,Slow\n",
    "a.json": '["Slow"]',
    "a.txt": "Slow\nCold\n",
    "a.eml": "From: ilka@example.org\n\nSlow",
    "a.srt": "1\n00:00:01,000 --> 00:00:02,000\nSlow\n",
}


@pytest.fixture
def folder(tmp_path):
    for name, content in FILES.items():
        (tmp_path / name).write_text(content)
    return tmp_path


@pytest.mark.parametrize(
    ("name", "option"),
    [
        *((name, ["--agent", "Tom"]) for name in FILES),
        ("a.txt", ["--speaker", "Tom"]),
        ("a.eml", ["--agent", "example.org", "--agent", "Tom"]),
        ("a.eml", ["--text", "body"]),
        ("a.eml", ["--rating", "stars"]),
        ("a.srt", ["--id", "id"]),
        ("a.srt", ["--no-clean"]),
        ("a.csv", ["--sheet", "One"]),
        ("a.csv", ["--month-first"]),
        ("a.csv", ["--speech-model", "some/model"]),
        ("a.csv", ["--customer-only"]),
        ("a.json", ["--no-header"]),
    ],
)
def test_an_option_without_effect_is_an_error(cli, folder, name, option):
    outcome = cli("build", folder / name, "--dry-run", *option)
    assert outcome.code == 1
    assert option[0] in outcome.err
    assert "no effect" in outcome.err


def test_one_file_is_enough_for_an_option(folder):
    assert len(preview(folder, lang="en", text="text", agents="ilka@example.org")[1]) == 5
    with pytest.raises(InputError, match="--sheet"):
        preview(folder, lang="en", sheet="One")
