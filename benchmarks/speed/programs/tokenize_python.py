"""Makes a list of words of each sentence of a text."""

import sys
from collections import deque

from morphfst import Analyzer
from morphfst.text.files import read_text
from morphfst.tokenizer import Tokenizer

deque(Tokenizer(Analyzer.load(sys.argv[1])).sentences(read_text("-")), maxlen=0)
