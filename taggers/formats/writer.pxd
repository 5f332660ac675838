cimport cython

from morphfst.text.output cimport Output
from taggers.decoding.annotator cimport Annotator
from taggers.decoding.session cimport Session

@cython.locals(code=int)
cdef bint _is_space(str text, Py_ssize_t place) except -1

cdef class Writer:
    cdef readonly Session session
    cdef readonly Annotator annotator
    cdef readonly Output output
    cdef readonly bint confidence, rejected
    cdef readonly str name

    cpdef void add_sentence(self, int sentence, long long number) except *

cdef class ConlluWriter(Writer):
    cdef list columns
    cdef object xpos, spacing, morphemes
    cdef list morpheme_notes
    cdef bint is_composed

    @cython.locals(place=int, token=int, form=str, spacing=bytes)
    cpdef void add_sentence(self, int sentence, long long number) except *
    @cython.locals(start=Py_ssize_t, end=Py_ssize_t, first=Py_ssize_t, last=Py_ssize_t, reach=Py_ssize_t, is_joined=bint, is_plain=bint, has_gap=bint, text=str, after=str, before=str)
    cdef bytes spacing_note(self, int token, bint is_first, bint is_last)
    cdef int gloss(self, int sentence) except -1
    cdef int add_token(self, int token) except -1
    cdef int add_id(self, int place) except -1
    cdef int add_word(self, int place, bytes spacing) except -1
    cdef int add_lemma(self, int place) except -1
    cdef bint add_notes(self, int place) except -1

cdef class RowFiller(ConlluWriter):
    cdef Py_ssize_t copied

    cpdef void add_sentence(self, int sentence, long long number) except *
    cdef void fill_notes(self, int place) except *
    @cython.locals(is_blank=bint, index=Py_ssize_t, end=Py_ssize_t)
    cdef void copy_rest_of_sentence(self, int sentence) except *
    @cython.locals(end=Py_ssize_t, is_crlf=bint)
    cdef Py_ssize_t cell_end(self) except -1
    cdef void skip_cell(self) except *
    cdef void replace_cell(self, str value) except *
    cdef void copy(self, Py_ssize_t end) except *
