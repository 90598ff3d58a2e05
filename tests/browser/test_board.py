"""An opened game: its facts, its board and the key to it."""

import json
import re

from playwright.sync_api import expect
from support import forfeit, opened, run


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


def drawn(game, marks):
    """The turns of the marks that the board shows now."""
    turns = "all => all.filter(it => !it.closest('[style*=none]')).map(it => Number(it.dataset.turn))"
    return game.locator(f".board {marks} [data-turn]").evaluate_all(turns)


def test_a_flagged_forfeit_has_the_replies_that_show_gives(audit):
    moves = []
    for pair in range(16):
        x, y = pair % 8, pair // 8
        moves += [[x, y], [0, 4] if pair == 8 else [7 - x, 7 - y]]
    log = json.dumps({"id": "both", "size": 8, "moves": moves})
    replies = re.findall(r"(\d+)-(\d+) +(\(.*?\)) +(\(.*?\)) +(copied|- +skipped)", run(["show"], log).stdout)
    expected = [f"{lead}–{turn}{move}{reply}{twin.split()[-1]}" for lead, turn, move, reply, twin in replies]
    assert len(expected) == 16

    game = opened(audit([], log), "both")
    expect(game.locator(".replies tbody tr")).to_have_text(expected)
    assert drawn(game, ".pairs") == [2, 4, 6]
    game.get_by_role("button", name="stretch ends").click()
    assert drawn(game, ".pairs") == [turn for turn in range(2, 33, 2) if turn != 18]
    assert drawn(game, ".skips") == [18]
    game.get_by_role("slider").fill("18")
    expect(game.locator(".caption")).to_contain_text("a playable twin is skipped")


def test_a_run_shorter_than_an_echo_is_shown_with_its_ends(audit):
    game = opened(audit([], forfeit(id="short", size=7, moves="a1 c2 b1 f7 c1 e7 d3 a6 g2")), "short")
    expect(game.locator(".badge")).to_have_text(["undecided"])
    expect(game).to_contain_text("copied 2 pairs in a row under rotate-180, from turn 3 to turn 6")
    expect(game.locator(".caption")).to_contain_text("the record ends")
    game.get_by_role("button", name="run starts").click()
    expect(game.get_by_role("slider")).to_have_value("3")
    game.get_by_role("button", name="run ends").click()
    expect(game.locator(".men > g:not(.pale) text")).to_have_text(list("3456"))
    assert drawn(game, ".pairs") == [4, 6]


def test_a_board_has_a_key_to_the_marks_that_it_uses(audit):
    page = audit()
    key = opened(page, "r1-b4").get_by_role("list", name="Key to the board")
    for words in ["p1", "p2", "played on turn", "pale", "latest move", "its twin", "centre of the rotation"]:
        expect(key).to_contain_text(words)
    key = opened(page, "choice").get_by_role("list", name="Key to the board")
    expect(key.get_by_role("listitem")).to_have_text(["White", "Black", "the latest move", "the mirror's axis"])
