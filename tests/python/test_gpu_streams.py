"""Arrays on a GPU are used in order with their framework's current stream, and the host never waits."""

import numpy as np
import pytest
from places import Place, assert_close, noise
from test_process import JOBS, TAPS

import bandwright

SPIN = 'extern "C" __global__ void spin(long long n) { for (auto end = clock64() + n; clock64() < end;) {} }'
CYCLES = 1_000_000_000


class Streams:
    def __init__(self, gpu):
        self.cuda, self.is_torch = gpu.library.cuda, gpu.name == "torch"
        self._kernel = None if self.is_torch else gpu.library.RawKernel(SPIN, "spin")
        self.hold_up(1)

    def make(self):
        return self.cuda.Stream() if self.is_torch else self.cuda.Stream(non_blocking=True)

    def using(self, stream):
        return self.cuda.stream(stream) if self.is_torch else stream

    def hold_up(self, cycles=CYCLES):
        """Keeps the current stream busy, and returns a function that says whether that has ended."""
        self.cuda._sleep(cycles) if self.is_torch else self._kernel((1,), (1,), (np.int64(cycles),))
        event = self.cuda.Event()
        event.record()
        return event.query if self.is_torch else lambda: event.done


def check_in_order(gpu, stream, job, expected):
    """The input is written behind a long kernel, and wiped straight after the call."""
    streams = Streams(gpu)
    with streams.using(stream):
        values = gpu.put(noise((256, 512)))
        x = values * 0
        # The first round plans, and fills the framework's pool of memory.
        for cycles in (1, CYCLES):
            result = None
            has_ended = streams.hold_up(cycles)
            x += values
            result = job(x) * 1
            x *= 0
        assert not has_ended(), "the call waited for the device"
        assert_close(gpu.get(result), expected, expected.dtype)


@pytest.mark.parametrize("job", [name for name in JOBS if name != "stream"])
def test_calls_keep_their_place_on_a_stream_of_the_callers(gpu, job):
    check_in_order(gpu, Streams(gpu).make(), JOBS[job], JOBS[job](noise((256, 512))))


def test_so_do_taps_that_are_still_being_computed(gpu):
    x = noise((256, 512))
    expected = bandwright.convolve(x, x[0, :300])
    check_in_order(gpu, Streams(gpu).make(), lambda x: bandwright.convolve(x, x[0, :300]), expected)


def test_so_does_a_convolver(gpu):
    taps = noise(5000)
    convolver = bandwright.Convolver(taps)

    def job(x):
        return gpu.library.concatenate([convolver.process(x), convolver.flush()], -1)

    check_in_order(gpu, Streams(gpu).make(), job, bandwright.convolve(noise((256, 512)), taps))


def test_the_default_streams_too(gpu):
    cuda = gpu.library.cuda
    for stream in [cuda.default_stream()] if gpu.name == "torch" else [cuda.Stream.null, cuda.Stream.ptds]:
        check_in_order(gpu, stream, JOBS["filter"], JOBS["filter"](noise((256, 512))))


def test_streams_share_a_plan_without_sharing_its_scratch(gpu):
    streams = Streams(gpu)
    images = [noise((2048, 2048), seed=seed) for seed in range(4)]
    pending = [(streams.make(), gpu.put(image)) for image in images]
    gpu.get(JOBS["filter"](pending[0][1]))
    results = []
    for stream, x in pending:
        with streams.using(stream):
            streams.hold_up(CYCLES // 100)
            results.append([JOBS["filter"](x) for _ in range(5)])
    for (stream, _), image, repeats in zip(pending, images, results, strict=True):
        stream.synchronize()
        expected = JOBS["filter"](image)
        for result in repeats:
            assert_close(gpu.get(result), expected, np.float32)


def test_views_are_used_where_they_lie(gpu):
    z = noise((64, 600), np.complex64)
    views = [
        lambda z: z.T,
        lambda z: z[:, 1::3],
        lambda z: z.conj(),
        lambda z: z.imag,
        lambda z: z.conj().imag,
    ]
    for view in views if gpu.name == "torch" else [*views, lambda z: z[::-1, ::-1]]:
        for job in ("fft", "convolve", "filter"):
            expected = JOBS[job](view(z))
            assert_close(gpu.get(JOBS[job](view(gpu.put(z)))), expected, expected.dtype)


def test_a_reversed_view_may_take_several_passes():
    cupy = Place.open("cupy")
    x = noise(3**10)
    assert_close(cupy.get(bandwright.fft.dct(cupy.put(x)[::-1])), bandwright.fft.dct(x[::-1]), np.float32)


def test_taps_may_be_any_view_of_the_other_librarys():
    cupy, torch = Place.open("cupy"), Place.open("torch")
    x, h = noise(1000), noise(50, np.complex64)
    for signal, taps, view in [(torch, cupy, lambda h: h[::-1]), (cupy, torch, lambda h: h.conj().imag)]:
        expected = bandwright.convolve(x, view(h))
        result = bandwright.convolve(signal.put(x), view(taps.put(h)))
        assert_close(signal.get(result), expected, expected.dtype)


def test_another_device_than_the_arrays_is_refused(gpu):
    with pytest.raises(ValueError, match="the array is on cuda:0"):
        bandwright.convolve(gpu.put(TAPS), TAPS, device="cpu")


def test_a_gradient_is_never_dropped_silently():
    torch = pytest.importorskip("torch")
    x = torch.ones(4, requires_grad=True)
    with pytest.raises(ValueError, match="detach"):
        bandwright.fft.fft(x)
    with torch.no_grad():
        assert bandwright.fft.fft(x.bfloat16())[0] == 4


def test_a_third_librarys_array_comes_back_as_its_own_kind(gpu, monkeypatch):
    monkeypatch.setenv("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    jax = pytest.importorskip("jax")
    x = noise((64, 600))
    result = JOBS["convolve"](jax.numpy.asarray(x))
    assert isinstance(result, jax.Array)
    assert_close(np.asarray(result), JOBS["convolve"](x), np.float32)


def test_a_third_library_may_reuse_the_input_at_once(monkeypatch):
    monkeypatch.setenv("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    streams, jax = Streams(Place.open("cupy")), pytest.importorskip("jax")
    x = noise((64, 600))
    values = jax.numpy.asarray(x)
    # The first round plans and compiles.
    for cycles in (1, CYCLES):
        with streams.using(streams.make()):
            streams.hold_up(cycles)
            result = JOBS["convolve"](values * 1)
        jax.block_until_ready([values * 0 for _ in range(8)])
        assert_close(np.asarray(result), JOBS["convolve"](x), np.float32)
