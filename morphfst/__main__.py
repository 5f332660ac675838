"""`python -m morphfst` is the `morphfst` command."""

from morphfst.cli import main

if __name__ == "__main__":
    main(prog_name="morphfst")
