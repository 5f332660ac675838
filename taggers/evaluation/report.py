"""All the findings about a run, as data for JSON and as text for a terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from morphfst.errors import MorphError
from morphfst.tags import Tag
from taggers.evaluation.attributes import attribute_scores, paper_scores
from taggers.evaluation.calibration import calibration
from taggers.evaluation.comparison import Annotation, Comparison
from taggers.evaluation.confusions import confusions, unshared

Report = dict[str, Any]


def evaluate(
    gold: Annotation,
    predicted: Annotation,
    *,
    source: Annotation | None = None,
    grammar_tags: Iterable[Tag] | None = None,
    baseline: Annotation | None = None,
    top: int = 10,
    core: bool = False,
) -> Report:
    """Each optional input adds its own findings. `top` limits the confusions, and `core` their features."""
    for annotation in (gold, source):
        if annotation and not annotation.tags:
            raise MorphError(f"{annotation.name} holds no tags")
    run = Comparison(gold, predicted)
    report: Report = {"words": len(gold.words), **run.accuracy()}
    if segmentation := run.segmentation():
        report["segmentation"] = segmentation
    inventories = {"gold": gold.tags}
    if source:
        inventories["source"] = source.tags
        report |= paper_scores(run.tag_pairs, inventories["source"])
    if grammar_tags is not None:
        inventories["grammar"] = Counter(dict.fromkeys((tag.printed for tag in grammar_tags), 1))
    report["attributes"] = attribute_scores(run.all_tag_pairs())
    if baseline:
        from taggers.evaluation.significance import compare_runs  # numpy is slow to import

        report["significance"] = compare_runs(run, Comparison(gold, baseline))
    if calibrated := calibration(run):
        report["calibration"] = calibrated
    report["confusions"] = confusions(run, top, core)
    if len(inventories) > 1:
        report["unshared"] = unshared(inventories)
    return report


def format_report(report: Report, top: int = 10) -> str:
    """The single figures of `evaluate` or `agreement`, and then a section for each of the other parts."""
    figures = [
        [name, _figure(name, value)] for name, value in report.items() if not isinstance(value, dict | list)
    ]
    sections = [_columns(figures)]
    sections += [
        _table(name, report[name])
        for name in ("segmentation", "overall", "attributes", "significance")
        if report.get(name)
    ]
    if calibrated := report.get("calibration"):
        sections.append([*_table("calibration", calibrated["bins"]), f"error {calibrated['error']:.2f}"])
    if report.get("confusions"):
        sections.append(list(_confusion_lines(report["confusions"])))
    sections += [list(_unshared_lines(difference, top)) for difference in report.get("unshared", ())]
    return "\n\n".join("\n".join(lines) for lines in sections)


def report_rows(report: Report) -> Iterator[list[Any]]:
    """The same findings for a spreadsheet, with an empty row before each table."""
    for name, value in report.items():
        if not isinstance(value, dict | list):
            yield [name, "" if value is None else value]
    calibrated = report.get("calibration", {})
    for title, table in {**report, "calibration": calibrated.get("bins")}.items():
        if table and isinstance(table, dict):
            yield from ([], [title, *next(iter(table.values()))])
            for name, row in table.items():
                yield [name, *("" if value is None else value for value in row.values())]
    if calibrated:
        yield ["error", calibrated["error"]]
    if report.get("confusions"):
        yield from ([], ["gold", "predicted", "words", "contexts"])
        for each in report["confusions"]:
            yield [each["gold"], each["predicted"], each["words"], *each["contexts"]]
    for each in report.get("unshared", ()):
        yield from ([], [f"in {each['in']}, not in {each['not_in']}", "count"])
        yield from map(list, [*each["values"].items(), *each["tags"].items()])


def _confusion_lines(found: list[dict[str, Any]]) -> Iterator[str]:
    yield "confusions, gold -> predicted"
    for confusion in found:
        yield f"{confusion['words']:7}  {confusion['gold']} -> {confusion['predicted']}"
        yield from (f"{'':11}{context}" for context in confusion["contexts"])


def _unshared_lines(difference: dict[str, Any], top: int) -> Iterator[str]:
    values, tags = difference["values"], difference["tags"]
    yield f"in {difference['in']}, not in {difference['not_in']}: {len(values)} values, {len(tags)} tags"
    for counts in (values, tags):
        yield from (f"{count:7}  {name}" for name, count in list(counts.items())[:top])


def _table(title: str, rows: Mapping[str, Mapping[str, float | None]]) -> list[str]:
    header = [title, *next(iter(rows.values()))]
    return _columns([header, *([name, *map(_figure, row, row.values())] for name, row in rows.items())])


def _columns(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]) for name, *cells in rows]


def _figure(name: str, value: float | None) -> str:
    if value is None:
        return "-"
    if isinstance(value, int) or name == "p":
        return str(value)
    return f"{value:.4f}" if name.endswith("kappa") else f"{value:.2f}"
