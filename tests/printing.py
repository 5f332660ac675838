from io import BytesIO

from morphfst.analysis.lines import LineWriter
from morphfst.text.wordlists import read_word_lines, word_on


def listed_words(path):
    return [word for text in read_word_lines(path) for line in text.split("\n") if (word := word_on(line))]


def printed(analyzer, words, best=None):
    """What `morphfst analyze` prints for these words."""
    writer = LineWriter(analyzer.new_lookup(), lines := BytesIO(), best)
    for word in words:
        writer.add(word)
    writer.flush()
    return lines.getvalue()
