cimport cython

from morphfst.analysis.hits cimport Hits
from morphfst.analysis.readings cimport Readings
from morphfst.analysis.stems cimport StemModel
from morphfst.analysis.transducer cimport Transducer
from morphfst.analysis.weights cimport Key, WeightTable, mix

cdef int COMMON, NAME, LOWER, CAPITAL, ANY_CASE, LEXICON, LONGEST
cdef double CAPITAL_ANYWHERE, CAPITAL_INSIDE, TABLE_TRUST, GUESS_SHARE, PRUNING

@cython.final
cdef class Cascade:
    cdef readonly Readings readings
    cdef public Transducer lexicon, acquired, guesser
    cdef public bint uses_lexicon, longest_ending
    cdef WeightTable claims, credits
    cdef public WeightTable lemma_weights
    cdef StemModel stems
    cdef double[::1] length_odds
    cdef double name_odds
    cdef readonly double rarity

    @cython.locals(wanted=int, group=int)
    cdef int consult(self, Hits hits, list spellings, int casing, bint inside_sentence) except -1
    @cython.locals(group=int)
    cdef void guess(self, Hits hits, list spellings, int casing, bint inside_sentence, int groups) except *
    @cython.locals(kept=Py_ssize_t, first=Py_ssize_t)
    cpdef void gather(self, Transducer transducer, Hits hits, int casing, int groups) except *
    cdef void _keep_endings(self, Hits hits, int first, bint is_guessed) except *
    cdef double _learned_factor(self, const int[::1] letters, int start, int end, int reading, double by_tables) noexcept
    @cython.locals(kind=int)
    cdef void weigh_entries(self, Hits hits) noexcept
    cpdef bint is_claimed(self, Key lemma_key, int reading) noexcept
    @cython.locals(wanted=int, group=int)
    cdef int _consult_lexicons(self, Hits hits, int casing) except -1
    cdef void _drop_open_classes(self, Hits hits, int first) noexcept
    cdef int _credit(self, Hits hits, int first, int group) noexcept
    @cython.locals(lemma=int, kind=int)
    cdef void _judge_lemmas(self, Hits hits, int first) noexcept
    cdef void _add_guesses(self, Hits hits, int casing, int groups) except *
    cdef inline int _group(self, Hits hits, int hit) noexcept
    cdef Key _entry_key(self, Hits hits, int hit) noexcept
    cdef double _entry_total(self, Hits hits, int first, int hit) noexcept
    cdef double _open_class_total(self, Hits hits) noexcept
    cdef void _scale(self, Hits hits, int first, int groups, double factor) noexcept
    cdef void _prune(self, Hits hits, int first, int group) noexcept
    cdef void _keep_longest_ending(self, Hits hits, int first) noexcept

cdef double _capital_rate(int casing, bint inside_sentence) noexcept
