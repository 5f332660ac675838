cimport cython

from morphfst.analysis.cascade cimport Cascade
from morphfst.analysis.hits cimport Hits
from morphfst.analysis.lookup cimport Analysis, new_analysis
from morphfst.analysis.readings cimport Readings
from morphfst.text.output cimport Output

cdef int LOWER, CAPITAL, UPPER, ABBREVIATION, LEXICON, UNKNOWN, UNFIT, FITS, IS_ASKED_FOR

@cython.final
cdef class Request:
    cdef object pattern
    cdef list tags
    cdef readonly list patterns
    cdef bytearray known
    cdef bint has_features

    cdef int fit(self, Py_ssize_t number) except -1

@cython.locals(form=Analysis, total=double)
cpdef list _normalized(list forms)

@cython.final
cdef class Generator:
    cdef Cascade cascade
    cdef Readings readings
    cdef Request request
    cdef Hits hits, form_hits
    cdef Output output
    cdef object inverted, spelling, case, paths, endings, lookup
    cdef readonly object compounds
    cdef readonly bint is_listed
    cdef tuple changes
    cdef list tags
    cdef dict shown
    cdef str part, key
    cdef Py_ssize_t most
    cdef bint lower_lemmas

    cpdef list generate(self, str lemma, Request request, Py_ssize_t most)
    @cython.locals(form=Analysis)
    cdef bint _show_stand_ins(self, str lemma) except -1
    cdef bint _show_changed(self, str lemma) except -1
    cdef bint _wants_more(self) except -1
    @cython.locals(start=Py_ssize_t, lowered=str, letters=str)
    cdef _show_unlisted(self, str lemma)
    @cython.locals(reading=int)
    cdef _find(self, str part, str key, int casing)
    cdef bint _find_listed(self, str lemma) except -1
    @cython.locals(top=double)
    cdef _show_likeliest(self, str head, str name, str common, double share)
    @cython.locals(has_name=bint)
    cdef void _prefer_names(self) noexcept
    @cython.locals(place=cython.longlong, hit=Py_ssize_t, reading=cython.longlong, kind=int, is_chosen=bint)
    cdef _show(self, str head, str name, str common, int least_fit, set kinds=*)
    cdef int _fit(self, Py_ssize_t hit) except -1
    @cython.locals(reading=int)
    cdef _show_paths(self, str head, str name, str common, int least_fit, int root)
    cdef _add_form(self, str head, str name, str common, str text, int reading, double weight)
    cdef str _text(self, Hits hits, Py_ssize_t hit)
