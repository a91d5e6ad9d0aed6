"""`sobel`."""

import numpy as np
import pytest
from arrays import Array, random_array
from command import refuse
from pictures import EDGES, SCIPY_MODES, assert_filtered, assert_rounded, processed, random_picture
from scipy import ndimage


def gradient(picture: Array, order: int = 1, edge: str = "nearest") -> Array:
    slopes = [ndimage.sobel(picture.astype("f8"), axis, mode=SCIPY_MODES[edge]) for axis in (0, 1)]
    strength: Array = np.linalg.norm(slopes, order, axis=0)
    return strength


@pytest.mark.parametrize("size", [(1, 1), (1, 7), (7, 1), (45, 67)])
def test_the_defaults_are_exact(size: tuple[int, int]) -> None:
    picture = random_picture(size, highest=80)
    assert np.array_equal(processed("sobel", picture), np.minimum(gradient(picture), 255))


@pytest.mark.parametrize("order", [1, 2])
@pytest.mark.parametrize("edge", EDGES)
def test_norms_edges_and_scale(order: int, edge: str) -> None:
    picture = random_array((30, 41), "f4")
    actual = processed("sobel", picture, f"--norm l{order} --edge {edge} --scale 0.25")
    assert_filtered(actual, gradient(picture, order, edge) / 4, picture, 4)


def test_a_wider_format_or_normalising_keeps_strong_edges(device: str) -> None:
    picture = random_picture((48, 64))
    expected = gradient(picture)
    assert np.array_equal(processed("sobel", picture, f"--format u16 --device {device}"), expected)
    assert_rounded(
        processed("sobel", picture, f"--normalize --device {device}"), expected / expected.max() * 255
    )


@pytest.mark.parametrize("option", ["--scale -1", "--scale inf", "--norm l3", "--tone mean"])
def test_refusals(option: str) -> None:
    refuse(f"sobel absent.png out.png {option}", option.split()[0])
