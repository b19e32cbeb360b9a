from urllib.parse import parse_qsl

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chalkplot.core.data import read_table
from chalkplot.pages.catalog import LESSONS
from chalkplot.pages.linear_models.lda import LESSON as LDA
from chalkplot.pages.margins_and_trees.svm import LESSON as SVM
from chalkplot.pages.margins_and_trees.svm import SOFT_DATA
from chalkplot.ui import cache
from chalkplot.ui.hosts.server.scenes import staged
from chalkplot.ui.numbers import show
from chalkplot.ui.packing import MAX_EDITS, pack_edits, unpack_edits
from chalkplot.ui.protocol.state import Visit
from chalkplot.ui.settings import Settings
from chalkplot.ui.sources import upload_source

ENTRIES = {entry.slug: entry for entry in LESSONS}
PLACE = st.integers(-8192, 8191).map(lambda hundredths: hundredths / 100)
CSV = b"secret a,secret b,secret c,kind\n" + b"".join(
    b"%d,%d,%d,secret %d\n" % (i * i % 7, i * i % 11, i % 5, i % 3) for i in range(30)
)


@given(
    st.dictionaries(st.integers(0, 4095), st.none() | st.tuples(PLACE, PLACE, st.integers(0, 2)))
)
def test_edits_survive_packing(edits):
    assert unpack_edits(pack_edits(edits)) == edits


def test_the_packed_format_stays_as_links_have_it():
    assert unpack_edits("AB4ACAAfQYGR84") == {1: None, 2000: (1.0, -2.0, 1)}


@pytest.mark.parametrize("bad", ["nan", "inf", "-1", "1e999", "", "<b>", "9" * 5000])
def test_a_nonsense_link_falls_back_and_says_so(bad):
    visit = Visit(SVM)
    visit.open_link(
        {"view": "x", "noise": bad, "points": f"!{bad}", "seed": "3", "at": f"x{bad}"}, None
    )
    assert visit.settings(None).link() == {"seed": "3"}
    assert len(visit.notices) == 3
    assert "noise, points" in visit.notices[1]


def test_a_link_to_an_upload_reveals_nothing_and_opens_elsewhere():
    upload, visit = upload_source("secret.csv", read_table(CSV)), Visit(SVM)
    for name, value in [("data", "upload"), ("pos", "1"), ("x", "3")]:
        visit.change(visit.settings(upload), name, value)
    query = visit.query(visit.settings(upload))
    assert query == "view=soft&data=upload&pos=1&x=3"
    stranger = Visit(SVM)
    stranger.open_link(dict(part.split("=") for part in query.split("&")), None)
    assert stranger.settings(None).link() == {}
    assert "uploaded table" in stranger.notices[0]


def test_an_uploads_scenes_stay_out_of_the_shared_cache():
    visit = Visit(SVM)
    visit.texts = {"data": "upload"}
    before = set(cache.shared.kept)
    mine, theirs = (
        staged(ENTRIES["svm"], visit.view, visit.settings(upload_source("t", read_table(raw))))
        for raw in (CSV, CSV.replace(b"secret", b"other"))
    )
    assert ("secret" in mine.json, "secret" in theirs.json) == (True, False)
    assert set(cache.shared.kept) == before


def test_edited_points_follow_to_the_other_view_with_their_data():
    visit = Visit(SVM)
    visit.dragged(visit.settings(None), {"number": 1, "values": {"points": {"3": [1, 2, 0]}}})
    visit.switch_view("hard")
    assert (visit.settings(None).data, visit.settings(None).points) == ("overlap", {3: (1, 2, 0)})
    visit.change(visit.settings(None), "data", "wine")
    assert visit.settings(None).points == {}


def test_too_many_edits_keep_the_earlier_ones():
    visit = Visit(SVM)
    for count in (MAX_EDITS, MAX_EDITS + 1):
        edits = {str(2000 + i): [0, 0, 0] for i in range(count)}
        visit.dragged(visit.settings(None), {"number": count, "values": {"points": edits}})
    assert len(visit.settings(None).points) == MAX_EDITS
    assert "Undo some" in visit.notices[0]
    assert len(visit.query(visit.settings(None))) < 1800


def test_a_dragged_prior_names_its_class():
    visit = Visit(LDA)
    visit.dragged(visit.settings(None), {"number": 1, "values": {"of": "2", "prior": 1.7}})
    assert visit.settings(None).link() == {"of": "2", "prior": "0.99"}


def test_an_experiment_gives_the_learners_settings_back():
    visit = Visit(SVM)
    visit.change(visit.settings(None), "noise", 0.5)
    for experiment in visit.view.experiments:
        visit.begin_experiment(experiment)
        visit.answer(0)
    assert visit.settings(None).noise == 1
    visit.leave_experiment()
    assert visit.settings(None).link() == {"noise": "0.5"}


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


def test_a_long_text_stays_out_of_the_link_and_the_shared_cache():
    lesson = ENTRIES["kinds-of-learning"].lesson()
    sender, receiver, before = Visit(lesson), Visit(lesson), set(cache.shared.kept)
    sender.switch_view("text")
    sender.change(sender.settings(None), "text", "my own words " * 200)
    staged(ENTRIES["kinds-of-learning"], sender.view, sender.settings(None))
    query = dict(parse_qsl(sender.query(sender.settings(None))))
    assert (query, set(cache.shared.kept)) == ({"view": "text", "own_text": "1"}, before)
    for visit in (sender, receiver):
        visit.open_link(query, None)
    assert sender.settings(None).text.startswith("my own")
    assert "too long for a link" in receiver.notices[0]


def test_each_opening_of_the_test_set_is_counted_and_a_change_seals_it():
    visit = Visit(ENTRIES["validation"].lesson())
    visit.change(visit.settings(None), "opened", 1)
    assert visit.settings(None).link() == {"opened": "1", "open": "1"}
    visit.change(visit.settings(None), "seed", 5)
    assert visit.settings(None).link() == {"opened": "1", "seed": "5"}


REPLACEMENTS = {
    "reset": lambda visit: visit.reset(),
    "other data": lambda visit: visit.change(visit.settings(None), "data", "apart"),
    "no points": lambda visit: visit.change(visit.settings(None), "points", {}),
    "a link": lambda visit: visit.open_link({"view": "hard", "seed": "4"}, None),
    "an experiment": lambda visit: visit.begin_experiment(visit.view.experiments[0]),
}


@pytest.mark.parametrize("replace", REPLACEMENTS.values(), ids=REPLACEMENTS)
@pytest.mark.parametrize("forgotten", [False, True], ids=["at once", "after a restart"])
def test_whatever_replaces_drawn_points_is_undone_in_one_press(replace, forgotten):
    visit = Visit(SVM)
    visit.dragged(visit.settings(None), {"number": 1, "values": {"points": {"3": [1, 2, 0]}}})
    mine = visit.query(visit.settings(None))
    replace(visit)
    visit.change(visit.settings(None), "seed", 9)
    replaced = visit.query(visit.settings(None))
    assert "points" not in replaced
    if forgotten:
        kept, visit = visit.to_keep() | {"link": replaced}, Visit(SVM)
        visit.dragged(visit.settings(None), {"number": 2, "values": {"_restore": kept}})
    visit.undo()
    assert visit.query(visit.settings(None)) == mine
    visit.redo()
    assert visit.query(visit.settings(None)) == replaced


def test_reset_and_another_view_keep_to_a_teachers_link():
    visit = Visit(SVM)
    visit.open_link({"view": "soft", "seed": "3", "only": "noise", "at": "4"}, None)
    visit.change(visit.settings(None), "noise", 0.5)
    visit.reset()
    assert (visit.query(visit.settings(None)), visit.seek.frame) == (
        "view=soft&seed=3&only=noise",
        4,
    )
    visit.switch_view("hard")
    assert visit.query(visit.settings(None)) == "view=hard&seed=3&only=noise"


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
