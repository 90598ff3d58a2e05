"""A row matches if each typed word occurs in the text that it shows."""

from playwright.sync_api import expect
from support import forfeit, names, shown

EACH_GAME_FINDS_ITSELF = """() => [...document.querySelectorAll(".game")].filter((game) => {
  const input = document.getElementById("search");
  input.value = game.querySelector("summary").innerText;
  input.dispatchEvent(new Event("input"));
  return game.hidden;
}).length"""


def test_words_match_anywhere_in_a_row(audit):
    log = [
        forfeit(id="a", p1="dragon1987", p2="Sample Chen", event="Rapid Open 2012", date="2026-01-05T10:00:00Z"),
        forfeit(id="b", p1="Sample Shin", p2="Sample Chen", event="2012 Rapid", size=6, moves="a1 c2"),
        forfeit(id="c", p1="Sample Chenko", p2="Sample Oak", moves="a1", result="1/2"),
    ]
    page = audit([], "".join(log))
    for query, ids in [
        ("Rapid 2012", "ab"),
        ("Chen vs Shin", "b"),
        ("dragon19", "a"),
        ("2026-01-05", "a"),
        ("unfinished", "b"),
        ("1–0", "a"),
        ("½-½", "c"),
        ("6x6", "b"),
        ("Shin Oak", ""),
    ]:
        page.get_by_label("Search").fill(query)
        assert "".join(sorted(shown(page))) == ids, query


def test_every_game_is_found_by_the_words_of_its_own_row(audit):
    assert audit().evaluate(EACH_GAME_FINDS_ITSELF) == 0


def test_players_are_found_by_the_same_rule(audit):
    page = audit(["fixtures/tournament"])
    page.get_by_label("Find a player").fill("AK ample")
    assert names(page) == ["Sample Oak"]


def test_the_page_does_not_deny_a_player_whom_it_left_out(audit):
    page = audit([], "".join(forfeit(p1=f"Sample {n}a", p2=f"Sample {n}b", moves="a1") for n in range(505)))
    page.get_by_label("Find a player").fill("nobody")
    expect(page.locator("#players-count")).to_have_text(
        "No listed player matches “nobody”. The page left out 10 more players."
    )
