"""The HTML page in real headless Chromium. `.ci/run` installs what this needs and runs it.

MIRROR_AUDIT names the binary, and CHROMIUM the browser if it is not `chromium` on the path.
"""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("MIRROR_AUDIT", ROOT / "target/debug/mirror-audit")
SAMPLES = ["fixtures/tournament", "fixtures/chess", "fixtures/go"]


@pytest.fixture(scope="module")
def browser():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert chromium, "install Chromium, or name it in CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def audit(browser, tmp_path):
    """Opens the page of a batch. The test fails if the page logs an error or asks for anything."""
    trouble = []

    def open_page(paths=SAMPLES, log=None, **context):
        file = tmp_path / "audit.html"
        subprocess.run([BINARY, "report", "-q", *paths, "-o", file], cwd=ROOT, input=log, text=True, check=True)
        page = browser.new_page(**context)
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url == file.as_uri() or trouble.append(request.url))
        page.goto(file.as_uri())
        return page

    yield open_page
    assert trouble == []


def shown(page):
    return page.eval_on_selector_all(".game:not([hidden])", "games => games.map(game => game.dataset.id)")


def forfeit(**fields):
    return json.dumps({"size": 5, "moves": "a2 b1 b4 d2 c5 e3", **fields}) + "\n"


def test_games_can_be_filtered_and_sorted(audit):
    page = audit()
    assert len(shown(page)) == 10
    page.get_by_role("combobox", name="Finding").select_option("echo")
    assert shown(page) == ["r1-b6", "r5-b2", "choice", "tengen"]
    page.get_by_label("Sort by").select_option("run")
    assert shown(page) == ["choice", "tengen", "r5-b2", "r1-b6"]
    page.get_by_label("Search").fill("ANTI-diagonal")
    assert shown(page) == ["r5-b2"]
    expect(page.get_by_role("status")).to_have_text("Showing 1 of 10.")


def test_a_game_can_be_stepped_through_by_keyboard(audit):
    page = audit()
    game = page.locator(".game[data-id=r1-b4]")
    expect(game.locator(".caption")).to_contain_text("the rule trips (rotate-180)")
    expect(game.locator(".men text")).to_have_text(list("123456"))
    game.get_by_label("Previous turn").focus()
    page.keyboard.press("Enter")
    expect(game.locator(".men text")).to_have_count(5)
    page.keyboard.press("Tab")
    page.keyboard.press("End")
    expect(game.locator(".men text")).to_have_count(36)
    expect(game.locator(".men > g:not(.pale) text")).to_have_text([*"123456", "36"])
    page.keyboard.press("Home")
    expect(game.locator(".men text")).to_have_count(0)
    game.get_by_label("Next turn").click()
    expect(game.locator(".caption")).to_contain_text("Turn 1:")


def test_captured_men_leave_the_board(audit):
    game = audit().locator(".game[data-id=choice]")
    expect(game.locator(".men text")).to_have_count(30)
    game.get_by_role("slider").fill("0")
    expect(game.locator(".men text")).to_have_count(32)


def test_the_page_fits_a_phone_in_light_and_dark(audit):
    backgrounds = set()
    for scheme in ["light", "dark"]:
        page = audit(color_scheme=scheme, viewport={"width": 340, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") <= 340
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2


def test_names_stay_text(audit):
    name = '"></script><img src=x onerror=alert(1)>'
    page = audit([], forfeit(id=name, p1=name, event=name))
    assert shown(page) == [name]
    expect(page.locator(".players tbody th")).to_have_text(name)
    expect(page.locator("img")).to_have_count(0)


def test_a_large_batch_draws_500_games_as_they_are_reached(audit):
    page = audit([], "".join(forfeit(id=number) for number in range(2000)))
    assert len(shown(page)) == 500
    expect(page.locator("#more")).to_contain_text("1,500 more games")
    page.get_by_label("Search").fill("game 499")
    expect(page.locator(".game[data-id='499'] .men text")).to_have_count(6)


def test_a_batch_with_no_findings_has_a_page(audit):
    expect(audit([], forfeit(moves="a1")).locator("#findings")).to_contain_text("There are none.")
