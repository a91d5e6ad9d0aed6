"""`spectrum`."""

import numpy as np
import pytest
from arrays import Array, random_array
from command import run
from pictures import processed, random_picture, read_picture, wave, write_picture


def drawn(picture: Array) -> Array:
    """From 0 to 1. A third axis is channels."""
    strength = abs(np.fft.fftshift(np.fft.fft2(picture.astype("f8"), axes=(0, 1)), (0, 1)))
    level: Array = np.log1p(32 * strength / strength.mean())
    return level / level.max()


@pytest.mark.parametrize("size", [(1, 1), (1, 2), (7, 1), (30, 41), (45, 64), (32, 32)])
def test_each_plane_is_centred_and_scaled_by_itself(size: tuple[int, int]) -> None:
    stack = random_array((2, *size)) + np.array([0, 5])[:, None, None]
    assert processed("spectrum", stack) == pytest.approx(np.array([drawn(plane) for plane in stack]))


def test_a_wave_is_two_points_with_y_pointing_down() -> None:
    assert np.argwhere(processed("spectrum", wave(32, 5, 3), "--format u8")).tolist() == [[13, 11], [19, 21]]


@pytest.mark.parametrize("unit", [1e-30, 1e37])
def test_the_units_do_not_matter(unit: float) -> None:
    picture = random_array((30, 41))
    assert processed("spectrum", (picture * unit).astype("f4")) == pytest.approx(drawn(picture), abs=1e-4)


def test_black_has_a_black_spectrum() -> None:
    assert not processed("spectrum", np.zeros((4, 5), "f4")).any()


def test_colours_share_a_scale_and_alpha_is_left_out(device: str) -> None:
    picture = random_picture((32, 32, 4)) // np.array([1, 2, 4, 1], "u1")
    write_picture("in.png", picture)
    run(f"spectrum in.png out.png --device {device}")
    assert abs(read_picture("out.png") - 255 * drawn(picture[..., :3])).max() < 0.51


@pytest.mark.parametrize(
    ("dtype", "output", "white"), [("f4", "out.png", 65535), ("i1", "out.pgm", 255), ("u2", "out.jpg", 255)]
)
def test_any_type_can_be_drawn_in_any_file(dtype: str, output: str, white: int) -> None:
    picture = random_picture((30, 41), dtype)
    np.save("in.npy", picture)
    run(f"spectrum in.npy {output}")
    assert abs(read_picture(output) / white - drawn(picture)).mean() < 0.01
