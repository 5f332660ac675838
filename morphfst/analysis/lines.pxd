cimport cython

from morphfst.analysis.hits cimport Hits
from morphfst.analysis.lookup cimport Lookup
from morphfst.analysis.ranking cimport Ranking
from morphfst.text.output cimport Bytes, ConstBytes, Output, write_probability

ctypedef const int[::1] Codes

cdef Py_ssize_t BYTES_AT_ONCE, SLACK, OTHER_COLUMNS

@cython.final
cdef class Pieces:
    cdef Output draft
    cdef long long[::1] starts, sizes
    cdef Py_ssize_t kept

    cdef inline void clear(self, Py_ssize_t count) noexcept
    cdef void make_room(self, Py_ssize_t number) except *
    cdef inline int keep(self, Py_ssize_t number) except -1

@cython.final
cdef class LineWriter:
    cdef Lookup lookup
    cdef Hits hits
    cdef Ranking ranking
    cdef int[::1] line_lemmas, line_tags
    cdef object file
    cdef Py_ssize_t best
    cdef Output output
    cdef Pieces spellings, tags, sources

    @cython.locals(start=Py_ssize_t, end=Py_ssize_t, codes=Codes)
    cpdef write(self, str text)
    cpdef add(self, str word)
    cpdef flush(self)
    cdef int _add_hits(self, str word) except -1
    @cython.locals(tag=Py_ssize_t, lemma=Py_ssize_t, room=Py_ssize_t)
    cdef Py_ssize_t _spell_columns(self, str word, Py_ssize_t count) except -1
    cdef void _spell_tagging(self, int reading, Py_ssize_t number) except *
    @cython.locals(spelling_bytes=ConstBytes, tag_bytes=ConstBytes, source_bytes=ConstBytes, target=Bytes)
    cdef int _add_lines(self, Py_ssize_t count) except -1

cdef Py_ssize_t _copy(ConstBytes source, Py_ssize_t start, Py_ssize_t size, Bytes target, Py_ssize_t at,
                      Py_ssize_t block) noexcept
