"""What the tests of the page share."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("MIRROR_AUDIT", ROOT / "target/debug/mirror-audit")
SAMPLES = ["fixtures/tournament", "fixtures/chess", "fixtures/go"]
PHONE = {"width": 340, "height": 700}

chromium_only = pytest.mark.skipif("FIREFOX" in os.environ, reason="Firefox's driver cannot do this")


def run(arguments, log=None):
    ran = subprocess.run([BINARY, *arguments], cwd=ROOT, input=log, text=True, capture_output=True, check=False)
    assert ran.returncode < 2, ran.stderr
    return ran


def follow(page, fragment):
    """Leads to another view of the page. Firefox's driver would wait for a load that never comes."""
    if not page.url.endswith(fragment):
        within_the_page(page, f"location.hash = {json.dumps(fragment)}")


def go_back(page):
    within_the_page(page, "history.back()")


def go_forward(page):
    within_the_page(page, "history.forward()")


def within_the_page(page, step):
    page.evaluate(f"new Promise(done => {{ addEventListener('popstate', () => setTimeout(done, 50)); {step} }})")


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
