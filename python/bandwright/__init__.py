"""Fourier filtering for sound and images, on the CPU, CUDA and OpenCL.

Arrays are NumPy's, or any with DLPack. One on a GPU is used where it lies, in order with its framework's
current stream, and the same kind of array comes back. Every function releases the GIL.

>>> import bandwright
>>> bandwright.convolve([1.0, 2.0, 3.0], [1.0, 1.0]).round(6)
array([1., 3., 5., 3.])
"""

from bandwright import fft
from bandwright._convolve import convolve
from bandwright._crossover import crossover
from bandwright._devices import devices
from bandwright._engine import version as _version
from bandwright._images import deconvolve, filter_image, sobel
from bandwright._plans import clear_cache
from bandwright._streaming import Convolver

__version__: str = _version
__all__ = [
    "Convolver",
    "clear_cache",
    "convolve",
    "crossover",
    "deconvolve",
    "devices",
    "fft",
    "filter_image",
    "sobel",
]
