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
        ran = subprocess.run([BINARY, "report", "-q", *paths, "-o", file], cwd=ROOT, input=log, text=True, check=False)
        assert ran.returncode < 2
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


def names(page):
    return page.locator("#players tbody tr:not([hidden]) th").all_text_contents()


def opened(page, game_id):
    game = page.locator(f".game[data-id='{game_id}']")
    game.locator("summary").click()
    expect(game.locator(".caption")).not_to_be_empty()
    return game


def forfeit(**fields):
    return json.dumps({"size": 5, "moves": "a2 b1 b4 d2 c5 e3", **fields}) + "\n"


def test_games_can_be_filtered_and_sorted(audit):
    page = audit()
    assert shown(page)[0] == "r1-b4"
    page.get_by_role("combobox", name="Finding").select_option("echo")
    assert shown(page) == ["r1-b6", "r5-b2", "choice", "tengen"]
    page.get_by_label("Sort by").select_option("run")
    assert shown(page) == ["choice", "tengen", "r5-b2", "r1-b6"]
    page.get_by_label("Search").fill("ANTI-diagonal")
    assert shown(page) == ["r5-b2"]


def test_search_goes_by_words_and_offers_to_clear(audit):
    page = audit(["fixtures/tournament", "-"], forfeit(id="m", p1="Müller", p2="李昌镐"))
    for query, count in [("Elm", 5), ("round 2", 6), ("elm round 2", 1), ("muller", 1), ("昌镐", 1), ("ample", 0)]:
        page.get_by_label("Search").fill(query)
        assert len(shown(page)) == count, query
    expect(page.locator("#count")).to_have_text("No game matching “ample”.")
    page.get_by_role("button", name="Show all games").click()
    assert len(shown(page)) == 31


def test_players_sort_filter_and_lead_to_their_games(audit):
    page = audit(["fixtures/tournament"])
    assert names(page)[0] == "Sample Maple"
    page.get_by_role("button", name="forfeit rate").click()
    assert names(page)[:3] == ["Sample Elm", "Sample Oak", "Sample Willow"]
    page.get_by_role("button", name="points", exact=True).click()
    page.locator("button[value=points]").click()
    assert names(page)[0] == "Sample Alder"
    page.get_by_label("Find a player").fill("map")
    assert names(page) == ["Sample Maple"]
    page.get_by_role("link", name="Sample Maple").click()
    expect(page.locator("#count")).to_have_text("5 of 30 games of Sample Maple.")
    expect(page.locator("#count")).to_be_in_viewport()
    expect(opened(page, "r5-b1").locator(".men text")).to_have_count(49)


def test_a_reload_and_back_show_what_the_address_says(audit):
    page = audit(["fixtures/tournament"])
    page.get_by_label("Search").fill("oak")
    game = opened(page, "r1-b4")
    game.get_by_role("slider").fill("9")
    assert page.url.endswith("#search=oak&game=r1-b4&turn=9")
    page.reload()
    expect(game.locator(".men text")).to_have_count(9)
    page.get_by_role("combobox", name="Finding").select_option("echo")
    assert shown(page) == ["r5-b2"]
    for leave in [lambda: None, lambda: page.goto("about:blank")]:
        leave()
        page.go_back()
        expect(game.locator(".men text")).to_have_count(9)
        expect(game.get_by_role("slider")).to_have_value("9")
        expect(page.locator("#finding")).to_have_value("")
        assert len(shown(page)) == 5


def test_games_with_one_id_have_their_own_addresses(audit):
    page = audit([], forfeit(id=1, p1="A") + forfeit(id=1, p1="B"))
    page.goto(page.url + "#game=1~2&turn=nonsense")
    expect(page.locator(".game[open]")).to_have_attribute("data-p1", "B")


def test_a_game_can_be_stepped_through_by_keyboard(audit):
    page = audit()
    game = opened(page, "r1-b4")
    expect(game.locator(".caption")).to_contain_text("rotate-180); the rule trips")
    expect(game).to_contain_text("2 : 2 at the forfeit")
    expect(game.locator(".men text")).to_have_text(list("123456"))
    page.keyboard.press("ArrowLeft")
    expect(game.locator(".men text")).to_have_count(5)
    game.get_by_role("slider").press("End")
    expect(game.locator(".men > g:not(.pale) text")).to_have_text([*"123456", "36"])
    game.get_by_label("Go to a move").select_option("0")
    game.get_by_label("Next turn").click()
    expect(game.locator(".caption")).to_contain_text("Turn 1:")


def test_chess_opens_at_what_it_reports(audit):
    game = opened(audit(), "choice")
    expect(game.locator(".caption")).to_contain_text("the run ends")
    expect(game.locator(".men text")).to_have_count(30)
    game.get_by_role("button", name="run starts").click()
    expect(game.locator(".caption")).to_contain_text("the run starts")
    expect(game.locator(".men text")).to_have_count(32)
    game = opened(audit([], '[Event "x"]\n\n1. e4 c5 2. Nf3 d6 3. Ke3 *\n'), "#1")
    expect(game.locator(".caption")).to_have_text("2...d6; the last turn before the fault")


def test_the_page_fits_a_phone_and_a_large_board_can_be_enlarged(audit):
    backgrounds = set()
    for scheme in ["light", "dark"]:
        page = audit([], "(;SZ[19];B[pd];W[dp])", color_scheme=scheme, viewport={"width": 340, "height": 700})
        game = opened(page, "#1")
        game.get_by_role("button", name="Enlarge").click()
        assert game.locator(".board").bounding_box()["width"] > 800
        assert page.evaluate("document.documentElement.scrollWidth") <= 340
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2


def test_print_has_every_column_dark_ink_and_the_filter(audit):
    # A4 within its margins.
    page = audit(color_scheme="dark", viewport={"width": 680, "height": 1000})
    page.get_by_label("Search").fill("oak")
    page.emulate_media(media="print")
    last = page.locator("#players thead th").last.bounding_box()
    assert last["x"] + last["width"] <= 680
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(28, 36, 48)"
    expect(page.get_by_text("matching “oak”")).to_be_visible()


def test_names_stay_text(audit):
    name = '"></script><img src=x onerror=alert(1)>'
    page = audit([], forfeit(id=name, p1=name, event=name))
    page.locator("#players tbody a").click()
    expect(page.locator("#count")).to_have_text(f"1 of 1 games of {name}.")
    page.locator(".game summary").click()
    expect(page.locator(".player").first).to_contain_text(name)
    expect(page.locator("img")).to_have_count(0)


def test_any_of_thousands_of_games_opens(audit):
    page = audit([], "".join(forfeit(id=number, p1=number) for number in range(3000)))
    assert len(shown(page)) == 3000
    page.get_by_label("Search").fill("game 2999")
    expect(opened(page, "2999").locator(".men text")).to_have_count(6)
