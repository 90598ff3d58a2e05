"""Links to games, and where the focus and the scroll go."""

import pytest
from playwright.sync_api import expect
from support import follow, forfeit, go_back, go_forward, opened, shown


def link_to(page, player):
    page.locator(f".game[data-p1='{player}'] summary").click()
    expect(page.locator(".game[open]")).to_have_attribute("data-p1", player)
    return page.evaluate("location.hash")


@pytest.mark.parametrize("labels", [{"id": 1}, {}], ids=["one id", "no id"])
@pytest.mark.parametrize("first_round", [2, 3], ids=["among others", "alone"])
def test_a_link_keeps_its_game_when_earlier_rounds_are_added(audit, labels, first_round):
    rounds = {number: forfeit(round=number, p1=f"Sample {number}", **labels) for number in [1, 2, 3]}
    link = link_to(audit([], "".join(rounds[number] for number in range(first_round, 4))), "Sample 3")
    page = audit([], "".join(rounds.values()))
    follow(page, link)
    expect(page.locator(".game[open]")).to_have_attribute("data-p1", "Sample 3")


def test_each_record_of_a_game_that_is_logged_twice_opens(audit):
    page = audit(["--duplicates", "warn"], forfeit(id=1, p1="Ada", p2="Ben") * 2)
    for line in [2, 1]:
        page.locator(".game summary").nth(line - 1).click()
        expect(page.locator(".game[open]")).to_contain_text(f"line {line}")


def test_an_id_alone_opens_its_game_or_offers_those_that_share_it(audit):
    page = audit([], forfeit(id=1, p1="Ada") + forfeit(id=1, p1="Ben") + forfeit(id="r1-b4", p1="Cy"))
    follow(page, "#player=Ada&game=r1-b4&turn=nonsense")
    expect(page.locator(".game[open]")).to_have_attribute("data-p1", "Cy")
    expect(page.locator(".game[open] .board")).to_be_visible()
    follow(page, "#game=1")
    expect(page.locator("#unopened")).to_contain_text("2 games on this page have the id “1”")
    expect(page.locator(".game[open]")).to_have_count(0)
    page.locator("#unopened").get_by_role("link", name="Ben").click()
    expect(page.locator(".game[open]")).to_have_attribute("data-p1", "Ben")
    expect(page.locator("#unopened")).to_be_hidden()


def test_a_link_to_a_game_that_is_not_on_the_page_says_so(audit):
    stale = link_to(audit([], forfeit(id="r1-b4", p1="Ada")), "Ada")
    page = audit()
    for link, game in [("#game=<b>r9", "<b>r9"), (stale, "r1-b4")]:
        follow(page, link)
        page.reload()
        notice = page.get_by_text(f"The game “{game}” of this link is not on this page.")
        expect(notice).to_be_in_viewport()
        expect(page.locator(".game[open]")).to_have_count(0)


def expect_to_lead(element):
    expect(element).to_be_focused()
    expect(element).to_be_in_viewport()


def test_focus_and_scroll_follow_the_view(audit):
    page = audit(["fixtures/tournament"], viewport={"width": 900, "height": 400})
    player = page.locator("#players").get_by_role("link", name="Sample Oak")
    player.press("Enter")
    expect_to_lead(page.get_by_role("heading", name="Games"))
    page.keyboard.press("Tab")
    expect(page.get_by_label("Search")).to_be_focused()

    game = page.locator(f".game[data-id='{shown(page)[-1]}']")
    line = game.locator("summary")
    line.press("Enter")
    expect(game.locator(".board")).to_be_in_viewport()
    expect_to_lead(line)
    game.get_by_label("Previous turn").press("Enter")

    go_back(page)
    expect_to_lead(line)
    go_back(page)
    expect_to_lead(player)
    go_forward(page)
    go_forward(page)
    expect(game.locator(".board")).to_be_in_viewport()
    expect_to_lead(line)


def test_back_from_one_game_leads_to_the_one_before(audit):
    page = audit(viewport={"width": 900, "height": 400})
    first = opened(page, "r1-b4")
    opened(page, "r4-b1")
    go_back(page)
    expect(first.locator(".board")).to_be_in_viewport()
    expect_to_lead(first.locator("summary"))
