"""The `chalkplot` command."""

import sys
from pathlib import Path

USAGE = """\
usage: chalkplot [serve] [Streamlit's flags]
       chalkplot analyze FILE --target COLUMN [...]

serve    Serve Chalkplot on 127.0.0.1. Flags are passed on to `streamlit run`, for example:
           --server.port 8600         listen on another port
           --server.address 0.0.0.0   let other machines connect
           --server.headless true     do not open a browser
analyze  Analyze a table without a browser. `chalkplot analyze --help` lists its flags.
"""
HERE = Path(__file__).parent


def main() -> None:
    arguments = sys.argv[1:]
    command = arguments.pop(0) if arguments and not arguments[0].startswith("-") else "serve"
    if command == "analyze":
        sys.path.insert(0, str(HERE))  # as Streamlit does, so that `ui` and `core` can be imported
        from ui.workbench.command import analyze

        sys.exit(analyze(arguments))
    if command != "serve":
        print(f"chalkplot: there is no command {command!r}.\n\n{USAGE}", end="", file=sys.stderr)
        sys.exit(2)
    if {"-h", "--help"} & set(arguments):
        print(USAGE, end="")
        return

    from streamlit.web.cli import main as streamlit

    # Streamlit finds the theme and the address in the .streamlit folder beside app.py.
    streamlit(["run", str(HERE / "app.py"), *arguments], prog_name="chalkplot")


if __name__ == "__main__":
    main()
