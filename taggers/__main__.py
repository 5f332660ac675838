"""`python -m taggers` is the `morphtag` command."""

from taggers.cli import main

if __name__ == "__main__":
    main(prog_name="morphtag")
