import json
import os
import subprocess
import sys

import pytest
from scipy import stats

from chalkplot.core.data import load_table, read_table
from chalkplot.ui.workbench.command import analyze
from tools.harness import ROOT

HEART = "--target target --categorical sex,cp,fbs,restecg,exang,slope,ca,thal --set C=0.1"


@pytest.fixture
def penguins(tmp_path):
    load_table("penguins").to_csv(path := tmp_path / "penguins.csv", index=False)
    return str(path)


@pytest.mark.parametrize(
    ("model", "published"),
    [
        ("svm-rbf", [0.852459, 0.852941, 0.878788, 0.865672, 0.887446]),
        ("svm-linear", [0.836066, 0.848485, 0.848485, 0.848485, 0.900433]),
    ],
)
def test_the_heart_disease_table(shared, capsys, model, published):
    assert (
        analyze(
            [
                str(shared / "textbook" / "heart.csv"),
                *HEART.split(),
                "--test-size=0.2",
                "--seed=42",
                "--model",
                model,
                "--json",
            ]
        )
        == 0
    )
    said = json.loads(capsys.readouterr().out)
    scores = [said["test"][name] for name in ("accuracy", "precision", "recall", "f1", "auc")]
    assert scores == pytest.approx(published, abs=5e-7)
    assert (said["rows_used"], len(said["features"]), said["encoded_columns"]) == (302, 13, 22)
    assert "723 rows" in said["warnings"][0]


@pytest.mark.sweep
def test_every_real_table_gets_an_answer_about_its_last_number(shared, capsys, subtests):
    for path in sorted((shared / "tables").iterdir()):
        if path.suffix != ".json":
            with subtests.test(path.name):
                target = read_table(path).frame.select_dtypes("number").columns[-1]
                flags = ["--target", target, "--task=regression", "--model=ridge", "--json"]
                if "steak" in path.name or "Telco" in path.name:
                    flags = [
                        "--target",
                        "Gender" if "steak" in path.name else "Churn",
                        "--model=lda",
                        "--json",
                    ]
                assert analyze([str(path), *flags]) == 0
                assert None not in json.loads(capsys.readouterr().out)["test"].values()


def test_files_are_written_and_progress_goes_to_standard_error(penguins, tmp_path, capsys):
    out = tmp_path / "a" / "b"
    assert (
        analyze([penguins, "--target=sex", "--model=lda", f"--out={out}", f"--predict={penguins}"])
        == 0
    )
    said = capsys.readouterr()
    assert "LDA: auc" in said.err
    assert "11 rows without a target" in said.out
    assert len(read_table(out / "predictions.csv").frame) == 67 + 11
    assert len(read_table(out / "new_predictions.csv").frame) == 344
    assert "Confusion matrix" in (out / "report.html").read_text()
    assert "LinearDiscriminantAnalysis()" in (out / "analysis.py").read_text()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "--target"),
        ("--target speceis", "Did you mean “species”"),
        ("--target sex --ignore iland", "Did you mean “island”"),
        ("--target sex --categorical iland", "Did you mean “island”"),
        ("--target sex --model svm-rfb", "Did you mean “svm-rbf”"),
        ("--target sex --model ridge", "does not do classification"),
        ("--target sex --model svm-rbf --set gama=1", "Did you mean “gamma”"),
        ("--target sex --model svm-rbf --set C=-1", "'C' parameter"),
        ("--target sex --set C=1", "needs --model"),
        ("--target sex --test-size 2", "between 0 and 1"),
        ("--target sex --seed x", "--seed"),
        ("--target sex --metric rmse", "metric"),
        ("--target sex --encoding klingon", "no encoding"),
        ("--target sex --out FILE/x", "Cannot write"),
        ("--target sex --by iland", "Did you mean “island”"),
        ("--target sex --by island --model lda", "--model is for models"),
        ("--target sex --paired island", "needs --by"),
        ("--target sex --where body_mass_g>", "at the end"),
        ("--target sex --where body_mass_g<0", "No row meets"),
        ("--target sex --derive body_mass_g/2", "NAME=FORMULA"),
        ("--target sex --derive sex=body_mass_g", "already a column"),
        ("--project FILE", "not a Chalkplot project"),
        ("--find-groups 40", "from 2 to 8"),
    ],
)
def test_bad_input_exits_with_2_and_one_message(penguins, capsys, flags, cause):
    assert analyze([penguins, *flags.replace("FILE", penguins).split(), "--json"]) == 2
    said = capsys.readouterr()
    assert (said.out, said.err.count("\n")) == ("", 1)
    assert cause in said.err


@pytest.mark.parametrize(
    ("flag", "task"),
    [
        ("--model=ridge", "regression"),
        ("--metric=mae --model=knn", "regression"),
        ("--model=lda", "classification"),
    ],
)
def test_a_rating_is_a_number_when_the_model_or_the_metric_needs_one(tmp_path, capsys, flag, task):
    rows = (f"{i % 10 + i % 7 / 3},{i % 10 + 1}" for i in range(150))
    (path := tmp_path / "r.csv").write_text("\n".join(["hours,rating", *rows]))
    assert analyze([str(path), "--target=rating", *flag.split()]) == 0
    said = capsys.readouterr().out
    assert ("predicted as a number" in said) == (task == "regression")
    assert ("(--task regression)" in said) == (task == "classification")


def test_a_reader_that_has_gone_causes_no_traceback(penguins):
    reading, writing = os.pipe()
    os.close(reading)
    command = [
        sys.executable,
        ROOT / "launch.py",
        "analyze",
        penguins,
        "--target=sex",
        "--model=lda",
    ]
    ended = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, text=True, check=False)
    os.close(writing)
    assert (ended.returncode, ended.stderr.count("\n")) == (141, 1)


def said_by(capsys, *arguments):
    assert analyze([*map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_by_compares_groups_after_the_steps_in_their_order(penguins, capsys):
    steps = ["--derive", "mass in kg = body_mass_g / 1000", "--where", "mass in kg >= 3.5"]
    said = said_by(capsys, penguins, *steps, "--target", "mass in kg", "--by", "sex")
    heavy = load_table("penguins").query("body_mass_g >= 3500")
    samples = [own / 1000 for _, own in heavy.groupby("sex").body_mass_g]
    welch, found = stats.ttest_ind(*samples, equal_var=False), said["comparison"]
    assert (found["test"], "cross_validation" in said) == ("Welch's t-test", False)
    assert [found["statistic"], found["p"]] == pytest.approx([welch.statistic, welch.pvalue])
    assert [group["n"] for group in found["groups"]] == [len(own) for own in samples]


@pytest.mark.parametrize(
    ("flags", "file"),
    [
        (
            "--target sex --model knn --set n_neighbors=5 --seed 7 --ignore island",
            "predictions.csv",
        ),
        ("--target sex --by species --positive female", "analysis.py"),
        ("--find-groups 3 --ignore bill_depth_mm", "groups.csv"),
    ],
)
def test_a_project_gives_the_same_results_and_says_what_changed(
    penguins, tmp_path, capsys, flags, file
):
    steps = ["--where=flipper_length_mm > 180", "--categorical=island", f"--out={tmp_path}"]
    first = said_by(capsys, penguins, *flags.split(), *steps)
    assert (tmp_path / file).is_file()
    assert "Keep rows where flipper" in (tmp_path / "report.html").read_text()
    assert said_by(capsys, penguins, "--project", tmp_path / "project.json") == first
    load_table("penguins").rename(columns={"island": "isle"}).to_csv(penguins, index=False)
    later = said_by(capsys, penguins, "--project", tmp_path / "project.json")
    assert ["“island”" in later["warnings"][0], "“isle”" in later["warnings"][1]] == [True, True]


@pytest.mark.parametrize(
    "flags",
    ["--target=sex --by=island", "--target=body_mass_g --by=bill_depth_mm", "--find-groups"],
)
def test_each_answer_prints_as_text(penguins, capsys, flags):
    assert analyze([penguins, *flags.split()]) == 0
    assert "In short" in capsys.readouterr().out
