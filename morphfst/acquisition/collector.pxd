cimport cython

from morphfst.analysis.cascade cimport Cascade
from morphfst.analysis.hits cimport Hits
from morphfst.analysis.stems cimport StemModel
from morphfst.analysis.transducer cimport Transducer
from morphfst.analysis.weights cimport Key, WeightTable, mix

@cython.final
cdef class Collector:
    cdef Cascade cascade
    cdef public Transducer transducer
    cdef public WeightTable lemmas
    cdef Hits hits
    cdef readonly object words, readings, entry_keys, weights, letters, lemma_ends

    @cython.locals(count=int, last_key=Key)
    cpdef int add(self, int number, str word, int casing, int group) except -1

cpdef score_lemmas(StemModel model, const Key[::1] class_keys, const int[::1] letters, const long long[::1] starts,
                   const long long[::1] ends, double[::1] scores)
