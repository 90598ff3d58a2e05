"""Ranks, undecided games, corrected results and rulings."""

import pytest
from playwright.sync_api import expect
from support import names, opened, shown

# Elm mirrors in game 2 and was given the win. Game 3 was never finished.
GAMES = """id,size,p1,p2,moves,result
1,5,Sample Oak,Sample Fir,a1 c2 e4 b5 d1 a3,1-0
2,5,Sample Ash,Sample Elm,a2 b1 b4 d2 c5 e3,0-1
3,5,SAMPLE OAK,Sample Elm,b2 e5 a4,
4,5,Sample Fir,Sample Ash,a1 d2,
5,5,Sample Elm,sample  oak,c3 a1 e2,1-0
6,5,Sample Yew,Sample Oak,d3 a1 e2,0-1
"""
NOTE = "<img src=x onerror=alert(1)> agreed on appeal"
RULINGS = f"""
[[ruling]]
game = ["id=4"]
result = "p1"

[[ruling]]
game = ["id=5"]
result = "draw"
note = "{NOTE}"
"""
BY_RANK = ["Sample Oak", "Sample Ash", "Sample Fir", "Sample Elm", "Sample Yew"]


@pytest.fixture
def tournament(audit, tmp_path):
    def open_page(*options, **context):
        settings = tmp_path / "settings.toml"
        settings.write_text(RULINGS)
        return audit(["--config", settings, *options], GAMES, **context)

    return open_page


def column(page, name):
    heads = page.eval_on_selector_all("#players thead button", "heads => heads.map(head => head.value)")
    return page.locator(f"#players tbody tr > :nth-child({heads.index(name) + 1})").all_text_contents()


def marked(page, mark):
    return page.eval_on_selector_all(f".game:has(.badge.{mark})", "games => games.map(game => game.dataset.id).sort()")


def test_the_standings_are_in_the_order_of_rank_and_mark_the_undecided(tournament):
    page = tournament()
    assert names(page) == BY_RANK
    assert column(page, "rank") == ["1", "2", "2", "4", "5"]
    assert [cell.strip("*?") for cell in column(page, "points")] == ["2.5", "1.0", "1.0", "0.5", "0.0"]
    assert [cell.strip("*?") for cell in column(page, "undecided")] == ["1", "0", "0", "1", "0"]
    rows = page.locator("#players tbody tr").all_text_contents()
    assert ["?" in row for row in rows] == [True, False, False, True, False]


def test_ranks_follow_the_points_that_are_set(tournament):
    page = tournament("--points", "2,2,0")
    assert column(page, "rank") == ["1", "2", "2", "2", "5"]


def test_the_best_rank_is_sorted_first_and_then_last(tournament):
    page = tournament()
    head = page.locator("#players thead th:has([value=rank])")
    page.locator("#players [value=player]").click()
    assert names(page) == sorted(BY_RANK)
    head.get_by_role("button").click()
    expect(head).to_have_attribute("aria-sort", "ascending")
    assert names(page) == BY_RANK
    head.get_by_role("button").click()
    expect(head).to_have_attribute("aria-sort", "descending")
    assert column(page, "rank") == ["5", "4", "2", "2", "1"]


@pytest.mark.parametrize(("mark", "games"), [("corrected", ["2", "5"]), ("ruling", ["4", "5"]), ("undecided", ["3"])])
def test_games_are_marked_and_listed_by_their_mark(tournament, mark, games):
    page = tournament()
    assert marked(page, mark) == games
    page.locator("#finding").select_option(mark)
    expect(page.locator("#count")).to_contain_text(mark)
    assert sorted(shown(page)) == games
    badge = page.locator(f".game:not([hidden]) .badge.{mark}").first
    expect(badge).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_a_ruling_stands_beside_the_verdict_as_text(tournament):
    page = tournament()
    game = opened(page, "5")
    expect(game.locator(".result")).to_have_text("½–½")
    expect(game).to_contain_text(NOTE)
    expect(page.locator("img")).to_have_count(0)


def test_a_players_link_finds_the_games_under_every_spelling(tournament):
    page = tournament()
    page.locator("#players").get_by_role("link", name="Sample Oak").click()
    expect(page.locator("#count")).to_contain_text("Sample Oak")
    assert sorted(shown(page)) == ["1", "3", "5", "6"]


def test_a_phone_shows_rank_and_points_without_scrolling(tournament):
    page = tournament(viewport={"width": 360, "height": 700})
    opened(page, "5")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    for name in ["rank", "points"]:
        box = page.locator(f"#players [value={name}]").bounding_box()
        assert box["x"] + box["width"] <= 360
