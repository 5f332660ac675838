"""Tagging files: batches are read in order, tagged here or in worker processes, and written in order."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack
from functools import cached_property
from importlib import import_module
from typing import IO, Any, NamedTuple

from morphfst.errors import MorphError
from morphfst.text.conllu import COLUMNS
from morphfst.text.files import (
    FilePath,
    check_output,
    display_name,
    open_output,
    refuse_to_overwrite,
    unpacked_name,
)
from morphfst.text.inputs import TREEBANK_SUFFIXES, Failures, files_of, reading
from morphfst.text.table_output import open_table
from morphfst.tokenizer import Batch, Tokenizer
from taggers.formats.doubts import Selection
from taggers.formats.options import FORMATS, Options, is_folder
from taggers.formats.reading import read_batches
from taggers.formats.rows import count_columns
from taggers.formats.writer import RowFiller, Writer
from taggers.model import Model

SUFFIXES = {name: each.suffixes[0] for name, each in FORMATS.items()}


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
        return _writer_class(self.options)(self.model, self.options)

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

    No output may be one of the inputs or of the `protected` files. An input that cannot be read is
    reported when the others are done.
    """
    inputs = list(_expanded(paths or ["-"], output, options))
    jobs = plan(inputs, output, SUFFIXES[options.format])
    sources = [path for path, _ in inputs]
    identities = {os.path.realpath(path): path for path in (*sources, *protected)}
    for target in jobs:
        if target is not None and (source := identities.get(os.path.realpath(target))):
            refuse_to_overwrite(target, [source])
    if not is_folder(output):
        check_output(output)
    failures, opened = Failures(len(inputs)), _opener(options.format)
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
            if len(files) > 1:
                with opened(target) as file:
                    Job(run, tokenizer, options, file).write_all(files, failures)
            else:
                with failures.noting(), opened(target) as file:
                    Job(run, tokenizer, options, file).write_one(files[0])
    failures.raise_if_any()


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
        has_notes = options.confidence or options.rejected or options.gloss
        self.writes_misc = has_notes and options.input == options.format == "conllu"
        self.writer = _writer_class(options)
        self.opening = b""  # of the document, held back until it has a sentence
        self.next_number = 1
        self.tail = b""  # the last bytes written
        self.selection = Selection(options.least_certain)

    def write_one(self, path: str) -> None:
        self.emit(self.writer.head(self.options))
        self.add_document(path, is_alone=True)
        self.finish()

    def write_all(self, paths: Sequence[str], failures: Failures) -> None:
        self.emit(self.writer.head(self.options))
        for path in failures.readable(paths, self.options.encoding):
            with failures.noting():
                self.add_document(path, is_alone=False)
        self.finish()

    def add_document(self, path: str, is_alone: bool) -> None:
        name = display_name(path).encode(errors="replace").decode()
        tasks = reading(self.tasks(path, name))
        if self.options.least_certain:
            self.run(tasks, self.selection.add)
            return
        self.end_sentence()
        self.opening, closing = self.writer.document(name, is_alone)
        try:
            self.run(tasks, self.emit_sentences)
        finally:
            if closing and not self.opening:
                self.emit(closing)

    def finish(self) -> None:
        for sentence in self.selection.chosen():
            self.emit(sentence.lstrip(b"\r\n"))
            self.end_sentence()
        self.emit(self.writer.foot(self.options))

    def tasks(self, path: str, name: str) -> Iterator[Task]:
        kind, encoding = self.options.input, self.options.encoding
        # A program at the other ends of two pipes may be waiting for a reply to each line.
        is_conversation = path == "-" and self.file is sys.stdout.buffer
        is_conversation = is_conversation and not (sys.stdin.seekable() or self.file.seekable())
        for batch in read_batches(path, kind, encoding, self.tokenizer, is_conversation):
            if self.writes_misc and batch.offset == 0:
                count_columns(batch.text, name, len(COLUMNS))
            yield Task(batch, name, self.next_number)
            self.next_number += len(batch.sentences) - 1

    def emit_sentences(self, data: bytes) -> None:
        if data:
            opening, self.opening = self.opening, b""
            self.emit(opening + data)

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


def _opener(format: str) -> Callable[[str | None], AbstractContextManager[IO[bytes]]]:
    if format == "xlsx":
        from taggers.formats.workbook import open_workbook

        return open_workbook
    return open_table if format == "tsv" else open_output


def _writer_class(options: Options) -> type[Writer]:
    if options.input == options.format == "conllu":
        return RowFiller
    module, _, name = FORMATS[options.format].writer.rpartition(".")
    found: type[Writer] = getattr(import_module(module), name)
    return found


def _expanded(paths: Sequence[str], output: str | None, options: Options) -> Iterator[tuple[str, str]]:
    """Each file with its name within the folder that was given."""
    for path in paths:
        folder = path if os.path.isdir(path) else os.path.dirname(path) or os.curdir
        files = files_of(path, TREEBANK_SUFFIXES if options.input == "conllu" else (), skipped=output)
        yield from ((file, os.path.relpath(file, folder)) for file in files)


def plan(inputs: list[tuple[str, str]], output: str | None, suffix: str) -> dict[str | None, list[str]]:
    """The inputs of each output."""
    if not output or not is_folder(output):
        return {output: [path for path, _ in inputs]}
    outputs: dict[str | None, list[str]] = {}
    for path, name in inputs:
        stem = "stdin" if path == "-" else os.path.splitext(unpacked_name(name))[0]
        target = os.path.join(output, stem + suffix)
        if target in outputs:
            raise MorphError(f"{outputs[target][0]} and {path} would both be written to {target}")
        outputs[target] = [path]
    return outputs
