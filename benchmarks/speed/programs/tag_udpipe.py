"""Tags a tokenized sentence a line with a model of UDPipe 1, and prints CoNLL-U."""

import sys

from ufal.udpipe import Model, Pipeline, ProcessingError

model, error = Model.load(sys.argv[1]), ProcessingError()
pipeline = Pipeline(model, "horizontal", Pipeline.DEFAULT, Pipeline.NONE, "conllu")
while lines := sys.stdin.readlines(1 << 16):
    sys.stdout.write(pipeline.process("".join(lines), error))
    if error.occurred():
        sys.exit(error.message)
