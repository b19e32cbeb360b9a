"""The `chalkplot` command."""

import sys
from pathlib import Path

USAGE = """\
usage: chalkplot [serve] [Streamlit's flags]

Serve Chalkplot on 127.0.0.1. Flags are passed on to `streamlit run`, for example:

  --server.port 8600         listen on another port
  --server.address 0.0.0.0   let other machines connect
  --server.headless true     do not open a browser
"""


def main() -> None:
    arguments = sys.argv[1:]
    if arguments[:1] == ["serve"]:
        arguments = arguments[1:]
    if {"-h", "--help"} & set(arguments):
        print(USAGE, end="")
        return
    if arguments and not arguments[0].startswith("-"):
        print(
            f"chalkplot: there is no command {arguments[0]!r}.\n\n{USAGE}", end="", file=sys.stderr
        )
        sys.exit(2)

    from streamlit.web.cli import main as streamlit

    # Streamlit finds the theme and the address in the .streamlit folder beside app.py.
    streamlit(["run", str(Path(__file__).with_name("app.py")), *arguments], prog_name="chalkplot")


if __name__ == "__main__":
    main()
