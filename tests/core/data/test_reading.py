"""Each quirk of real files, in a small file of its own."""

import gzip
import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from chalkplot.core import InputError
from chalkplot.core.data import read_table
from chalkplot.core.data.reading import warnings_in

NAN = None
PLAIN = {
    "name": ["ann", "bo", "cy", "di"],
    "age": [31, 45, 27, 52],
    "kg": [60.5, 80.25, 71.5, 66.0],
}
ROWS = "ann,31,60.5\nbo,45,80.25\ncy,27,71.5\ndi,52,66.0\n"
CSV = "name,age,kg\n" + ROWS


def cells(source, **options):
    raw = source.encode() if isinstance(source, str) else source
    frame = read_table(raw, **options).frame
    return frame.astype(object).where(frame.notna(), None).to_dict("list")


def column(*values, **options):
    """One column's values and the notes, as read from a tab-separated file."""
    text = "n\tv\n" + "".join(f"{i}\t{value}\n" for i, value in enumerate(values))
    return cells(text, **options)["v"], " ".join(read_table(text.encode(), **options).notes)


@pytest.mark.parametrize(
    "text",
    [
        CSV.replace("\n", "\r"),
        CSV.replace("\n", "\r\r\n"),
        CSV.replace(",", "|"),
        CSV.replace(",", " ; ").replace(".", ","),
        CSV.replace(",", "    "),
        CSV.replace("\n", ",\n"),
        "sep=:\n" + CSV.replace(",", ":"),
        "Weights, March 2024\n\n" + CSV,
        "Weights,,\n,,\n" + CSV,
        "# made by a scale, version 2, firmware 9\n# unit: kg\n" + CSV,
        CSV + "\nSource: a survey, taken in 2024\n",
        CSV + "* estimated,,\n",
        CSV + "Total,155,278.25\n",
        "name,age,kg\n,years,kilograms\n" + ROWS,
        "name,age,kg\n,,kg\n" + ROWS,
        CSV.replace("31", "３１"),
        CSV.replace("cy,", ",,\n\ncy,"),
        CSV.replace("cy,", "name,age,kg\ncy,"),
        "".join(f",{line.replace(',', ',,', 1)}\n" for line in CSV.split()),
        CSV + "\x1a",
        f"```csv\n{CSV}```\n",
        "name,age,kg\n,-,-\n" + ROWS,
        "name,age,kg\n----,---,--\n" + ROWS,
    ],
)
def test_layouts(text):
    assert cells(text) == PLAIN


def test_an_accent_is_one_letter_however_it_was_stored():
    assert cells("cafe\u0301,n\nZoe\u0308,1\nBo,2\n") == {"café": ["Zoë", "Bo"], "n": [1, 2]}


def test_headers():
    assert list(cells(ROWS)) == ["column 1", "column 2", "column 3"]
    assert list(cells('x,x,"y\nz"\n1,2,3\n4,5,6\n')) == ["x", "x (2)", "y\nz"]
    assert list(cells("land,2019,2020\na,1.5,2\nb,3,4\n")) == ["land", "2019", "2020"]
    assert cells('"a","b"\n"r1",1,2\n"r2",3,4\n') == {
        "row name": ["r1", "r2"],
        "a": [1, 3],
        "b": [2, 4],
    }
    merged = "id,Size,,Price\n,wide,high,\n1,2,3,4\n2,5,6,7\n3,8,9,1\n"
    assert list(cells(merged)) == ["id", "Size wide", "Size high", "Price"]
    assert len(cells("p,x,s\ne,x,s\np,b,s\n" * 9)["column 1"]) == 27
    assert cells("kg\n1,5\n2,25\n3\n") == {"kg": [1.5, 2.25, 3]}


def test_rows_with_gaps_at_either_end_are_data():
    assert cells("name,age,kg\nal,,\n" + ROWS + "New Zealand,,\n")["name"] == [
        "al",
        *PLAIN["name"],
        "New Zealand",
    ]


@pytest.mark.parametrize(
    ("written", "read", "note"),
    [
        (["1.234,5", "2,25"], [1234.5, 2.25], "decimal commas"),
        (["1,234,567", "12"], [1234567, 12], "thousands"),
        (["1 234", "1'000", "12,34,567"], [1234, 1000, 1234567], "thousands"),
        (["1,234", "5,678"], [1234, 5678], "ambiguous"),
        (["$1,200.50", "-$3", "($4.00)"], [1200.5, -3, -4], "$ sign"),
        (["12,5 €", "−3 €"], [12.5, -3], "€ sign"),
        (["58.1%", " 7 % "], [58.1, 7], "50% is 50"),
        (["$5", "€5"], ["$5", "€5"], "mixes"),
        (["40.9 mm", "-3mm", "", "7"], [40.9, -3, NAN, 7], "unit “mm”"),
        (["1 year", "12 years"], [1, 12], "unit “years”"),
        (["1,5 m²", "20 m²"], [1.5, 20], "unit “m²”"),
        (["900 g", "2 kg"], ["900 g", "2 kg"], "mixes g and kg"),
        (["5 m", "2 ms"], ["5 m", "2 ms"], "mixes m and ms"),
        (["3g", "4g", "5m"], ["3g", "4g", "5m"], ""),
        (["1", "?", " ", "NA", "-"], [1, NAN, NAN, NAN, NAN], "4 missing cells, counting “?”"),
        (["None", "mild", "NA", "?"], ["None", "mild", NAN, NAN], "2 missing"),
        (["EU", "NA", "APAC"], ["EU", "NA", "APAC"], "short codes"),
        (["02134", "90210"], ["02134", "90210"], "leading zeros"),
        (["12345678901234567891", "3"], ["12345678901234567891", "3"], "too long"),
        ([*"123456789", "<5"], [*"123456789", "<5"], "because of “<5”"),
        (
            ["Yes", "yes", "Yes ", "not  sure", "not sure", "not sure"],
            [*["Yes"] * 3, *["not sure"] * 3],
            "merged",
        ),
        (["3", "4", "5", "6", "-200", "-200"], [3, 4, 5, 6, -200, -200], "holds -200"),
    ],
)
def test_values(written, read, note):
    values, notes = column(*written)
    assert values == read
    assert note in notes


@pytest.mark.parametrize(
    "written",
    [
        *("2024-03-25", "2024/3/25", "25/03/2024", "3/25/24", "25.03.2024", "25-Mar-24"),
        *("March 25, 2024", "Mon, 25th March 2024", "2024年3月25日", "3/25/2024 12:00 AM"),
        "2024-03-25T00:00:00+02:00",
    ],
)
def test_dates(written):
    assert column(written, "")[0] == [pd.Timestamp("2024-03-25"), None]


def test_a_date_that_can_be_read_two_ways_says_so():
    values, notes = column("03/04/2024", "05/06/2024")
    assert (values[0].month, "ambiguous" in notes) == (3, True)
    values, notes = column("03/04/2024", "05/06/2024", day_first=True)
    assert (values[0].month, "ambiguous" in notes) == (4, False)
    assert column("31/02/2024", "1.2.10")[0] == ["31/02/2024", "1.2.10"]


def test_each_guess_can_be_overruled():
    assert column("1,234", decimal=",")[0] == [1.234]
    assert column("1.234", decimal=",")[0] == [1234]
    assert column("007", "x", kinds={"v": "number"})[0] == [7, NAN]
    assert column("45376", kinds={"v": "date"})[0] == [pd.Timestamp("2024-03-25")]
    assert column("20240325", kinds={"v": "date"})[0] == [pd.Timestamp("2024-03-25")]
    assert column("1", "1.0", kinds={"v": "category"})[0] == ["1", "1"]
    assert column("a", "NA", "zz", not_missing=["NA"], missing=["zz"])[0] == ["a", "NA", NAN]
    assert column("a", "A", "a", merge_labels=False)[0] == ["a", "A", "a"]
    assert cells(CSV, skip_rows=1, header_rows=0, footer_rows=2)["column 2"] == [31, 45]
    assert cells("a;b,c\n1;2,x\n", separator=",") == {"a;b": ["1;2"], "c": ["x"]}
    assert list(cells("é,b\n1,2\n".encode("cp850"), encoding="cp850")) == ["é", "b"]
    with pytest.raises(InputError, match="Did you mean “age”"):
        cells(CSV, kinds={"agee": "text"})


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *((form, "Größe,都市") for form in ("utf-8", "utf-8-sig", "utf-16", "utf-32")),
        ("cp1252", "Côte,Prix en €"),
        ("cp1252", "Størrelse,Ålder"),
        ("cp1252", "lunedì,martedì"),
        ("cp1252", "año,temp °C"),
    ],
)
def test_encodings(encoding, names):
    assert list(cells(f"{names}\n1,2\n3,4\n".encode(encoding))) == names.split(",")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_its_mark_must_be_named(encoding):
    with pytest.raises(InputError, match="If it is UTF-16, set the encoding"):
        cells(CSV.encode(encoding))
    assert cells(CSV.encode(encoding), encoding=encoding) == PLAIN


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("mac-roman", "Größe,Côte"),
        ("cp1250", "Příjmení žáka,Městská část"),
        ("cp1251", "Город,Население"),
        ("cp1253", "Πόλη,Πληθυσμός"),
        ("cp1254", "Şehir adı,Öğrenci sayısı"),
        ("cp932", "都道府県,人口の合計"),
        ("gbk", "城市名称,人口数量"),
        ("big5", "縣市名稱,人口數量"),
        ("cp949", "도시 이름,인구 합계"),
    ],
)
def test_a_guessed_code_page_shows_its_words_and_offers_the_right_one(encoding, names):
    table = read_table(raw := f"{names}\n1,2\n3,4\n".encode(encoding))
    (doubt,) = warnings_in(table.notes)
    assert table.frame.columns[0].split()[0] in doubt
    assert names.split(",") in [list(cells(raw, encoding=page)) for page in doubt.offers.values()]


def _zipped(**files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name.replace("_", "."), content)
    return packed.getvalue()


@pytest.mark.parametrize("ending", ["xlsx", "ods"])
def test_spreadsheets(tmp_path, ending):
    days = pd.to_datetime(["2024-03-04", "2024-05-06"])
    with pd.ExcelWriter(path := tmp_path / f"book.{ending}") as book:
        pd.DataFrame(PLAIN).to_excel(book, sheet_name="People", index=False, startrow=2, startcol=1)
        pd.DataFrame({"day": days, "zip": ["007", "008"]}).to_excel(
            book, sheet_name="Days", index=False
        )
    raw = path.read_bytes()
    assert (
        cells(raw) == cells(gzip.compress(raw)) == cells(_zipped(**{f"b_{ending}": raw})) == PLAIN
    )
    assert (
        cells(raw, sheet="Days")
        == cells(raw, sheet=1)
        == {"day": list(days), "zip": ["007", "008"]}
    )
    with pytest.raises(InputError, match="“People”, “Days”"):
        cells(raw, sheet="Cats")


def test_parquet_arff_and_archives():
    assert cells(pd.DataFrame(PLAIN).to_parquet()) == PLAIN
    assert (
        cells(gzip.compress(CSV.encode())) == cells(_zipped(README="x" * 999, t_csv=CSV)) == PLAIN
    )
    arff = (
        "% about\n@RELATION r\n@attribute 'a b' numeric\n@attribute k {no, 'yes, sir', 2}\n"
        "@data\n1.5, 'yes, sir'\n?,2\n% aside\n{0 4}\n"
    )
    assert cells(arff) == {"a b": [1.5, NAN, 4], "k": ["yes, sir", "2", "no"]}


def _far_corner():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["XFD1048576"] = 1, 2
    book.save(file)
    return file.getvalue()


PROSE = "It was late, and dark.\nWe walked home in the rain.\nNobody said a word about it.\n"
REFUSED = {
    "empty": (lambda: b" \n", "empty"),
    "header only": (lambda: b"a,b\n", "no rows"),
    "picture": (lambda: b"\x89PNG\r\n\x1a\n\x00\x00", "not plain text"),
    "web page": (lambda: b"<html>a,b\n1,2", "web page"),
    "prose": (PROSE.encode, "No comma"),
    "long row": (lambda: (CSV + "ed,1,2,3\n" + ROWS).encode(), "Row 6 has 4 cells"),
    "open quote": (lambda: (CSV + 'ed,1,"2\n' + ROWS).encode(), "line 6"),
    "late open quote": (lambda: (CSV + ROWS * 20 + 'ed,1,"2\n' + ROWS).encode(), "line 86"),
    "cut gzip": (lambda: gzip.compress(CSV.encode())[:30], "damaged"),
    "unpacks too large": (
        lambda: gzip.compress(bytes(201 * 2**20), 1),
        "Unpacked, the file is over 200 MB",
    ),
    "too many rows": (lambda: b"1,2\n" * 2_000_200, "2,000,000 rows"),
    "too many columns": (
        lambda: (",".join(map(str, np.arange(5001))) + "\n").encode() * 3,
        "5,000 columns",
    ),
    "far corner": (_far_corner, "stray cell far from the table"),
}


@pytest.mark.parametrize(("make", "cause"), REFUSED.values(), ids=REFUSED)
def test_what_cannot_be_read_is_refused_with_its_cause(make, cause):
    with pytest.raises(InputError, match=cause):
        read_table(make())


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="Check the path"):
        read_table(tmp_path / "absent.csv")
