"""The `morphfst` command. Each subcommand is the `command` of the module with its name."""

from morphfst.cli.shell import Commands

main = Commands(
    __name__,
    ["compile", "analyze", "generate", "acquire", "test", "export"],
    help="Morphological analyzers from paradigm tables.",
)
