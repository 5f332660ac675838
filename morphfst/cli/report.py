"""`morphfst report`"""

import click

from morphfst.cli.shell import PATH, as_files, encoding_option, grammar_option, output_as
from morphfst.loading import grammar_files, require_compiler
from morphfst.text.files import open_output


@click.command("report")
@grammar_option
@encoding_option
@output_as(".html", ".htm")
@click.argument("corpus", nargs=-1, type=PATH, callback=as_files)
def command(grammar: str, encoding: str, output: str | None, corpus: tuple[str, ...]) -> None:
    """Write one self-contained HTML page about a grammar.

    It has the paradigms as grids, the rules with examples, the coverage of any raw text that is given, and
    the lexicon with its evidence, to be searched.

    \b
    Example:
      morphfst report -g cs -o czech.html examples/cs.txt
    """
    require_compiler()
    from morphfst.workbench.bench import Workbench
    from morphfst.workbench.coverage import count_tokens
    from morphfst.workbench.page import write_page

    bench = Workbench.open(grammar)
    with open_output(output, [*grammar_files(grammar), *corpus]) as out:
        out.write(write_page(bench, count_tokens(bench.analyzer, corpus, encoding) if corpus else None))
