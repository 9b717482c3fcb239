from xml.etree.ElementTree import fromstring

import pytest
from browsing import node, project_of, report_of, row

import entailgraph
from entailgraph import InputError

MARKUP = "<img src=x> & more"


@pytest.fixture
def project(tmp_path):
    days = [1, 2, 5, 6]
    rows = [
        row(
            n,
            f"Mail ann@example.org {n}",
            date=f"2026-03-0{days[n // 20]}",
            columns={"via": "ab"[n % 2]},
        )
        for n in range(80)
    ]
    nodes = [node("n1", MARKUP, range(0, 40, 2)), node("n2", "Mail ann@example.org", range(5))]
    with project_of(report_of(rows, nodes), tmp_path / "p.db") as project:
        yield project


def texts(plot):
    return list(fromstring(plot._repr_svg_()).itertext())


def test_a_project_and_a_theme_display_themselves(project):
    for html in (project._repr_html_(), project.node("n1")._repr_html_()):
        assert "&lt;img src=x&gt; &amp; more" in html and "20" in html and "unchecked" in html
    assert entailgraph.Project()._repr_html_() is None


def test_plots_show_the_figures_and_are_masked(project, tmp_path):
    bars = entailgraph.plot(project)
    assert {MARKUP, "25.0% (20)"} <= set(texts(bars)) and "ann@" not in bars.svg
    groups = entailgraph.plot(project, "groups", by="VIA", themes="n1", mask=False)
    assert {"50.0% (20 of 40)", "0.0% (0 of 40)"} <= set(texts(groups))
    trends = entailgraph.plot(project, "trends", top=1, mask=False)
    assert trends.svg.count("<polyline") == 2 and trends.svg.count("<circle") == 4
    bars.save(tmp_path / "bars.svg")
    assert (tmp_path / "bars.svg").read_text(encoding="utf-8") == bars.svg
    with pytest.raises(InputError, match="saved as SVG"):
        bars.save(tmp_path / "bars.png")


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"chart": "pie"}, "no chart 'pie'"),
        ({"by": "via"}, "goes with"),
        ({"chart": "groups", "by": "region"}, "no column 'region'"),
        ({"chart": "groups", "by": "rating"}, "two groups or more"),
        ({"top": 0}, "1 or more"),
        ({"themes": []}, "no themes"),
    ],
)
def test_a_plot_that_cannot_be_made_says_why(project, options, problem):
    with pytest.raises(InputError, match=problem):
        entailgraph.plot(project, mask=False, **options)


def test_the_brief_is_masked_html(project, cli, tmp_path):
    assert cli("export", project.path, "-o", tmp_path / "b.html", "--brief").code == 0
    brief = (tmp_path / "b.html").read_text(encoding="utf-8")
    assert "Shares are of 80 interactions" in brief and "ann@" not in brief
    refused = cli("export", project.path, "-o", tmp_path / "b.csv", "--brief")
    assert refused.code and ".html" in refused.err
