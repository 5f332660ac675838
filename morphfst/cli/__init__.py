"""The `morphfst` command. Each subcommand is the `command` of the module with its name."""

from morphfst.cli.shell import Commands

main = Commands(
    __name__,
    [
        "new",
        "compile",
        "analyze",
        "generate",
        "acquire",
        "test",
        "explain",
        "coverage",
        "confirm",
        "evaluate",
        "report",
        "export",
    ],
    help="Morphological analyzers from paradigm tables.",
)
