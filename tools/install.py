"""Install this checkout into the Python that runs this file: `python tools/install.py [EXTRA]`.

It needs only the standard library and pip.
"""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip"]
INDEX = "CHALKPLOT_TORCH_INDEX"  # another index for torch, or "off"
CPU_INDEX = "https://download.pytorch.org/whl/cpu"
SOURCES = ("index-url", "find-links", "no-index")  # how pip's settings for sources end


def say(text: str) -> None:
    print(f"\n{text}\n", flush=True)


def pip_has_its_own_sources() -> bool:
    """pip lists its settings from every file, and from the environment."""
    settings = subprocess.check_output([*PIP, "config", "list"], text=True).splitlines()
    return any(line.partition("=")[0].endswith(SOURCES) for line in settings)


def install_small_torch() -> None:
    """On Linux, PyPI's torch brings CUDA, which Chalkplot never uses. Elsewhere it is small."""
    index = os.environ.get(INDEX, CPU_INDEX)
    if sys.platform != "linux" or pip_has_its_own_sources():
        return
    large = "PyPI's PyTorch brings CUDA with it, which makes the download about 3 GB."
    if index == "off":
        say(large)
        return
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    (torch,) = (each for each in project["dependencies"] if each.startswith("torch"))
    say(f"PyTorch's CPU build comes from {index}. To take PyPI's instead, set {INDEX}=off.")
    quickly = ["--retries=1", "--timeout=15"]
    if subprocess.call([*PIP, "install", "--no-deps", f"--index-url={index}", *quickly, torch]):
        say(f"{index} did not answer with a PyTorch for this machine, so PyPI is next. {large}")


def main() -> None:
    extras = f"[{','.join(sys.argv[1:])}]" if sys.argv[1:] else ""
    say(
        f"Installing Chalkplot{extras} into {sys.prefix}, with Streamlit, Plotly, pandas, "
        "scikit-learn and PyTorch.\nThe first time, that is about 500 MB to download and 2 GB on "
        "disk, and it takes a few minutes."
    )
    install_small_torch()
    sys.exit(subprocess.call([*PIP, "install", "--editable", f".{extras}"], cwd=ROOT))


if __name__ == "__main__":
    main()
