"""Checks the kernel of row_sums.cu against NumPy. Give it the library's path."""

import ctypes
import sys

import numpy as np


def main(path: str) -> int:
    library = ctypes.CDLL(path)
    floats = np.ctypeslib.ndpointer(np.float32, flags="C_CONTIGUOUS")
    library.row_sums.argtypes = [floats, floats, ctypes.c_int, ctypes.c_int]

    matrix = np.random.default_rng(1).standard_normal((50, 1000), np.float32)
    sums = np.zeros(len(matrix), np.float32)
    status = library.row_sums(matrix, sums, *matrix.shape)
    agrees = status == 0 and np.allclose(sums, matrix.sum(axis=1), atol=1e-4)
    print("The sums", "agree with" if agrees else "differ from", "NumPy's.")

    if not hasattr(library, "simcc_error_count"):  # nvcc has built it.
        print("It ran on the GPU.")
        return not agrees
    errors = library.simcc_error_count()
    print("It ran on the simulator. Errors found:", errors)
    return not agrees or errors > 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
