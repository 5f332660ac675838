"""Tagged text for vislcg3. Rejected readings, if they were asked for, stay in the cohort for its rules."""

from morphfst.cohorts import Reading, cohort, weight_tag
from taggers.decoding.words import Word
from taggers.formats.others import WordWriter


class CgWriter(WordWriter):
    def format(self, words: list[Word], number: int) -> str:
        return (
            "".join(
                cohort("".join(w.form.split()) if "\n" in w.form else w.form, self.readings(w)) for w in words
            )
            + "\n"
        )

    def readings(self, word: Word) -> list[Reading]:
        notes = " <guessed>" * word.guessed
        if word.rejected:
            notes += " <chosen>" + weight_tag(1 - sum(other.probability for other in word.rejected))
        if word.confidence is not None:
            notes += f" <Confidence:{word.confidence:.4f}>"
        others = [([(lemma, tag)], weight_tag(probability)) for lemma, tag, probability in word.rejected]
        return [([(word.lemma, word.tag)], notes), *others]
