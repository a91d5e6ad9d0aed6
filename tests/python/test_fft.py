import ctypes
import inspect

import numpy as np
import pytest
import scipy.fft
from places import LAYOUTS, assert_close, noise, widened

from bandwright import fft

COMPLEX = ["fft", "ifft", "irfft", "hfft"]
REAL = ["rfft", "ihfft"]
TRANSFORMS = [name + suffix for name in COMPLEX + REAL for suffix in ("", "2", "n")]
COSINES = ["dct", "idct", "dctn", "idctn"]


def check(place, name, x, **options):
    theirs = getattr(scipy.fft, name)
    result = place.call(getattr(fft, name), x, **options)
    assert_close(result, theirs(widened(x), **options), theirs(x, **options).dtype)


@pytest.mark.parametrize("name", [*TRANSFORMS, *COSINES, "next_fast_len", "fftshift", "ifftshift"])
def test_signatures_are_scipys(name):
    def parameters(module):
        found = inspect.signature(getattr(module, name)).parameters.values()
        return [(parameter.name, parameter.default) for parameter in found if parameter.name != "device"]

    assert parameters(fft) == parameters(scipy.fft)


@pytest.mark.parametrize("name", TRANSFORMS)
@pytest.mark.parametrize(("norm", "double"), [(None, False), ("ortho", True), ("forward", False)])
def test_transforms_match_scipy(place, name, norm, double):
    dtype = np.dtype("fd"[double] if name.rstrip("2n") in REAL else "FD"[double])
    x = noise((3, 10, 17), dtype)
    check(place, name, x, norm=norm)
    resized = {"s": (12, 9), "axes": (2, 1)} if name[-1] in "2n" else {"n": 12, "axis": 1}
    check(place, name, x, norm=norm, **resized)


@pytest.mark.parametrize("name", COSINES)
@pytest.mark.parametrize("number", [2, 3])
@pytest.mark.parametrize(
    ("norm", "orthogonalize"), [(None, None), ("ortho", None), ("ortho", False), (None, True)]
)
@pytest.mark.parametrize("dtype", [np.float32, np.complex64])
def test_cosine_transforms_match_scipy(place, name, number, norm, orthogonalize, dtype):
    x = noise((10, 12), dtype)
    options = {"type": number, "norm": norm, "orthogonalize": orthogonalize}
    # SciPy ignores orthogonalize for complex input.
    real, imaginary = (getattr(scipy.fft, name)(widened(part), **options) for part in (x.real, x.imag))
    assert_close(place.call(getattr(fft, name), x, **options), real + 1j * imaginary, dtype)
    assert np.array_equal(x, noise((10, 12), dtype))


@pytest.mark.parametrize("dtype", ["?", "u1", "i2", "i8", "f2", "f4", "f8"])
def test_types_are_promoted_as_in_scipy(place, dtype):
    check(place, "fft", noise((3, 12), dtype))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("name", "dtype"), [("fftn", "c8"), ("rfft", "f8"), ("irfft2", "c16"), ("dct", "c8")]
)
def test_any_layout_gives_the_same(layout, name, dtype):
    x = noise((5, 6, 9), dtype)
    expected = getattr(scipy.fft, name)(widened(x))
    result = getattr(fft, name)(LAYOUTS[layout](x))
    assert_close(result, expected, getattr(fft, name)(x).dtype)


def test_a_broadcast_array_and_a_list():
    assert np.array_equal(fft.fft(np.broadcast_to(np.complex64(1), (2, 4))), [[4, 0, 0, 0]] * 2)
    assert np.array_equal(fft.fft([1, 2, 3, 4]), [10, -2 + 2j, -2, -2 - 2j])


def test_empty_arrays(place):
    assert place.call(fft.rfft, np.zeros((0, 8), np.float32)).shape == (0, 5)
    assert np.array_equal(place.call(fft.fft, np.zeros((2, 0)), n=4), np.zeros((2, 4)))
    with pytest.raises(ValueError, match="at least 1 point"):
        place.call(fft.fft, np.zeros((2, 0)))


def test_the_input_is_left_intact():
    x = np.array([[6, -2], [-4, 0]], complex)
    assert np.allclose(fft.irfft2(x, overwrite_x=True), [[0, 1], [2, 3]])
    assert np.array_equal(x, [[6, -2], [-4, 0]])


def test_shifts(place):
    x = noise((5, 6))
    for name, axes in (("fftshift", None), ("ifftshift", None), ("ifftshift", 0)):
        assert np.array_equal(
            place.get(getattr(fft, name)(place.put(x), axes)), getattr(np.fft, name)(x, axes)
        )


def test_next_fast_len():
    assert [fft.next_fast_len(n) for n in (0, 1, 11, 1021, 44100)] == [0, 1, 12, 1024, 44100]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda x: fft.fft(x, n=0), ValueError, "n must be at least 1"),
        (lambda x: fft.fft(x, n=4.0), TypeError, "integer"),
        (lambda x: fft.fft(x, axis=2), ValueError, "axis 2 is out of bounds"),
        (lambda x: fft.fft(x, norm="unit"), ValueError, "norm must be one of"),
        (lambda x: fft.fft(x, workers=0), ValueError, "workers"),
        (lambda x: fft.fft(x, device="tpu"), ValueError, "unknown device 'tpu'"),
        (lambda x: fft.fft(x, device="cuda:99"), ValueError, "cuda:99"),
        (lambda x: fft.fft(x, n=1 << 44), MemoryError, "memory"),
        (lambda x: fft.fft(x, n=1 << 70), MemoryError, "memory"),
        (lambda x: fft.fftn(x, axes=(0, -2)), ValueError, "twice"),
        (lambda x: fft.fftn(x, s=(4, 4, 4)), ValueError, "only 2 axes"),
        (lambda x: fft.rfft(x + 1j), TypeError, "complex"),
        (lambda x: fft.fft(x.astype(str)), TypeError, "numbers"),
        (lambda x: fft.fft(np.ma.masked_less(x, 0)), ValueError, "masked"),
        (lambda x: fft.dct(x, type=4), NotImplementedError, "type 4"),
    ],
)
def test_bad_arguments(call, error, words):
    with pytest.raises(error, match=words):
        call(noise((4, 4)))


def test_the_backend_follows_scipys_count_of_workers(monkeypatch):
    counts = []
    monkeypatch.setattr(fft, "transform", lambda *arguments: counts.append(arguments[5]))
    with scipy.fft.set_backend(fft, only=True):
        scipy.fft.fft([1])
        scipy.fft.dct([1], 2, None, -1, None, False, 3)
        with scipy.fft.set_workers(2):
            scipy.fft.dct([1], 2, None, -1, None, False)
    assert counts == [1, 3, 2]


def test_a_dask_array_is_not_computed_unasked():
    with pytest.raises(TypeError, match="compute"):
        fft.fft(pytest.importorskip("dask.array").ones(4))


def test_the_backend_serves_what_we_have_and_declines_the_rest():
    x = noise(16, np.float64)
    lacking = [
        scipy.fft.dst,
        lambda x: scipy.fft.dct(x, type=1),
        lambda x: scipy.fft.fft(x.astype(np.longdouble)),
    ]
    expected = [call(x) for call in lacking]
    with scipy.fft.set_backend(fft, only=True):
        assert np.array_equal(scipy.fft.rfft(x=x, n=12), fft.rfft(x, 12))
        for call in lacking:
            with pytest.raises(NotImplementedError):
                call(x)
    with scipy.fft.set_backend(fft):
        assert all(np.array_equal(call(x), result) for call, result in zip(lacking, expected, strict=True))


def export_as_cupy_does(_family, array):
    """With each stride's bytes divided as an unsigned number."""
    capsule = array.__dlpack__()
    address_in = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    tensor = address_in(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, b"dltensor")
    strides_offset = 32
    strides = ctypes.POINTER(ctypes.c_uint64).from_address(tensor + strides_offset)
    for axis, stride in enumerate(array.strides):
        strides[axis] = stride % 2**64 // array.itemsize
    return capsule


def test_a_negative_stride_may_lack_its_top_bits(monkeypatch):
    x = noise(3**10)[::-1]
    expected = fft.dct(x)
    monkeypatch.setattr("bandwright._arrays.Family.export", export_as_cupy_does)
    assert_close(fft.dct(x), expected, np.float32)
