# The C types of motion.py, which must give the same results without them.
cimport cython

cdef double _POSITION_SCALE, _ROTATION_SCALE, _ROUNDER, _FARTHEST, _MOST_DEGREES

cdef class Motion:
    cdef public object node, log, x, y, rotation

@cython.locals(count=Py_ssize_t, row=Py_ssize_t, x=double, y=double, rotation=double)
cdef _pack_one_by_one(list poses)

@cython.locals(whole=cython.longlong)
cdef inline int _put(bytearray packed, Py_ssize_t index, double steps) except -1

@cython.locals(n=Py_ssize_t)
cdef _blend_one_by_one(dict poses, const double[:, :] start, const double[:, :] end, double share)
