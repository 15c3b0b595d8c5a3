"""Challenges and hunts on the page and in the report, in headless Chromium."""

from test_long_hunts import MadeUpHunt
from test_pages import browser, checked_page, expect  # noqa: F401 (a fixture)
from watching import MARKUP, Stand, watched

from ledgehop.runner import open_run, run_mission
from ledgehop.tools import Challenge
from ledgehop.watch.report import write_report


class Marked(Challenge):
    name = MARKUP

    def record(self):
        return {MARKUP: [{"area": MARKUP, "level": 3}, {"area": "Route 2", "level": None}], "Deaths": []}


def shows_the_score(page):
    expect(page.locator("#challenges .pill")).to_have_text([MARKUP, "solo"])
    expect(page.locator("#score h2")).to_have_text([MARKUP, "Deaths", "Hunts"])
    expect(page.locator("#score td").first).to_have_text(MARKUP)
    expect(page.locator("#score")).to_contain_text("20 encounters, 179 a game hour; odds 1 in 8,192")


def test_both_pages_show_the_score_as_text(practice, tmp_path, browser):  # noqa: F811
    with open_run(practice, tmp_path, challenges=[Marked(), "solo"], saves=lambda _: False) as ctx:
        ctx.game.clock.emulator.run = lambda *_: None
        ctx.game.idle = ctx.game.clock.tick
        run_mission([MadeUpHunt(20)], ctx, "hunt")
        with watched(ctx, {"rest": [Stand()]}, page_port=0, wait=True) as run, checked_page(browser) as page:
            page.goto(run.viewer.url)
            shows_the_score(page)
    with checked_page(browser) as page:
        page.goto(write_report(tmp_path).as_uri())
        shows_the_score(page)
        expect(page.locator("#finds img")).to_have_count(1)
