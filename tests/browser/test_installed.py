"""The package as a user installs it, run from a folder outside the checkout."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv

import psutil
import pytest
from playwright.sync_api import expect

from chalkplot.core.data import load_table
from tools.harness import ROOT, serving

PIP = [sys.executable, "-m", "pip", "--quiet"]
CLUTTER = shutil.ignore_patterns(".git", ".venv", "build", "*.egg-info", "__pycache__", ".*_cache")


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_the_command_serves_the_app_with_its_theme(visitor, tmp_path, way):
    source, env = shutil.copytree(ROOT, tmp_path / "source", ignore=CLUTTER), tmp_path / "env"
    if way == "git":
        who = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for step in (["init"], ["add", "."], [*who, "commit", "-m", "Snapshot"]):
            subprocess.run(["git", *step], cwd=source, check=True, capture_output=True)
        wanted = f"git+{source.as_uri()}"
    else:
        subprocess.run([*PIP, "wheel", "--no-deps", source, "-w", tmp_path], check=True)
        (wanted,) = tmp_path.glob("*.whl")
    venv.create(env)
    subprocess.run([*PIP, "--python", env, "install", "--no-deps", wanted], check=True)
    shutil.rmtree(source)
    # The dependencies are borrowed from this environment, to spare a download.
    (packages,) = env.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    assert {path.name.split("-")[0] for path in packages.iterdir() if path.is_dir()} == {
        "chalkplot"
    }

    with serving([str(env / "bin" / "chalkplot"), "serve"], folder=tmp_path) as server:
        sockets = psutil.Process(server.pid).net_connections()
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
        me = visitor(server.url).open("pca")
        assert me.stage.evaluate("e => getComputedStyle(e).color") == "rgb(27, 36, 48)"
        expect(me.page.locator(".chalk-code").first).to_contain_text("from chalkplot.core")
        program = me.page.locator(".chalk-code pre").first.inner_text()
        printed = subprocess.check_output([env / "bin" / "python", "-c", program], cwd=tmp_path)
        expect(me.readout("kept")).to_have_text(f"{float(printed):.3f}")

    load_table("cars").to_csv(tmp_path / "cars.csv", sep=";", decimal=",", index=False)
    command = ["analyze", "cars.csv", "--target=mpg", "--model=ridge", "--json", "--out=out"]
    said = json.loads(subprocess.check_output([env / "bin" / "chalkplot", *command], cwd=tmp_path))
    printed = subprocess.check_output([env / "bin" / "python", "out/analysis.py"], cwd=tmp_path)
    assert float(printed.split()[1]) == pytest.approx(said["test"]["rmse"])
