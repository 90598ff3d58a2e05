"""The page as a whole: its lists, its address, and how it fits a phone and paper."""

import re

import pytest
from playwright.sync_api import expect
from support import PHONE, chromium_only, follow, forfeit, names, opened, run, shown


def test_games_can_be_filtered_and_sorted(audit):
    page = audit()
    assert shown(page)[0] == "r1-b4"
    page.get_by_role("combobox", name="Finding").select_option("echo")
    assert shown(page) == ["r1-b6", "r5-b2", "choice", "tengen"]
    page.get_by_label("Sort by").select_option("run")
    assert shown(page) == ["choice", "tengen", "r5-b2", "r1-b6"]
    page.get_by_label("Search").fill("ROUND 5 r5-")
    assert shown(page) == ["r5-b2"]


def test_search_goes_by_words_and_offers_to_clear(audit):
    page = audit(["fixtures/tournament", "-"], forfeit(id="m", p1="Müller", p2="李昌镐"))
    for query, count in [("Elm", 5), ("r2-", 6), ("elm r2-", 1), ("muller", 1), ("昌镐", 1), ("zed", 0)]:
        page.get_by_label("Search").fill(query)
        assert len(shown(page)) == count, query
    expect(page.locator("#count")).to_have_text("No game matching “zed”.")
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
    page.locator("#players").get_by_role("link", name="Sample Maple").click()
    expect(page.locator("#count")).to_have_text("5 of 30 games of Sample Maple.")
    expect(page.locator("#count")).to_be_in_viewport()
    expect(opened(page, "r5-b1").locator(".men text")).to_have_count(49)


@chromium_only
def test_a_reload_and_back_show_what_the_address_says(audit):
    page = audit(["fixtures/tournament"])
    page.get_by_label("Search").fill("oak")
    game = opened(page, "r1-b4")
    game.get_by_role("slider").fill("9")
    assert re.search(r"#search=oak&game=r1-b4&key=\w+&turn=9$", page.url)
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


def test_the_page_fits_a_phone_and_a_large_board_can_be_enlarged(audit):
    page = audit([], "(;SZ[19];B[pd];W[dp])", viewport=PHONE)
    game = opened(page, "#1")
    game.get_by_role("button", name="Enlarge").click()
    assert game.locator(".board").bounding_box()["width"] > 800
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


@chromium_only
def test_the_page_follows_the_readers_colours(audit):
    pages = [audit(color_scheme=scheme) for scheme in ["light", "dark"]]
    assert len({page.evaluate("getComputedStyle(document.body).backgroundColor") for page in pages}) == 2


@chromium_only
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
    expect(page.locator("#count")).to_have_text(f"1 of 1 game of {name}.")
    page.locator(".game summary").click()
    expect(page.locator(".player").first).to_contain_text(name)
    expect(page.locator("img")).to_have_count(0)


def test_any_of_thousands_of_games_opens(audit):
    page = audit([], "".join(forfeit(id=number, p1=number) for number in range(3000)))
    assert len(shown(page)) == 3000
    page.get_by_label("Search").fill("2999")
    expect(opened(page, "2999").locator(".men text")).to_have_count(6)


def test_the_title_is_the_one_given_and_stays_text(audit):
    title = "</title><img src=x onerror=alert(1)> <!-- games --> Sample Cup"
    page = audit(["fixtures/tournament", "--title", title])
    expect(page).to_have_title(title)
    expect(page.locator("h1")).to_have_text(title)
    assert len(shown(page)) == 30


def test_a_full_page_says_how_many_of_a_players_games_it_left_out(audit):
    def game(number, p1, p2):
        return forfeit(id=number, p1=p1, p2=p2, round=number)

    log = [game(0, "Early", "Both")] + [game(number, "Ada", "Ben") for number in range(1, 5000)]
    log += [game(5000, "Late", "Both"), game(5001, "Late", "Both"), game(5002, "Late", "Late")]
    page = audit([], "".join(log))
    for player, words in [
        ("Late", "holds 0 of their 3 games, and left out 3."),
        ("Both", "holds 1 of their 3 games, and left out 2."),
        ("Early", "left out none of their games."),
    ]:
        page.locator("#players").get_by_role("link", name=player).click()
        expect(page.locator("#count")).to_contain_text(words)
    follow(page, "#game=5001")
    expect(page.locator("#unopened")).to_contain_text(f"among the {len(log) - len(shown(page)):,} games left out.")


def test_the_standings_carry_the_terminals_notes_on_them(audit):
    log = forfeit(p1="Ada", p2="Ben", moves="a1 a1", result="p1")
    note = audit([], log).locator("#players .note")
    expect(note).to_contain_text("1 invalid game")
    said = run(["stats", "--by", "player"], log).stderr
    assert note.text_content().removeprefix("Note: ") in " ".join(said.split())
    expect(audit([], forfeit(p1="Ada", p2="Ben", result="p1")).locator(".note")).to_have_count(0)


def test_two_files_of_one_name_can_be_told_apart(audit, tmp_path):
    logs = tmp_path / "private"
    for folder in ["north", "south"]:
        (logs / folder / "shared").mkdir(parents=True)
        own = forfeit(id=folder, p1=folder)
        (logs / folder / "shared/games.jsonl").write_text(own + forfeit(id="twice", p1="Ada", p2="Ben"))
    (logs / "north/only.jsonl").write_text(forfeit(id="alone", p1="Cy"))
    page = audit([logs, "--duplicates", "warn"])
    for game, file in [("north", "north/…/games.jsonl"), ("south", "south/…/games.jsonl"), ("alone", "only.jsonl")]:
        expect(opened(page, game).locator(".file")).to_have_text(file)
    expect(page.locator(".warnings li")).to_have_text(re.compile("^south/…/games.jsonl:2.* north/…/games.jsonl:2"))
    assert not re.search("private|shared/", page.content())


def test_a_phone_shows_all_of_a_table_or_says_that_it_scrolls(audit):
    page = audit(["fixtures/server"], viewport=PHONE)
    frame = page.locator("#screening .scroll")
    assert frame.evaluate("it => it.scrollWidth <= it.clientWidth")
    expect(page.locator("#screening .sideways")).to_be_hidden()
    expect(page.locator("#players .sideways")).to_be_visible()
    page.set_viewport_size({"width": 240, "height": 700})
    expect(page.locator("#screening .sideways")).to_be_visible()


@chromium_only
def test_folded_warnings_are_printed(audit):
    page = audit(["--duplicates", "warn"], "".join(forfeit(id=n, p1=f"Sample {n}", p2="Ben") * 2 for n in range(6)))
    last = page.locator(".warnings li").last
    expect(last).to_be_hidden()
    page.emulate_media(media="print")
    expect(last).to_be_visible()
    page.emulate_media(media="screen")
    page.locator(".warnings summary").click()
    expect(last).to_be_visible()


@pytest.mark.parametrize(
    "log",
    [
        forfeit(id="dated", date="2026-01-05") + forfeit(id="other", date="2026-05-01", p1="Ada"),
        '[Date "2026-01-05"]\n\n1. e4 e5 *\n\n[Date "2026-05-01"]\n\n1. d4 d5 *\n',
        "(;SZ[9]DT[2026-01-05];B[cc])\n(;SZ[9]DT[2026-05-01];B[dd])\n",
    ],
    ids=["field", "pgn", "sgf"],
)
def test_a_game_shows_its_date_and_is_found_by_it(audit, log):
    page = audit([], log)
    page.get_by_label("Search").fill("2026-01-05")
    found = shown(page)
    assert len(found) == 1
    game = opened(page, found[0])
    expect(game.locator("summary")).to_contain_text("2026-01-05")
    expect(game.locator("dt:text-is('Date') + dd")).to_have_text("2026-01-05")


def test_an_old_browser_is_told_so(audit):
    expect(audit().get_by_text("This browser is too old")).to_be_hidden()
    page = audit(script="delete window.DecompressionStream")
    expect(page.get_by_text("This browser is too old")).to_be_in_viewport()
    game = page.locator(".game").last
    game.locator("summary").click()
    expect(game.get_by_text("Firefox 113")).to_be_in_viewport()
