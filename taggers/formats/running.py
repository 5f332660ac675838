"""Tagging files: batches are read in order, tagged here or in worker processes, and written in order."""

import heapq
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import cached_property
from typing import IO, Any, NamedTuple

from morphfst.errors import MorphError
from morphfst.text.conllu import COLUMNS
from morphfst.text.files import FilePath, display_name, open_output, refuse_to_overwrite
from morphfst.tokenizer import Batch, Tokenizer
from taggers.formats.options import Options
from taggers.formats.reading import read_batches
from taggers.formats.rows import count_columns
from taggers.formats.writer import ConlluWriter, RowFiller, Writer
from taggers.model import Model

SUFFIXES = {"conllu": ".conllu", "table": ".table", "jsonl": ".jsonl", "vertical": ".vert"}


class Task(NamedTuple):
    batch: Batch
    name: str
    first_number: int


class Worker:
    """Turns a task into bytes; or, for `least_certain`, into its sentences with their doubts."""

    def __init__(self, model: Model, options: Options) -> None:
        self.model, self.options = model, options

    @cached_property
    def writer(self) -> Writer:
        if self.options.format == "conllu":
            return (RowFiller if self.options.input == "conllu" else ConlluWriter)(self.model, self.options)
        from taggers.formats.others import WRITERS

        return WRITERS[self.options.format](self.model, self.options)

    def __call__(self, task: Task) -> Any:
        return self.writer.write_doubts(*task) if self.options.least_certain else self.writer.write(*task)

    def run(self, tasks: Iterable[Task], receive: Callable[[Any], None]) -> None:
        for task in tasks:
            receive(self(task))


def tag_files(
    model: Model,
    paths: Sequence[str],
    output: str | None,
    options: Options,
    protected: Sequence[FilePath] = (),
) -> None:
    """Tags files and folders into one output or, if that is a folder, into a file for each.

    No output may be one of the inputs or of the `protected` files.
    """
    inputs = list(_expanded(paths or ["-"], output))
    jobs = plan(inputs, output, SUFFIXES[options.format])
    sources = [path for path, _ in inputs]
    identities = {os.path.realpath(path): path for path in (*sources, *protected)}
    for target in jobs:
        if target is not None and (source := identities.get(os.path.realpath(target))):
            refuse_to_overwrite(target, [source])
    worker, tokenizer = Worker(model, options), Tokenizer(model.analyzer)
    with ExitStack() as stack:
        run = worker.run
        if options.jobs > 1:
            from morphfst.text.interruption import unwinding_when_ended
            from taggers.formats.pool import Pool

            stack.enter_context(unwinding_when_ended())  # or the workers would be left behind
            run = stack.enter_context(Pool(worker, options.jobs)).run
        for target, files in jobs.items():
            if target is not None and target != output:
                os.makedirs(os.path.dirname(target), exist_ok=True)
            with open_output(target) as file:
                Job(run, tokenizer, options, file).write(files)


class Job:
    """One output, whose sentences are numbered through all its inputs."""

    def __init__(
        self,
        run: Callable[[Iterable[Task], Callable[[Any], None]], None],
        tokenizer: Tokenizer,
        options: Options,
        file: IO[bytes],
    ) -> None:
        self.run, self.tokenizer, self.options, self.file = run, tokenizer, options, file
        has_notes = options.confidence or options.rejected
        self.writes_misc = has_notes and options.input == options.format == "conllu"
        self.next_number = 1
        self.tail = b""  # the last bytes written
        self.doubtful: list[tuple[float, int, bytes]] = []
        self.sentences_seen = 0

    def write(self, paths: Sequence[str]) -> None:
        if self.options.least_certain:
            self.run((task for path in paths for task in self.tasks(path)), self.keep_doubtful)
            for _, _, sentence in sorted(self.doubtful, reverse=True):
                self.emit(sentence.lstrip(b"\r\n"))
                self.end_sentence()
            return
        for path in paths:
            self.end_sentence()
            opening = closing = b""
            if self.options.format == "vertical":
                from taggers.formats.others import document_tags

                opening, closing = document_tags(display_name(path))
            self.emit(opening)
            self.run(self.tasks(path), self.emit)
            self.emit(closing)

    def tasks(self, path: str) -> Iterator[Task]:
        name = display_name(path).encode(errors="replace").decode()
        for batch in read_batches(path, self.options.input, self.options.encoding, self.tokenizer):
            if self.writes_misc and batch.offset == 0:
                count_columns(batch.text, name, len(COLUMNS))
            yield Task(batch, name, self.next_number)
            self.next_number += len(batch.sentences) - 1

    def emit(self, data: bytes) -> None:
        self.file.write(data)
        if not hasattr(self.file, "compress"):  # flushing would make the bytes of a .gz depend on timing
            self.file.flush()
        self.tail = (self.tail + data[-4:])[-4:]

    def end_sentence(self) -> None:
        """A CoNLL-U file may lack its last blank line, which what follows needs."""
        if self.options.format == "conllu" and self.tail:
            ending = self.tail.replace(b"\r", b"")
            self.emit(b"\n" * max(0, 2 - len(ending) + len(ending.rstrip(b"\n"))))

    def keep_doubtful(self, sentences: list[tuple[float, bytes]]) -> None:
        for doubt, sentence in sentences:
            self.sentences_seen += 1
            heapq.heappush(self.doubtful, (doubt, -self.sentences_seen, sentence))
            if len(self.doubtful) > self.options.least_certain:
                heapq.heappop(self.doubtful)


def _expanded(paths: Sequence[str], output: str | None) -> Iterator[tuple[str, str]]:
    """Each file with its name within the folder that was given. Hidden files and the output are skipped."""
    skipped = output and os.path.realpath(output)
    for path in paths:
        if not os.path.isdir(path):
            if path != "-" and not os.path.exists(path):
                raise MorphError(f"{path}: No such file or directory")
            yield path, os.path.basename(path)
            continue
        found = []
        for folder, folders, files in os.walk(path):
            inner = {name: os.path.realpath(os.path.join(folder, name)) for name in folders}
            folders[:] = [name for name in folders if not name.startswith(".") and inner[name] != skipped]
            found += [os.path.join(folder, name) for name in files if not name.startswith(".")]
        if not found:
            raise MorphError(f"there are no files in {path}")
        yield from ((file, os.path.relpath(file, path)) for file in sorted(found))


def plan(inputs: list[tuple[str, str]], output: str | None, suffix: str) -> dict[str | None, list[str]]:
    """The inputs of each output."""
    if not output or not (os.path.isdir(output) or output.endswith(("/", os.sep))):
        return {output: [path for path, _ in inputs]}
    outputs: dict[str | None, list[str]] = {}
    for path, name in inputs:
        stem = "stdin" if path == "-" else os.path.splitext(name.removesuffix(".gz"))[0]
        target = os.path.join(output, stem + suffix)
        if target in outputs:
            raise MorphError(f"{outputs[target][0]} and {path} would both be written to {target}")
        outputs[target] = [path]
    return outputs
