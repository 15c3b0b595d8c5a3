"""The report's comparison of splits, in headless Chromium."""

from test_pages import browser, expect, fits_a_phone, page  # noqa: F401
from test_splits import made_up
from watching import MARKUP, command


def test_the_report_shows_gains_and_losses_by_mission_and_by_goal(page, capsys, tmp_path):  # noqa: F811
    run = made_up(tmp_path / "run", {f"{MARKUP}/A()": 10, f"{MARKUP}/B()": 30, "misty": 90})
    other = made_up(tmp_path / "other", {f"{MARKUP}/A()": 10, f"{MARKUP}/B()": 35, "misty": 80}, game="blue")
    assert command(capsys, "report", run, "--against", other)[0] == 0
    page.goto((run / "report.html").as_uri())
    expect(page.locator("#against li")).to_contain_text("The game differs")
    expect(page.locator("#against .mission th")).to_have_text([MARKUP, "misty"])
    expect(page.locator("#against .mission .good")).to_have_text(["-0:05", "-0:05"])
    expect(page.locator("#against .mission .bad")).to_have_text(["+0:10", "+0:15"])
    expect(page.locator("#against .goal:visible")).to_have_count(0)
    page.get_by_label("Compare each goal").check()
    expect(page.locator("#against .goal:visible")).to_have_count(3)
    assert fits_a_phone(page)

    assert command(capsys, "report", run)[0] == 0
    page.reload()
    expect(page.locator("#missions summary")).to_have_count(2)
    expect(page.locator("#against")).to_be_hidden()
