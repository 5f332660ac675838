"""Training a model from whatever evidence there is."""

import os
from dataclasses import replace

from morphfst import Analyzer
from morphfst.dictionaries.reading import dictionary_files
from morphfst.errors import MorphError
from morphfst.loading import grammar_files, require_compiler
from morphfst.text.files import check_output, display_name
from morphfst.text.inputs import TREEBANK_SUFFIXES, expand
from taggers.evidence.draft import Draft, Evidence, Job
from taggers.inputs import OPTIONS, Inputs, Report, Settings
from taggers.lattice import Text, TextBuilder
from taggers.model import Model
from taggers.training.calibration import calibrated
from taggers.training.card import training_card
from taggers.training.fit import fit
from taggers.training.lexicon import Lexicon, acquires
from taggers.training.presets import PRESETS, Preset


def train(inputs: Inputs, settings: Settings | None = None, report: Report = lambda line: None) -> Model:
    """Learns a tagger from the inputs. `report` is given a line about each step."""
    settings = settings or Settings()
    preset = PRESETS[settings.method]
    inputs = _with_files_of_folders(inputs)
    _check(inputs, settings, preset)
    job = _job(inputs, settings, preset, report)
    lexicon = Lexicon(job) if acquires(job) else None
    if lexicon:
        job.analyzer = lexicon.first_analyzer() or job.analyzer
    evidence = [kind(job) for kind in preset.evidence if kind.applies(job)]
    draft = Draft(_text(evidence), Model([], job.analyzer, sharpness=0.0 if preset.even else 1.0))
    report(f"Learning from {len(draft.text.tokens):,} words of the language's own text.")
    for each in evidence:
        draft = each.add_to(draft)
    if lexicon:
        draft = lexicon.refined(draft)
    model = calibrated(fit(draft, job, preset), draft)
    model = replace(model, encoder=draft.encoder)
    for kind, path in inputs.files():
        if path not in job.used:
            report(f"The {kind} {display_name(path)} is not used, and the model does not credit it.")
    return replace(model, card=training_card(model, job))


def _with_files_of_folders(inputs: Inputs) -> Inputs:
    return replace(
        inputs,
        raw=expand(inputs.raw),
        annotated=expand(inputs.annotated, TREEBANK_SUFFIXES),
        sources=[(code, file) for code, path in inputs.sources for file in expand([path], TREEBANK_SUFFIXES)],
    )


def _check(inputs: Inputs, settings: Settings, preset: Preset) -> None:
    """A published method refuses the evidence that it would ignore."""
    method = settings.method
    if settings.write_lexicon and not (inputs.grammar and inputs.raw and not method):
        raise MorphError("--write-lexicon needs a grammar (-g) and --raw text, and no --method")
    if settings.write_lexicon and settings.keep_lexicon:
        raise MorphError("with --keep-lexicon there is no new lexicon for --write-lexicon to write")
    tables = grammar_files(inputs.grammar) if inputs.grammar and settings.write_lexicon else []
    written = [path for path in tables if not os.path.basename(path).lower().startswith("acquired.")]
    check_output(settings.write_lexicon, [*inputs.paths, *written, *dictionary_files(inputs.dictionaries)])
    if settings.keep_encoder and not inputs.encoder:
        raise MorphError("--keep-encoder needs --encoder")
    read = {name for kind in preset.evidence for name in kind.reads}
    if ignored := [OPTIONS[name] for name in OPTIONS if getattr(inputs, name) and name not in {*read, *_ANY}]:
        raise MorphError(f"--method {method} uses no {' or '.join(ignored)}")
    if missing := [OPTIONS[name] for name in preset.needs if not getattr(inputs, name)]:
        raise MorphError(f"--method {method} needs {' and '.join(missing)}")
    if not (inputs.grammar or inputs.annotated or inputs.bitexts or inputs.dictionaries or inputs.encoder):
        raise MorphError("there is nothing to learn from; give --annotated, or --source with --bitext or -g")
    for _, path in inputs.files()[bool(inputs.grammar) :]:
        if path != "-" and not os.path.exists(path):
            raise MorphError(f"{display_name(path)}: No such file or directory")


_ANY = ("grammar", "raw")  # any method may take word features from raw text, and attributes from a grammar


def _job(inputs: Inputs, settings: Settings, preset: Preset, report: Report) -> Job:
    analyzer = Analyzer.load(inputs.grammar) if inputs.grammar else None
    if analyzer and inputs.raw and preset.uses_grammar and _is_bare_import(analyzer):
        require_compiler()
        from morphfst.importing.learning import learn

        analyzer = Analyzer.from_bytes(
            learn(analyzer, inputs.raw, inputs.encoding, report), analyzer.compiled.name
        )
    if analyzer and not preset.uses_grammar and settings.attributes is None:
        settings = replace(settings, attributes=sorted({name for t in analyzer.tags for name in t.features}))
    settings = replace(settings, tagger=preset.tagger or settings.tagger)
    used = {inputs.grammar} if inputs.grammar else set()
    return Job(inputs, settings, analyzer if preset.uses_grammar else None, report, used)


def _is_bare_import(analyzer: Analyzer) -> bool:
    """Another tool's analyzer, which has no weights or guesser yet."""
    return "imported" in analyzer.compiled.provenance and "guesser" not in analyzer.compiled.transducers


def _text(evidence: list[Evidence]) -> Text:
    builder = TextBuilder()
    for each in evidence:
        each.first_token = len(builder.tokens)
        for words in each.sentences():
            builder.add(words)
    return builder.text()
