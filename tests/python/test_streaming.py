import pickle

import numpy as np
import pytest
from places import assert_close, noise
from test_convolve import exact

from bandwright import Convolver


def streamed(place, convolver, x, cuts, axis=-1):
    results = []
    for piece in np.split(x, cuts, axis):
        results.append(place.get(convolver.process(place.put(piece))))
        assert results[-1].shape[axis] == piece.shape[axis]
    return np.concatenate([*results, place.get(convolver.flush())], axis)


@pytest.mark.parametrize("taps", [1, 50, 1025, 9000])
@pytest.mark.parametrize("first", [0, 1, 256, 5000])
def test_pieces_of_any_size_join_to_the_whole_with_no_latency(place, taps, first):
    x, h = noise((2, 12000)), noise(taps, seed=1)
    convolver = Convolver(place.put(h), **place.options)
    cuts = [first, *sorted(np.random.default_rng(taps).integers(first, 12000, 9)), 12000]
    for _ in range(2):
        assert_close(streamed(place, convolver, x, cuts), exact(x, h), np.float32)


@pytest.mark.parametrize(
    ("signal", "filters", "result"), [("i2", "f8", "f4"), ("c8", "f4", "c8"), ("f8", "c8", "c16")]
)
def test_types_axes_and_broadcasting(place, signal, filters, result):
    x, h = noise((3000, 1), signal), noise((1500, 3), filters, seed=1)
    convolver = Convolver(h, axis=0, block=64, **place.options)
    assert_close(streamed(place, convolver, x, [100, 2000], axis=0), exact(x.T, h.T).T, result)


def test_reset_drops_the_stream_and_the_next_may_differ(place):
    h = noise(2000, seed=1)
    convolver = Convolver(h, **place.options)
    for x in (noise((2, 3000)), noise((2, 3000)), noise(3000, np.float64)):
        assert_close(streamed(place, convolver, x, [100]), exact(x, h), x.dtype)
        convolver.process(place.put(x[..., :100]))
        convolver.process(place.put(x))
        convolver.reset()
    assert place.get(convolver.flush()).shape == (0,)


def test_the_taps_are_copied():
    h = np.array([2.0])
    convolver = Convolver(h)
    h[0] = 3
    assert convolver.process([1.0]).tolist() == [2]


def test_a_sound_cards_block_gives_a_warning_unless_the_axis_is_given():
    with pytest.warns(UserWarning, match="axis=0"):
        Convolver([1, 2]).process(np.ones((512, 2)))
    assert Convolver([1, 2], axis=-1).process(np.ones((512, 2))).shape == (512, 2)


def test_it_pickles_between_streams():
    convolver = pickle.loads(pickle.dumps(Convolver([[2.0], [3.0]])))
    assert convolver.flush().shape == (2, 0)
    assert convolver.process([1.0]).tolist() == [[2], [3]]
    with pytest.raises(TypeError, match="mid-stream"):
        pickle.dumps(convolver)


def test_a_refused_block_leaves_the_stream_as_it_was():
    x, h = noise(3000), noise(2000, seed=1)
    convolver = Convolver(h)
    first = convolver.process(x[:100])
    for block, error, words in (
        ([0, np.nan], ValueError, "frame 101"),
        (np.ones((2, 5)), ValueError, "channels"),
        ([1j], TypeError, "complex"),
    ):
        with pytest.raises(error, match=words):
            convolver.process(block)
    assert_close(
        np.concatenate([first, convolver.process(x[100:]), convolver.flush()]), exact(x, h), np.float32
    )


@pytest.mark.parametrize(
    ("h", "options", "words"),
    [
        ([], {}, "at least one tap"),
        ([1, np.nan], {}, "not finite"),
        ([1], {"block": 0}, "block"),
        ([1], {"device": "abacus"}, "abacus"),
    ],
)
def test_bad_arguments(h, options, words):
    with pytest.raises(ValueError, match=words):
        Convolver(h, **options)
