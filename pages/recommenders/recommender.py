"""Rate real films and get a top ten, with the reason for each, by five methods."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st

from chalkplot.core import InputError
from chalkplot.core.arrays import Flags
from chalkplot.core.recommend.ratings import best_first
from chalkplot.core.recommend.scoring import Score
from chalkplot.ui.hosts.streamlit.component import set_address, show_still
from chalkplot.ui.hosts.streamlit.layout import show_heading, workspace
from chalkplot.ui.hosts.streamlit.session import arriving_at, form_of
from chalkplot.ui.hosts.streamlit.site import lesson_link
from chalkplot.ui.hosts.streamlit.text import say, say_all
from chalkplot.ui.hosts.streamlit.widgets import held, show_controls
from chalkplot.ui.numbers import show
from chalkplot.ui.protocol.encoding import encode_scene
from chalkplot.ui.recommender.files import own_library, own_ratings
from chalkplot.ui.recommender.lists import (
    plain_list,
    rating_lists,
    show_lists,
    show_share,
    top_list,
)
from chalkplot.ui.recommender.pictures import cold_start_scene, map_scene
from chalkplot.ui.recommender.viewer import (
    MAX_IN_LINK,
    METHODS,
    TASTES,
    Viewer,
    movielens,
    pack_ratings,
)
from chalkplot.ui.recommender.waiting import stoppable
from chalkplot.ui.settings import Settings

HOW = {
    "best": "What people with ratings like yours went on to like, leaning towards your genres "
    "and years.",
    "popular": "The most rated films, the same for everyone.",
    "items": "Collaborative filtering: films that were liked by the people who liked yours.",
    "factors": "The highest predicted ratings, from your latent factors and each film's.",
    "content": "Content-based filtering: films of the same genres and years as yours.",
}
TITLE = "Movie recommender"
CREDIT = "Ratings from MovieLens (GroupLens, University of Minnesota), for non-commercial use."


def _allowed(viewer: Viewer, s: Settings) -> Flags:
    chosen = s.link()
    years = (float(chosen.get("since", -np.inf)), float(chosen.get("until", np.inf)))
    return viewer.library.allowed(s.values.get("genres", ()), years)


def _tastes(viewer: Viewer) -> None:
    with st.container(horizontal=True, gap="xxsmall", vertical_alignment="center"):
        for name, liked in ({} if viewer.use_own else TASTES).items():
            st.button(name, on_click=viewer.start_over, args=(liked,))
        if viewer.ratings:
            st.button("Clear my ratings", on_click=viewer.start_over)
        if viewer.taste.earlier:
            st.button("Bring my ratings back", on_click=viewer.undo, type="primary")


def _rate(viewer: Viewer, s: Settings) -> None:
    library, stars = viewer.library, viewer.stars()
    main, side = workspace()
    with side:
        show_controls(viewer, s, ["method", "fame", "genres", "since", "until"])
        if not viewer.use_own:
            say("Or borrow a taste:")
        _tastes(viewer)
        say("" if viewer.use_own else CREDIT, "small")
    with main:
        picks = library.top(s.method, stars, _allowed(viewer, s), s.fame)
        cold = "With no ratings, nothing here is personal yet. That is the cold start."
        note = library.worded(HOW[s.method]) if stars else cold
        show_lists("rate", viewer, [rating_lists(viewer), [top_list(library, picks, stars, note)]])


def _figures(score: Score, is_log: bool) -> str:
    rmse, ndcg = show(np.nan if is_log else score.rmse, ".3f"), show(score.ndcg, ".3f")
    return f"RMSE {rmse}\nNDCG@10 {ndcg}\nCoverage {score.coverage:.1%}"


def _compare(viewer: Viewer, s: Settings) -> None:
    library, stars = viewer.library, viewer.stars()
    _tastes(viewer)
    if not stars:
        say("With no ratings, most methods can only list what is popular. Press a taste.", "notice")
    if s.link().keys() & {"genres", "since", "until", "fame"}:
        say(
            library.worded("The filters under For you do not apply here: every film competes."),
            "notice",
        )
    place = st.container()
    try:
        with st.spinner("Scoring each method on held-out ratings"):
            scores = library.scoreboard()
    except InputError as error:
        scores = {}
        say(str(error), "notice")
    columns = []
    for key in library.methods:
        score = scores.get(key)
        note = _figures(score, library.is_log) if score else ""
        picks = library.top(key, stars, why=False)
        columns.append(
            [plain_list(key, METHODS[key], library, [pick.item for pick in picks], note)]
        )
    with place:
        show_lists("compare", viewer, columns)
    say_all(
        [
            "Each method was fitted to four fifths of the ratings, and scored on the rest, for "
            f"{library.people_scored:,} people.",
            "RMSE is the typical error of a predicted rating. Lower is better. "
            "Not every method predicts ratings.",
            library.worded(
                "NDCG@10 is higher when films that a person went on to like come near the top of "
                "their ten. The most is 1."
            ),
            "Coverage is the share of the catalogue that is in somebody's top ten.",
            *(library.worded(f"{METHODS[key]}. {HOW[key]}") for key in library.methods),
        ],
        "small",
    )
    lesson_link("matrix-factorization", {"view": "movielens"})


def _map(viewer: Viewer, s: Settings) -> None:
    library, stars = viewer.library, viewer.stars()
    if library.is_log:
        raise InputError("The map is made from ratings, and your table has none. Try For you.")
    main, side = workspace(380)
    with main:
        show_still("recommender", "map", encode_scene(map_scene(library, stars, s.factor)))
        _tastes(viewer)
    with side:
        show_lists("map", viewer, [rating_lists(viewer)])
    ends, neighbours = st.columns([2, 1], gap="medium")
    known = best_first(library.counts, 400)
    with ends:
        show_controls(viewer, s, ["factor"])
        order = known[np.argsort(library.latent()[0][known, s.factor - 1])]
        sides = {"low": order[:8], "high": order[::-1][:8]}
        show_lists(
            "ends",
            viewer,
            [[plain_list(k, f"Its {k} end", library, own)] for k, own in sides.items()],
        )
    with neighbours:
        latest = next(reversed(stars), int(known[0]))
        query = st.text_input(
            "The neighbours of", placeholder="Type any title", key="neighbours-of"
        )
        film = next(iter(library.search(query, 1)), None) if query.strip() else latest
        title = (
            library.worded("No such film")
            if film is None
            else f"Near {library.films['title'].iloc[film]}"
        )
        near = [] if film is None else library.neighbours(film).tolist()
        note = "Nobody has rated it, so it has no factors." if film is not None and not near else ""
        show_lists("near", viewer, [[plain_list("near", title, library, near, note)]])
    lesson_link("matrix-factorization", {"view": "grid"})


def _new_film(viewer: Viewer, s: Settings) -> None:
    library, stars = viewer.library, viewer.stars()
    st.subheader(library.worded("A new film"), anchor=False)
    show_controls(viewer, s, ["new"])
    sentences = [
        "Popularity, item to item and the blend have no ratings of it to go on, so they cannot "
        "recommend it."
    ]
    if "new" in s.values:
        place, rating = library.new_film(stars, s.new, library.films["year"].max())
        if "factors" in library.methods:
            sentences.append(
                "Matrix factorization has only the mean and your bias. "
                f"It predicts {rating:.2f}, whatever the genres."
            )
        sentences += [
            "Content-based filtering can place it: "
            f"number {place:,} of {len(library.films) - len(stars) + 1:,} for you."
            if stars
            else library.worded(
                "Content-based filtering can place it, once you have rated a film."
            ),
        ]
    say_all(sentences)
    _tastes(viewer)


def _cold(viewer: Viewer, s: Settings) -> None:
    library = viewer.library
    main, side = workspace(300)
    with side:
        _new_film(viewer, s)
    with main, st.spinner("Trying each method on newcomers"):
        show_still("recommender", "cold", encode_scene(cold_start_scene(library)))
    first = dict(list(viewer.stars().items())[:1]) or {int(library.starters()[0]): 5.0}
    ((film, given),) = first.items()
    for key, stars, words in (
        ("none", {}, "With no ratings"),
        ("one", first, f"With one: {given:g} stars for {library.films['title'].iloc[film]}"),
    ):
        say(words, "idea")
        picks = {
            method: [pick.item for pick in library.top(method, stars, n=3, why=False)]
            for method in library.methods
        }
        show_lists(
            key,
            viewer,
            [[plain_list(method, METHODS[method], library, own)] for method, own in picks.items()],
        )


def _files(viewer: Viewer, _: Settings) -> None:
    mine, theirs = st.columns(2, gap="large")
    with mine:
        own_ratings(viewer)
    with theirs:
        own_library(viewer)


VIEWS: dict[str, tuple[str, str, Callable[[Viewer, Settings], None]]] = {
    "rate": (
        "For you",
        "Rate a few films. Your list changes with each one, and says why. "
        "A low rating counts against similar films.",
        _rate,
    ),
    "compare": (
        "Side by side",
        "Each method, given the same ratings. "
        "The best at predicting stars is not the best at choosing ten films.",
        _compare,
    ),
    "map": (
        "Map",
        "Matrix factorization gives each film a few numbers, its latent factors. "
        "Your ratings give you some too.",
        _map,
    ),
    "cold": (
        "Cold start",
        "A new person or a new film has no history. "
        "This is the cold start, and each method meets it differently.",
        _cold,
    ),
    "files": ("Files", "Keep your ratings, or run the recommender on a table of your own.", _files),
}


def warm_up() -> None:
    library = movielens()
    library.starters()


def _show_view(viewer: Viewer, s: Settings) -> None:
    if viewer.stopped:
        with st.container(horizontal=True, vertical_alignment="center"):
            say("You stopped the work on your table.", "notice")
            st.button("Go on", on_click=setattr, args=(viewer, "stopped", False))
        if viewer.view == "files":
            _files(viewer, s)
        return
    stop = partial(setattr, viewer, "stopped", True)
    with stoppable(stop, at_once=viewer.own.is_large()), st.container(gap="xsmall"):
        try:
            if viewer.refresh_own():
                st.rerun()
            VIEWS[viewer.view][2](viewer, s)
        except InputError as error:
            say(str(error), "problem")


def show_page() -> None:
    viewer = form_of("recommender", Viewer)
    if arriving_at("recommender"):
        viewer.search = ""
        if query := st.query_params.to_dict():
            viewer.view = view if (view := query.get("view")) in VIEWS else "rate"
            viewer.open_link(query)

    def go(view: str) -> None:
        viewer.view, viewer.search, viewer.stopped = view, "", False

    title = viewer.library.worded(TITLE)
    show_heading(title, {key: view[0] for key, view in VIEWS.items()}, viewer.view, go)
    s, too_many = (
        Settings(viewer.declared(), viewer.texts),
        len(viewer.of_movielens.stars) > MAX_IN_LINK,
    )
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        say(viewer.library.worded(VIEWS[viewer.view][1]), "idea")
        with st.container(width=64):
            show_share(title, viewer.query(s), viewer.use_own or too_many)
    with st.container(gap="xsmall"):
        say_all(viewer.notices, "notice")
        if too_many:
            say(
                f"A link holds {MAX_IN_LINK} ratings. Yours stay in this browser tab. "
                "To share them, download them under Files.",
                "notice",
            )
        if viewer.own.library:
            st.toggle(
                "Use my own table. It, and my ratings of it, last only until a reload.",
                **held("use-own", viewer.use_own, viewer.switch_library, value=viewer.use_own),
            )
    _show_view(viewer, s)
    keep = pack_ratings(viewer.of_movielens.stars) if too_many else None
    set_address("recommender", viewer.query(s), keep, viewer.restore if viewer.awaiting else None)
