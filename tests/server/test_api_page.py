import shutil

import pytest
from browsing import running
from playwright.sync_api import expect, sync_playwright
from scripted import ScriptedEngine

from entailgraph.matching.matcher import Matcher
from entailgraph.questions.asker import Asker
from entailgraph.server.api import Jobs, create_api

SOLUTION = "<img src=x onerror=alert(1)> Refund it."


@pytest.fixture
def address():
    matcher = Matcher.learn([("charge", "I was charged twice", SOLUTION)], engine="none")
    jobs = Jobs(ScriptedEngine(), matcher, Asker.load("cinema", engine="none"))
    jobs.warm_up()
    with running(create_api(jobs, token="secret")) as address:
        yield address


def test_the_page_and_the_documentation_work_without_the_internet(address):
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        page, fetched = playwright.chromium.launch(executable_path=chromium).new_page(), []
        page.on("request", lambda request: fetched.append(request.url))
        page.goto(address)
        page.click("#check button")
        expect(page.locator("#check .result")).to_contain_text("token")
        page.fill("#token input", "secret")
        page.fill("#match textarea", "You billed me twice")
        page.fill("#ask input", "What's the address of Astra?")
        for job, shown in {"check": "unknown", "match": SOLUTION, "ask": "Via dei Tigli"}.items():
            page.click(f"#{job} button")
            expect(page.locator(f"#{job} .result")).to_contain_text(shown)
        page.fill("#check input", "  ")
        expect(page.locator("#check .result")).to_be_empty()
        page.click("#check button")
        expect(page.locator("#check .result")).to_contain_text("hypothesis: it is blank")
        page.get_by_text("API documentation").click()
        expect(page.locator(".opblock-summary-path")).to_have_count(4)
    assert all(url.startswith((address, "data:")) for url in fetched)
