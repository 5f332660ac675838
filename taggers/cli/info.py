"""`morphtag info`"""

import click

from morphfst.cli.shell import codes_or_files
from taggers.cli.report_options import json_option

complete_model = codes_or_files("taggers.model")


@click.command("info")
@click.argument("name", metavar="[MODEL]", required=False, shell_complete=complete_model)
@click.option(
    "-m",
    "--model",
    "option",
    shell_complete=complete_model,
    metavar="MODEL",
    help="The same as the argument.",
)
@json_option
def command(name: str | None, option: str | None, as_json: bool) -> None:
    """Show a model's card: its parts, inputs, credit, licence, accuracy and speed.

    With no MODEL, lists the bundled ones.

    \b
    Example:
      morphtag info cs
    """
    import json

    from taggers.model import Model, bundled_codes
    from taggers.training.card import describe, lines, measured

    name = name or option
    facts = describe(Model.load(name)) | measured(name) if name else {"bundled models": bundled_codes()}
    click.echo(json.dumps(facts, ensure_ascii=False, indent=2) if as_json else "\n".join(lines(facts)))
