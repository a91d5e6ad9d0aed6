"""What `filter` computes: bands, blurs and kernels, at every kind of edge."""

import numpy as np
import pytest
import skimage.filters
from arrays import Array, random_array
from command import run
from pictures import (
    EDGES,
    SCIPY_MODES,
    Gain,
    assert_filtered,
    butterworth,
    convolved,
    filtered,
    masked,
    random_picture,
    wave,
    write_picture,
)
from scipy import ndimage

LOWPASSES = {
    "": butterworth,
    "--order 5": lambda cutoff: butterworth(cutoff, 5),
    "--shape gaussian": lambda cutoff: lambda f: 2 ** -((f / cutoff) ** 2),
    "--shape ideal": lambda cutoff: lambda f: 1.0 * (f < cutoff),
}


@pytest.mark.parametrize("shape", LOWPASSES)
@pytest.mark.parametrize("edge", ["reflect", "mirror", "wrap"])
def test_every_band(shape: str, edge: str) -> None:
    low, high = LOWPASSES[shape](0.0713), LOWPASSES[shape](1 / 3.7)
    gains: dict[str, Gain] = {
        "--lowpass 0.0713": low,
        "--highpass 3.7px": lambda f: 1 - high(f),
        "--bandpass 0.0713,3.7px": lambda f: (1 - low(f)) * high(f),
        "--bandstop 3.7px,0.0713": lambda f: 1 - (1 - low(f)) * high(f),
    }
    picture = random_array((45, 64), "f4")
    for band, gain in gains.items():
        assert_filtered(
            filtered(picture, f"{band} {shape} --edge {edge}"), masked(picture, gain, edge), picture
        )


@pytest.mark.parametrize("dtype", ["f4", "f8"])
@pytest.mark.parametrize("size", [(1, 9), (9, 1), (2, 2), (67, 101), (128, 30)])
@pytest.mark.parametrize("edge", ["reflect", "mirror", "wrap"])
def test_odd_prime_and_narrow_sizes(dtype: str, size: tuple[int, int], edge: str) -> None:
    picture = random_array(size, dtype)
    expected = masked(picture, butterworth(1 / 8), edge)
    assert_filtered(filtered(picture, f"--lowpass 8px --edge {edge}"), expected, picture)


@pytest.mark.parametrize(("edge", "padding"), [("nearest", "edge"), ("zero", "constant")])
def test_a_band_at_edges_that_do_not_repeat(edge: str, padding: str) -> None:
    picture = random_array((45, 64), "f4")
    expected = masked(np.pad(picture, 100, padding), LOWPASSES["--shape gaussian"](0.1), "wrap")
    actual = filtered(picture, f"--lowpass 0.1 --shape gaussian --edge {edge}")
    assert_filtered(actual, expected[100:-100, 100:-100], picture)


@pytest.mark.parametrize("band", ["lowpass", "highpass"])
@pytest.mark.parametrize("size", [(64, 48), (45, 67)])
def test_agreement_with_scikit_image(band: str, size: tuple[int, int]) -> None:
    picture = random_array(size, "f4")
    expected = skimage.filters.butterworth(picture.astype("f8"), 0.1, high_pass=band == "highpass", order=3)
    assert_filtered(filtered(picture, f"--{band} 0.1 --order 3 --edge wrap"), expected, picture)


@pytest.mark.parametrize("sigma", [0.3, 1, 4.5])
@pytest.mark.parametrize("edge", EDGES)
def test_a_blur_agrees_with_scipy(sigma: float, edge: str) -> None:
    picture = random_array((45, 64), "f4")
    expected = ndimage.gaussian_filter(picture.astype("f8"), sigma, mode=SCIPY_MODES[edge], truncate=10)
    assert_filtered(filtered(picture, f"--blur {sigma} --edge {edge}"), expected, picture)


@pytest.mark.parametrize("size", [(1, 1), (3, 3), (2, 4), (5, 1), (21, 17), (20, 32)])
@pytest.mark.parametrize("edge", EDGES)
def test_a_kernel_agrees_with_scipy(size: tuple[int, int], edge: str) -> None:
    picture, kernel = random_array((45, 64), "f4"), random_array(size)
    actual = filtered(picture, f"--edge {edge}", kernel)
    assert_filtered(actual, convolved(picture, kernel, edge), picture, abs(kernel).sum())


@pytest.mark.parametrize("edge", EDGES)
def test_a_kernel_larger_than_the_picture(edge: str) -> None:
    picture, kernel = random_array((9, 12), "f4"), random_array((23, 30))
    actual = filtered(picture, f"--edge {edge}", kernel)
    assert_filtered(actual, convolved(picture, kernel, edge), picture, abs(kernel).sum())


def test_a_kernel_may_be_a_picture_and_is_not_normalised() -> None:
    picture, kernel = random_array((20, 30), "f4"), random_picture((3, 4))
    write_picture("kernel.png", kernel)
    assert_filtered(
        filtered(picture, "--kernel kernel.png"), convolved(picture, kernel), picture, kernel.sum()
    )


def test_options_multiply() -> None:
    picture, kernel = random_array((45, 64), "f4"), random_array((3, 4))
    expected = masked(picture, lambda f: butterworth(0.25)(f) * (1 - butterworth(0.05)(f)), "wrap")
    expected = convolved(ndimage.gaussian_filter(expected, 0.7, mode="wrap", truncate=10), kernel, "wrap")
    actual = filtered(picture, "--lowpass 4px --highpass 20px --blur 0.7px --edge wrap", kernel)
    assert_filtered(actual, expected, picture, abs(kernel).sum())


@pytest.mark.parametrize("size", [(1, 1), (2, 1), (1, 7), (45, 45), (256, 243), (550, 660)])
def test_a_round_trip_changes_nothing(size: tuple[int, int]) -> None:
    picture = random_picture(size)
    for options in ("", "--blur 0", "--blur 0.01"):
        assert np.array_equal(filtered(picture, options), picture)


@pytest.mark.parametrize("cycles", [(5, 0), (3, 4), (3, -4)])
def test_every_direction_has_the_same_gain(cycles: tuple[int, int]) -> None:
    picture = wave(35, *cycles)
    # A period of 7 pixels is on the cutoff: Butterworth is not squared, and the ideal circle leaves it out.
    assert filtered(picture, "--lowpass 7px --edge wrap") == pytest.approx(picture / 2)
    assert filtered(picture, "--lowpass 7px --edge wrap --shape ideal") == pytest.approx(0 * picture)
    assert filtered(picture, "--highpass 7px --edge wrap --shape ideal") == pytest.approx(picture)


@pytest.mark.parametrize("order", [10, 1000])
def test_a_steep_filter_does_not_overflow(order: int) -> None:
    picture = random_picture((64, 64), "f4")
    actual = filtered(picture, f"--lowpass 0.005 --order {order} --edge wrap")
    assert actual == pytest.approx(np.full_like(picture, picture.mean()), rel=1e-5)


@pytest.mark.parametrize("edge", EDGES)
def test_edges_stay_when_a_kernel_is_padded_with_zeros(edge: str) -> None:
    picture, kernel = random_array((45, 64), "f4"), random_array((11, 11))
    short, padded = (filtered(picture, f"--edge {edge}", taps) for taps in (kernel, np.pad(kernel, 15)))
    assert_filtered(padded, short, picture, abs(kernel).sum())


@pytest.mark.parametrize(
    ("edge", "expected"),
    [
        ("zero", [3, 6, 5]),
        ("wrap", [6, 6, 6]),
        ("reflect", [4, 6, 8]),
        ("mirror", [5, 6, 7]),
        ("nearest", [4, 6, 8]),
    ],
)
def test_edge_modes_are_not_mixed_up(edge: str, expected: list[int]) -> None:
    assert filtered(np.array([[1, 2, 3]], "u1"), f"--edge {edge}", [[1, 1, 1]]).tolist() == [expected]


def test_planes_are_filtered_one_by_one() -> None:
    stack = random_array((2, 3, 20, 30), "f4")
    expected = np.array([[masked(plane, butterworth(0.2)) for plane in planes] for planes in stack])
    assert_filtered(filtered(stack, "--lowpass 0.2"), expected, stack)


@pytest.mark.slow
def test_a_hundred_runs_are_identical(device: str) -> None:
    first: Array = filtered(random_array((768, 1280), "f4"), f"--lowpass 8px --device {device}")
    for _ in range(99):
        run(f"filter in.npy out.npy --lowpass 8px --device {device}")
        assert np.array_equal(np.load("out.npy"), first)
