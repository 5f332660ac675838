"""Trains UDPipe 1's tagger on standard input, with any options given, and prints the model."""

import sys

from ufal.udpipe import InputFormat, ProcessingError, Sentence, Sentences, Trainer

reader, sentences = InputFormat.newConlluInputFormat(), Sentences()
reader.setText(sys.stdin.buffer.read().decode())
while reader.nextSentence(sentence := Sentence()):
    sentences.append(sentence)
error = ProcessingError()
model = Trainer.train(
    "morphodita_parsito", sentences, Sentences(), Trainer.NONE, ";".join(sys.argv[1:]), Trainer.NONE, error
)
if error.occurred():
    sys.exit(error.message)
sys.stdout.buffer.write(model)
