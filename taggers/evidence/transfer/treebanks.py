"""The source treebanks of a job, each with its pair's table."""

from collections.abc import Mapping, Sequence

from morphfst.tags import Tag
from morphfst.text.conllu import Sentences, read_treebanks
from morphfst.text.files import FilePath
from taggers.bitext.sources import by_language
from taggers.evidence.draft import Job
from taggers.evidence.transfer.table import TransferTable, read_transfer_table
from taggers.evidence.transfer.translation import translate, with_cases_of_roles


class Treebank:
    """The files of one language."""

    def __init__(self, language: str, paths: Sequence[FilePath], job: Job) -> None:
        self.language, self.paths = language, paths
        self.sentences = read_treebanks(paths, job.inputs.encoding)
        self.table = read_transfer_table(job.analyzer, language) if job.analyzer else TransferTable()

    def as_target(self, marginal: Mapping[Tag, float], with_syntax: bool = True) -> Sentences:
        """For transitions: in the target's tags, and as near to its syntax as the table can bring it."""
        rewrites = [rewrite for rewrite in self.table.rewrites if with_syntax or not rewrite.is_syntax]
        return translate(self.sentences, rewrites, marginal)

    def with_own_words(self, marginal: Mapping[Tag, float] | None) -> Sentences:
        """For tagging the source's own text: in the target's tags, with the words as they are."""
        rewrites = [
            rewrite._replace(form="", inserted=None)
            for rewrite in self.table.rewrites
            if rewrite.changes is not None and not rewrite.is_syntax
        ]
        return translate(list(map(with_cases_of_roles, self.sentences)), rewrites, marginal)


def treebanks_of(job: Job) -> list[Treebank]:
    """Read once, for all the evidence that needs them."""
    if Treebank not in job.shared:
        languages = by_language(job.inputs.sources)
        job.shared[Treebank] = [Treebank(language, paths, job) for language, paths in languages.items()]
    return list(job.shared[Treebank])
