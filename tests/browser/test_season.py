"""Events, rounds and rulings, on screen, on a phone and on paper."""

import subprocess

import pytest
from playwright.sync_api import expect
from support import PHONE, chromium_only, follow, forfeit, names, opened, shown

SEASON = [
    forfeit(id="s1", event="Spring", round=1, p1="Sample Oak", p2="Sample Elm", result="p1"),
    forfeit(id="s2", event="Spring", round=2, p1="Sample Elm", p2="Sample Oak", moves="a1", result="draw"),
    forfeit(id="s3", event="Spring", round=3, p1="Sample Elm", p2="Sample Oak", moves="b1", result="p1"),
    forfeit(id="a1", event="Autumn", p1="Sample Fir", p2="Sample Oak", result="p1"),
]
RULINGS = """points = "3,1,0"
[[ruling]]
game = ["id=s3"]
result = "void"
note = "wrong board"
[[ruling]]
game = ["id=s2"]
result = "p2"
note = "on appeal"
"""


@pytest.fixture
def season(audit, tmp_path):
    (tmp_path / "settings.toml").write_text(RULINGS)
    return audit(["--config", tmp_path / "settings.toml"], "".join(SEASON))


def test_each_event_has_its_standings_and_its_rounds(season):
    assert season.locator(".event h2").all_text_contents() == ["Autumn", "Spring"]
    leader = season.locator(".event").last.locator("tbody tr").first
    cells = ["Sample Oak", "1", "6.0", "*4.0", "2", "1 Sample Elm", "1 Sample Elm"]
    assert leader.locator("th, td").all_text_contents() == cells
    leader.locator("td a").last.click()
    expect(season.locator(".game[open]")).to_have_attribute("data-id", "s2")
    expect(season.locator("#players")).to_contain_text("a win, a draw and a loss are 3, 1 and 0")
    expect(season.locator(".totals")).to_contain_text("not checked")


def test_a_void_ruling_is_listed_and_a_link_to_its_game_says_so(season):
    expect(season.locator("#rulings li")).to_contain_text(["(on appeal)", "Sample Elm vs Sample Oak"])
    follow(season, "#game=s3")
    expect(season.locator("#unopened")).to_contain_text("was voided")
    expect(season.locator("#unopened")).to_contain_text("wrong board")


def test_long_names_that_start_alike_stay_apart(audit):
    start = "Sample " + "x" * 60
    page = audit([], "".join(forfeit(id=n, p1=f"{start} {n} {start}", p2="Sample Elm") for n in range(2)))
    assert len(set(names(page))) == 3
    page.locator("#players a[data-player]").first.click()
    expect(page.locator(".game:not([hidden])")).to_have_count(1)


def test_on_a_phone_a_link_to_a_move_shows_the_board(audit):
    page = audit(["fixtures/tournament"], viewport=PHONE)
    follow(page, "#game=r1-b4&turn=9")
    expect(page.locator(".game[open] .board")).to_be_in_viewport(ratio=0.9)


def test_an_enlarged_board_follows_the_move(audit):
    page = audit([], forfeit(id="g", size=30, moves="a1 ad30 a30"), viewport=PHONE)
    game = opened(page, "g")
    game.get_by_role("button", name="Enlarge").click()
    for _ in range(2):
        game.get_by_role("button", name="Previous turn").click()
        move, frame = (game.locator(part).bounding_box() for part in [".men > :last-child", ".frame"])
        assert frame["x"] <= move["x"] <= frame["x"] + frame["width"] - move["width"]
        assert frame["y"] <= move["y"] <= frame["y"] + frame["height"] - move["height"]


def test_choosing_among_games_with_one_id_keeps_the_turn(audit):
    page = audit([], forfeit(id=1, p1="Sample Oak") + forfeit(id=1, p1="Sample Fir"))
    follow(page, "#game=1&turn=2")
    page.locator("#unopened a").last.click()
    expect(page.locator(".game[open] .men text")).to_have_count(2)


def test_a_variants_card_says_what_its_rules_are(audit):
    page = audit([], '[Variant "Howe"]\n1. e4 e5,Nf6 *\n')
    expect(opened(page, shown(page)[0]).locator(".rules")).to_contain_text("twice in a row")


@chromium_only
def test_printed_standings_have_their_headings_on_every_sheet(audit, browser, tmp_path):
    if browser.browser_type.name != "chromium":
        pytest.skip("Playwright prints only with Chromium")
    page = audit([], "".join(forfeit(p1=f"Sample {n}a", p2=f"Sample {n}b") for n in range(80)))
    page.pdf(path=tmp_path / "page.pdf")
    text = subprocess.run(
        ["pdftotext", "-layout", tmp_path / "page.pdf", "-"], capture_output=True, text=True, check=True
    )
    sheets = text.stdout.split("\f")
    assert "Sample" in sheets[1]
    assert "wins" in sheets[1]
