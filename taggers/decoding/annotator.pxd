cimport cython

from taggers.decoding.session cimport Session

cdef object _new

@cython.final
cdef class Annotator:
    cdef readonly Session session
    cdef object printed
    cdef bint confidence, rejected
    cdef int longest
    cdef str text
    cdef long long offset
    cdef const int[::1] starts, ends, sentences, sizes
    cdef dict splits, joined

    cpdef void open(self, batch) except *
    @cython.locals(form=str, place=int)
    cdef void learn_words(self) except *
    cpdef void decode(self, int sentence) except *
    cpdef list words(self, int sentence)
    @cython.locals(form=str, forms=list, piece=int, place=int)
    cpdef list tag_sentences(self, list sentences)
    cdef object word(self, int place, str form, start, end)
    @cython.locals(each=int, candidate=int)
    cpdef tuple other_readings(self, int place)
