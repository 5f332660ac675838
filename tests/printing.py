from io import BytesIO

from morphfst.analysis.lines import LineWriter


def printed(analyzer, words, best=None):
    """What `morphfst analyze` prints for these words."""
    LineWriter(analyzer.new_lookup(), lines := BytesIO(), best).write(words)
    return lines.getvalue()
