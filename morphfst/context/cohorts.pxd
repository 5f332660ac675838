cimport cython

from morphfst.numbering cimport Numbering

cdef int NO_TAG, EDGE_TAG, CLASS_BITS

@cython.final
cdef class Kinds:
    cdef object tags, alternatives
    cdef int[::1] owners
    cdef list features
    cdef int feature_count, width
    cdef dict value_bits, described_tags
    cdef Numbering numbers
    cdef unsigned char[::1] fits
    cdef long long[::1] values

    @cython.locals(key=cython.longlong)
    cdef int find(self, int tag, bint capital, int form_class, int lemma_class) except -1
    @cython.locals(bits=bytes, alternative=int, description=int)
    cdef int describe(self, int kind, int tag, bint capital, int form_class, int lemma_class) except -1
    cdef tuple describe_tag(self, int number, bint capital)
    @cython.locals(bits=object)
    cdef object value_set(self, value)
    cdef inline bint is_a(self, int kind, int description) noexcept
    cdef inline long long value(self, int kind, int feature) noexcept

@cython.final
cdef class Classifier:
    cdef object classes
    cdef dict named
    cdef tuple beginnings, endings
    cdef bint is_used

    cdef int find(self, str key) except -1

@cython.final
cdef class Cohorts:
    cdef Kinds table
    cdef object key
    cdef Classifier forms, lemmas
    cdef int end, form_class, lemma_class
    cdef readonly int size, width
    cdef bint capital
    cdef str lemma
    cdef int[::1] starts, kinds
    cdef float[::1] shares
    cdef unsigned char[::1] some, every

    cpdef void clear(self) noexcept
    cpdef int open(self, str form, bint capital) except -1
    cpdef int add(self, int tag, str lemma, double share) except -1
    @cython.locals(some=int, every=int, byte=int, reading=int)
    cpdef int close(self) except -1
    cdef inline int count(self, int cohort) noexcept
    cdef inline bint can_be(self, int cohort, int description) noexcept
    cdef inline bint must_be(self, int cohort, int description) noexcept
    cpdef bint has_reading(self, int cohort, int place, int description) noexcept
    cdef inline bint fits(self, int reading, int description) noexcept
