import shutil

import pytest
from browsing import served
from playwright.sync_api import Error, expect, sync_playwright

import entailgraph
from entailgraph.report.webpage import write_html
from entailgraph.server.base import LOOPBACK


@pytest.fixture(scope="module")
def browser_name():
    return "chromium"


@pytest.fixture(scope="module")
def browser(browser_name):
    programs = (browser_name, f"{browser_name}-browser", f"{browser_name}-esr")
    if not (path := next(filter(None, map(shutil.which, programs)), None)):
        pytest.skip(f"{browser_name} is not on PATH.")
    # A request may have to load the models first.
    expect.set_options(timeout=90_000)
    with sync_playwright() as playwright:
        if browser_name == "firefox":
            yield _firefox(playwright, path)
        else:
            yield playwright.chromium.launch(executable_path=path)


def _firefox(playwright, path):
    """This channel speaks WebDriver BiDi, so it needs no patched build."""
    browser = playwright.firefox.launch(channel="moz-firefox", executable_path=path)
    try:
        browser.new_context().close()
    except Error as error:
        if "unknown command" not in error.message:
            raise
        pytest.skip("This Playwright is too new for this Firefox. 1.61 drives ESR 153.")
    return browser


@pytest.fixture
def page(browser):
    """Fails the test if the page throws, breaks its policy, or asks anything of another host."""
    page, faults = browser.new_page(viewport={"width": 1440, "height": 900}), []
    own = ("file:", "data:", "blob:", f"http://{LOOPBACK}:")
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def editable(demo_file, tmp_path):
    """A copy of the demo, and its address."""
    path = shutil.copy(demo_file, tmp_path / "demo.db")
    with entailgraph.Project.open(path) as project, served(project) as address:
        yield project, address


@pytest.fixture
def offline(tmp_path):
    """Writes a report's page, and gives its address."""

    def write(report):
        write_html(report, tmp_path / "report.html")
        return (tmp_path / "report.html").as_uri()

    return write
