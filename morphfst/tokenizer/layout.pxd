cimport cython

from morphfst.tokenizer.characters cimport Characters, line_ends

cdef Py_ssize_t NEARBY_LINES, CASE_REACH, NARROWEST, USUAL_WIDTH, WIDEST, FULL_PERCENT, SURE_POINTS

@cython.final
cdef class Line:
    cdef Characters characters
    cdef Py_ssize_t first, end, following, length, with_next_word
    cdef bint ends_paragraph, is_cut_off, before_small, has_mark

    @cython.locals(end=Py_ssize_t, word_end=Py_ssize_t)
    cdef void read(self, str text, Py_ssize_t start) noexcept
    cdef bint is_shorter_than(self, Line other) noexcept

@cython.final
cdef class Layout:
    cdef Characters characters
    cdef object vocabulary

    @cython.locals(start=Py_ssize_t, is_narrow=bint, is_whole=bint, nearby=str)
    cdef int judge(self, str text, Py_ssize_t end, Py_ssize_t following, bint final) except -2
    @cython.locals(line=Line, has_mark=bint, start=Py_ssize_t)
    cdef int _judge_column(self, str text, Py_ssize_t end, bint is_whole) except -2
    @cython.locals(line=Line, other=Line, points=int, weight=int, start=Py_ssize_t, is_listed=bint, is_narrow=bint)
    cdef int _weigh(self, str text, Py_ssize_t end, bint has_case, bint is_whole) except -2
    cdef int _item_points(self, str text, Line line, bint is_listed) noexcept
    @cython.locals(points=int, start=Py_ssize_t)
    cdef int _own_points(self, str text, Line line, bint has_case) except? -100
    @cython.locals(start=Py_ssize_t, is_number=bint)
    cdef Py_UCS4 _marker(self, str text, Py_ssize_t at) noexcept
    @cython.locals(has_capital=bint, has_small=bint, at=Py_ssize_t)
    cdef bint _has_case(self, str text, Py_ssize_t start, Py_ssize_t end) noexcept

@cython.locals(is_last=bint, is_wrapped=bint)
cdef int _vote(Line other, Line line, bint has_case) noexcept
cdef Py_ssize_t _line_start(str text, Py_ssize_t at) noexcept
cdef bint _is(str text, Py_ssize_t at, Py_UCS4 sign) noexcept
