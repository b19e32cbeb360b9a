"""Three tables that studies produce go from upload to a true report, by the page's own buttons."""

import pytest
from playwright.sync_api import expect

COUNTS = "soil,sprouted,count\nclay,yes,30\nclay,no,70\nloam,yes,65\nloam,no,35\n"
TWICE = "plot,before,after\n" + "".join(
    f"{i},{50 + i * i % 37}.5,{48 + i * i % 37 - i % 3}.5\n" for i in range(1, 19)
)
# The new treatment does better in each ward, but was mostly given in the one that does worse.
WARDS = "ward,treatment,score\n" + "".join(
    f"{ward},{treatment},{level + i % 5 + i / 100}\n"
    for ward, treatment, level, n in [
        *[("east", "new", 23, 10), ("east", "old", 20, 40)],
        *[("west", "new", 13, 40), ("west", "old", 10, 10)],
    ]
    for i in range(n)
)


def allow_for_the_ward(me):
    me.choose("Across", "treatment")
    expect(me.stage).to_contain_text("where “treatment” is")
    me.choose("Allow for", "ward")


@pytest.mark.parametrize(
    ("table", "answer", "words"),
    [
        (COUNTS, lambda me: me.press("Weigh by it"), "is 30% where “soil” is “clay”, and 65%"),
        (TWICE, lambda me: me.press("Compare row by row"), "“after” is lower than “before”"),
        (WARDS, allow_for_the_ward, "the direction changes"),
    ],
    ids=["counts", "before and after", "confounded"],
)
def test_from_upload_to_a_true_report(visitor, tmp_path, table, answer, words):
    me = visitor()
    me.page.goto(f"{me.url}/analyze?view=read")
    me.page.wait_for_selector("[data-test-script-state=notRunning] :text('The start of 344')")
    me.upload("study.csv", table.encode())
    expect(me.page.get_by_text("study.csv: ")).to_be_visible()
    me.page.get_by_role("button", name="Compare groups").click()
    answer(me)
    expect(me.stage).to_contain_text(words)
    me.page.get_by_role("radio", name="4 Take away").click()
    with me.page.expect_download() as download:
        me.press("Report")
    download.value.save_as(report := tmp_path / "report.html")
    me.page.goto(report.as_uri())
    me.hosts.discard("")
    expect(me.stage).to_contain_text(words)
