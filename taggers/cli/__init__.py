"""The `morphtag` command. Each subcommand is the `command` of the module with its name."""

from morphfst.cli.shell import Commands

main = Commands(
    __name__,
    ["tag", "explain", "train", "align", "project", "evaluate", "agree", "info"],
    help="Train and run morphological taggers.",
)
