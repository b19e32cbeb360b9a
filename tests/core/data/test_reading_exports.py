"""Tables as gradebooks, survey tools, statistics offices and people at a spreadsheet write them."""

import pytest

from chalkplot.core.data import read_table
from chalkplot.core.data.reading import warnings_in

PEOPLE, CARS = [820, 800, 310, 455, 978, 120, 640], [298, 325, 101, 230, 511, 47, 333]
TOWNS = [f"Town {i},{a},{b}" for i, (a, b) in enumerate(zip(PEOPLE, CARS, strict=True))]
SUMS = f"{sum(PEOPLE)},{sum(CARS)}"


def read(*lines, **options):
    return read_table("\n".join(lines).encode(), **options)


def values(*written):
    table = read("n\tv", *(f"{i}\t{value}" for i, value in enumerate(written)))
    column = table.frame["v"]
    return column.astype(object).where(column.notna(), None).tolist(), table.notes


@pytest.mark.parametrize("label", ["Total", "TOTAL:", "All towns", "Deutschland", ""])
@pytest.mark.parametrize("on_top", [True, False])
def test_a_total_is_set_aside_and_said(label, on_top):
    total = f"{label},{SUMS}"
    table = read("area,people,cars", *([total, *TOWNS] if on_top else [*TOWNS, total]))
    assert table.frame["people"].tolist() == PEOPLE
    assert any("totals" in note for note in table.notes)


def test_subtotals_are_set_aside_and_can_be_kept():
    lines = "area,people,cars", *TOWNS, f"North total,{SUMS}", *TOWNS, f"South total,{SUMS}"
    assert read(*lines).frame["people"].tolist() == PEOPLE * 2
    assert len(read(*lines, keep_totals=True).frame) == 16


def test_a_firm_called_total_stays():
    assert len(read("firm,staff,cars", *TOWNS[:4], "Total,500,90", *TOWNS[4:]).frame) == 8


@pytest.mark.parametrize("label", ["    Points Possible", "Out of", "Höchstpunktzahl"])
def test_a_gradebook_s_top_marks_are_no_pupil(label):
    pupils = [f"Pupil {i},{4000 + 7 * i},A,{i}.00,{60 + i}.50" for i in range(12)]
    table = read("Student,ID,Section,Quiz,Final Score", f"{label},,,10.00,(read only)", *pupils)
    assert table.frame["Final Score"].tolist() == [60.5 + i for i in range(12)]
    assert label.strip() in warnings_in(table.notes)[0]


@pytest.mark.parametrize(
    "below",
    [
        [",,,", "Measured by the class in May,,,"],
        ["Measured by the class in May,,,"],
        ["", ",Heights are in cm,,", ",Checked twice,,"],
        ["", "Plants measured:,18,,"],
    ],
)
def test_a_note_under_the_table_is_no_row(below):
    plants = [f"{'fern' if i % 2 else 'ivy'},soil {i % 3},{20.5 + i},{i % 5}" for i in range(18)]
    assert len(read("plant,soil,height,leaves", *plants, *below).frame) == 18


@pytest.mark.parametrize(("last", "name"), [("Q3", "Q3"), ("Q2", "Q2 (2)")])
def test_a_survey_keeps_its_short_names(last, name):
    ids = ",".join(f'"{{""ImportId"": ""QID{j}""}}"' for j in range(3))
    answers = [f"{20 + i},{i % 5},{10 + i % 7}" for i in range(20)]
    frame = read(f"Q1,Q2,{last}", "How old?,Slept well?,Hours awake", ids, *answers).frame
    assert list(frame) == ["Q1", "Q2", name]
    assert frame["Q1"].tolist() == list(range(20, 40))


def test_numbered_samples_are_a_header():
    genes = [f"g{i},{90 * i - 62},{'PA'[i % 2]},{41 * i},P,{7 - 33 * i},A" for i in range(8)]
    frame = read("gene,1,call,2,call,7,call", *genes).frame
    assert (len(frame), list(frame)[:4]) == (8, ["gene", "1", "call", "2"])


def test_na_is_a_code_among_codes_and_missing_among_answers():
    codes, notes = values("DE", "NO", "NA", "FR")
    assert codes == ["DE", "NO", "NA", "FR"]
    assert warnings_in(notes)[0].offers == {"Count NA as missing": "NA"}
    assert values("YES", "NO", "NA")[0] == ["YES", "NO", None]


@pytest.mark.parametrize("sign", ["***", "..", "---", ":", "(D)", "[x]", "…"])
def test_signs_among_numbers_are_missing(sign):
    assert values(sign, ".12", "-.08")[0] == [None, 0.12, -0.08]


@pytest.mark.parametrize("flag", [" p", " bep", "*", " (e)", "[2]", " E"])
def test_flags_come_off_and_that_is_said(flag):
    numbers, notes = values(f"7.7{flag}", "16.7 ", ": c", "8")
    assert numbers == [7.7, 16.7, None, 8]
    assert any("Flags" in note and flag.strip() in note for note in notes)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (["43:30", "27:15", "1:02:30"], [43.5, 27.25, 62.5]),
        (["20:30:00", "06:15:00"], [20.5, 6.25]),
        (["9:30 pm", "12:15 AM"], [21.5, 0.25]),
        (["1h 20m", "45m", "2h"], [80, 45, 120]),
        (["PT1M30S", "PT2H"], [1.5, 120]),
        (["1:30.6", "0:45.0"], [1.51, 0.75]),
    ],
)
def test_times_are_numbers(written, meant):
    assert values(*written)[0] == pytest.approx(meant)


@pytest.mark.parametrize("mark", [";", ", ", "; "])
def test_tick_boxes_get_a_column_each(mark):
    answers = [["Bus", "Car"], ["Car"], ["Car", "Bike"], ["Bike", "Bus", "Car"], ["Bike"], ["Bus"]]
    frame = read("n\tby", *(f"{i}\t{mark.join(a)}" for i, a in enumerate(answers))).frame
    for option in ("Bike", "Bus", "Car"):
        assert (frame[f"by: {option}"] == "yes").tolist() == [option in a for a in answers]


def test_places_and_names_are_no_tick_boxes():
    places = ["Paris, Texas", "Austin, Texas", "Paris, France", "Lyon, France", "Austin, Nevada"]
    assert values(*places)[0] == places


def test_two_colons_part_the_cells():
    assert read("1::10::4::900", "1::20::5::901", "2::10::3::950").frame.shape == (3, 4)
    titles = read(*(f"{i}::Film {i}: Part 2 (1991)::War|Action|Drama" for i in range(1, 9))).frame
    assert titles.iloc[0].tolist() == [1, "Film 1: Part 2 (1991)", "War|Action|Drama"]
