"""`handle`, with no server: links, changes, actions and uploads."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chalkplot.core import InputError
from chalkplot.core.analysis.shaping import Derive
from chalkplot.core.data import read_table
from chalkplot.pages.catalog import LESSONS
from chalkplot.pages.margins_and_trees.svm import SOFT, SOFT_DATA
from chalkplot.ui import cache
from chalkplot.ui.hosts.server.scenes import cached_scene
from chalkplot.ui.hosts.streamlit.table_file import TableFile
from chalkplot.ui.numbers import show
from chalkplot.ui.packing import MAX_EDITS, pack_edits, unpack_edits
from chalkplot.ui.protocol.handler import Context, handle, outline
from chalkplot.ui.protocol.messages import FIELD_TYPES, VERSION, Request
from chalkplot.ui.protocol.state import texts_of
from chalkplot.ui.settings import Settings
from chalkplot.ui.sources import upload_source
from chalkplot.ui.workbench.shaper import Shaper
from tools.harness import ROOT

ENTRIES = {entry.slug: entry for entry in LESSONS}
PLACE = st.integers(-8192, 8191).map(lambda hundredths: hundredths / 100)
CSV = b"secret a,secret b,secret c,kind\n" + b"".join(
    b"%d,%d,%d,secret %d\n" % (i * i % 7, i * i % 11, i % 5, i % 3) for i in range(30)
)


POINT = {"points": {"3": [1, 2, 0]}}


def ask(lesson="svm", table=None, **fields):
    reply = handle(Request(lesson, **fields), Context(ENTRIES, table, cached_scene))
    return json.loads(reply.text(1).partition("\n")[0]) | {"scene": reply.scene}


def opened(query, **fields):
    return ask(action={"open": query}, **fields)


def uploaded(raw=CSV):
    return upload_source("secret.csv", read_table(raw), raw=raw)


@given(
    st.dictionaries(st.integers(0, 4095), st.none() | st.tuples(PLACE, PLACE, st.integers(0, 2)))
)
def test_edits_survive_packing(edits):
    assert unpack_edits(pack_edits(edits)) == edits


def test_the_packed_format_stays_as_links_have_it():
    assert unpack_edits("AB4ACAAfQYGR84") == {1: None, 2000: (1.0, -2.0, 1)}


@pytest.mark.parametrize("bad", ["nan", "inf", "-1", "1e999", "", "<b>", "9" * 5000])
def test_a_nonsense_link_falls_back_and_says_so(bad):
    reply = opened(f"view=x&noise={bad}&points=!{bad}&seed=3&at=x{bad}")
    notices = reply["outcome"]["notices"]
    assert (reply["query"], len(notices)) == ("view=soft&seed=3", 3)
    assert "noise, points" in notices[1]


def test_a_link_brings_its_frame_zoom_and_controls():
    outcome = opened("view=hard&at=4&look=plane,0,1,0,1&only=noise,n")["outcome"]
    assert (outcome["frame"], outcome["look"]) == (4, "plane,0,1,0,1")
    assert (outcome["only"], outcome["replaced"]) == (["noise", "n"], False)


@pytest.mark.parametrize(
    ("query", "link", "replaced"),
    [
        ("view=soft&seed=3", "view=soft&seed=3&other=1", False),
        ("view=soft&seed=4", "view=soft&seed=4", True),
        ("view=hard&seed=3", "view=hard&seed=3", True),
        ("add=1&noise=0.5", "view=soft&seed=3&other=1&noise=0.5", False),
        ("add=1&seed=4", "view=soft&seed=4&other=1", True),
    ],
)
def test_opening_a_link_says_whether_it_replaced_the_visitors_own(query, link, replaced):
    reply = opened(query, link="view=soft&seed=3&other=1")
    assert (reply["link"], reply["outcome"]["replaced"]) == (link, replaced)


def test_a_link_to_an_upload_reveals_nothing_and_opens_elsewhere():
    query = ask(table=uploaded(), changes={"data": "upload", "pos": "1", "x": "3"})["query"]
    assert query == "view=soft&data=upload&pos=1&x=3"
    stranger = opened(query)
    assert stranger["query"] == "view=soft"
    assert "uploaded table" in stranger["outcome"]["notices"][0]


def test_columns_belong_to_the_file_that_they_were_chosen_in():
    link = ask(table=uploaded(), changes={"data": "upload", "x": "3"})["link"]
    assert ask(table=uploaded(), link=link)["query"] == "view=soft&data=upload&x=3"
    other = uploaded(CSV.replace(b"secret 1", b"other"))
    assert ask(table=other, link=link)["query"] == "view=soft&data=upload"
    lost = ask(link=link)
    assert (lost["query"], lost["outcome"]["replaced"]) == ("view=soft", True)
    assert "upload it again" in lost["outcome"]["notices"][0]


def test_a_visit_to_the_workbench_and_a_step_there_leave_a_lessons_columns_alone():
    (file := TableFile("secret.csv", CSV)).read()
    link = ask(table=file.source, changes={"data": "upload", "x": "3"})["link"]
    Shaper(file).add(Derive("twice", "2 * secret a"))
    assert ask(table=file.source, link=link)["query"] == "view=soft&data=upload&x=3"


def test_columns_that_were_handed_over_before_leave_the_visitors_choice_alone():
    table, handed = uploaded(), "add=1&data=upload&x=2"
    link = ask(table=table, link=opened(handed, table=table)["link"], changes={"x": "3"})["link"]
    assert opened(handed, table=table, link=link)["query"] == "view=soft&data=upload&x=3"


def test_an_uploads_scenes_stay_out_of_the_shared_cache():
    before = set(cache.shared.kept)
    mine, theirs = (
        ask(table=uploaded(raw), link="data=upload")["scene"]
        for raw in (CSV, CSV.replace(b"secret", b"other"))
    )
    assert ("secret" in mine, "secret" in theirs) == (True, False)
    assert set(cache.shared.kept) == before


def test_edited_points_follow_to_the_other_view_with_their_data():
    hard = ask(changes=POINT | {"view": "hard"})
    texts = texts_of(hard["query"])
    assert (texts["view"], texts["data"]) == ("hard", "overlap")
    assert unpack_edits(texts["points"]) == {3: (1, 2, 0)}
    assert ask(link=hard["link"], changes={"data": "wine"})["query"] == "view=hard&data=wine"


def test_a_setting_of_another_view_is_in_the_link_and_not_in_the_address():
    race = ask("gradient-descent", changes={"solid": "1", "view": "sgd"})
    assert race["query"] == "view=sgd"
    assert (
        "solid=1" in ask("gradient-descent", link=race["link"], changes={"view": "race"})["query"]
    )


def test_a_slider_at_its_default_leaves_the_link():
    assert ask(link="view=soft&noise=0.5", changes={"noise": 1})["link"] == "view=soft"


def test_too_many_edits_are_refused():
    edits = {str(2000 + i): [0, 0, 0] for i in range(MAX_EDITS)}
    assert 7 * MAX_EDITS < len(ask(changes={"points": edits})["query"]) < 1800
    with pytest.raises(InputError, match="Undo some"):
        ask(changes={"points": edits | POINT["points"]})


def test_a_dragged_prior_names_its_class():
    assert ask("lda", changes={"of": "2", "prior": 1.7})["query"].endswith("&of=2&prior=0.99")


def test_only_the_second_side_of_an_experiment_has_its_key():
    before, after = (
        ask(link="noise=0.5", action={"experiment": 1, "side": side})
        for side in ("before", "after")
    )
    assert (before["query"], before["outcome"]["frame"]) == ("view=soft", 0)
    assert before["outcome"] == opened("ask=1")["outcome"]
    assert before["outcome"]["key"] is None
    key, frame = after["outcome"]["key"], after["outcome"]["frame"]
    assert (
        outline(ENTRIES["svm"])["views"][0]["experiments"][0]["answers"][key["right"]] == "It falls"
    )
    support = json.loads(after["scene"])["numbers"]["support"]["text"]["each"][frame]
    assert f"only {support} " in key["because"]


@pytest.mark.parametrize(
    "action", [{"experiment": len(SOFT.experiments) + 1, "side": "after"}, {"open": 3}, {"x": 1}]
)
def test_an_unknown_action_is_refused(action):
    with pytest.raises(InputError, match="action"):
        ask(action=action)


def test_a_view_that_trains_gives_its_controls_before_it_trains():
    def never(*_):
        raise AssertionError("It was drawn.")

    request = Request("neural-network", action={"open": "layers=6&at=3"})
    reply = handle(request, Context(ENTRIES, draw=never))
    assert (reply.scene, reply.fields["outcome"]["frame"]) == ("", 3)
    assert {each["name"]: each["value"] for each in reply.fields["controls"]}["layers"] == 6


def test_the_protocols_page_names_its_version_and_every_field():
    page, reply = (ROOT / "docs" / "protocol.md").read_text("utf-8"), opened("ask=1")
    names = {*FIELD_TYPES, *reply, *reply["outcome"], *reply["controls"][0]} - {"scene"}
    assert [name for name in names if f"`{name}`" not in page] == []
    assert f"version {VERSION}" in page


@pytest.mark.parametrize(
    ("value", "form", "text"),
    [
        (-0.0001, ".2f", "0.00"),
        (-2, "g", "−2"),
        (1.2e-7, ".3g", "1.2×10⁻⁷"),
        (3430, ".3g", "3,430"),
        (45, ".0f°", "45°"),
        (float("nan"), ".1%", "none"),
    ],
)
def test_how_numbers_are_written(value, form, text):
    assert show(value, form) == text


def test_large_values_keep_the_figures_that_tell_them_apart_and_are_saved_whole():
    values = [23_171_873, 23_338_849, 23_982_303, 23_630_702, 22_825_512]
    raw = "".join(f"{value}\n" for value in ["revenue", *values]).encode()
    scene = json.loads(ask("spread", table=uploaded(raw), link="data=upload")["scene"])
    mean, median = (scene["numbers"][name] for name in ("mean", "median"))
    assert (mean["text"], median["text"]) == ("23,389,848", "23,338,849")
    assert mean["value"] == sum(values) / 5


def test_a_long_text_stays_out_of_the_address_and_the_shared_cache():
    slug, before = "kinds-of-learning", set(cache.shared.kept)
    sender = ask(slug, link="view=text", changes={"text": "my own words " * 200})
    assert (sender["query"], set(cache.shared.kept)) == ("view=text&own_text=1", before)
    again = opened(sender["query"], lesson=slug, link=sender["link"])
    assert (again["digest"], again["linked"]) == (sender["digest"], False)
    assert "too long for a link" in opened(sender["query"], lesson=slug)["outcome"]["notices"][0]


def test_each_opening_of_the_test_set_is_counted_and_a_change_seals_it():
    first = ask("validation", changes={"opened": "1"})
    assert texts_of(first["query"]) == {"view": "split", "opened": "1", "open": "1"}
    second = ask("validation", link=first["link"], changes={"seed": 5})
    assert texts_of(second["query"]) == {"view": "split", "opened": "1", "seed": "5"}


@pytest.mark.parametrize(
    "view", [view for entry in LESSONS for view in entry.lesson().views if view.drafts]
)
def test_a_draft_has_the_numbers_and_caption_of_the_whole_scenes_frame(view, drawn):
    whole = drawn(view)
    for frame in (0, whole.frames // 2, whole.frames - 1):
        (settings := Settings(view.controls, {})).draft = frame
        draft = view.scene(settings)
        assert (draft.frames, draft.texts(0)) == (1, whole.texts(frame))
        assert draft.caption[0] == whole.caption[frame]


def test_a_recipe_that_is_run_again_gives_the_same_and_shares_nothing():
    recipe = SOFT_DATA.recipe(Settings([SOFT_DATA.controls], {"data": "wine"}))
    afresh = recipe.source.frame
    for function, arguments in recipe.steps:
        afresh = function(afresh, *arguments)
    for _ in range(3):
        data = recipe.run()
        assert (data.X.tolist(), data.notes) == (afresh.X.tolist(), afresh.notes)
        data.X[:] = 0
