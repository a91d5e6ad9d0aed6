"""Memory, threads and forks."""

import gc
import linecache
import subprocess
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from places import assert_close, noise

import bandwright
from bandwright import _plans, fft

TAPS = noise(300, seed=1)
JOBS = {
    "fft": fft.fft2,
    "convolve": lambda x, **options: bandwright.convolve(x, TAPS, **options),
    "crossover": lambda x, **options: bandwright.crossover(x, 8000, 1000, taps=255, **options),
    "stream": lambda x, **options: bandwright.Convolver(TAPS, **options).process(x),
    "filter": lambda x, **options: bandwright.filter_image(x, lowpass=0.1, **options),
    "sobel": bandwright.sobel,
    "deconvolve": lambda x, **options: bandwright.deconvolve(x, np.ones((3, 3)), iterations=2, **options),
}


def in_new_process(program):
    return subprocess.run(
        [sys.executable, "-c", program],
        cwd=Path(__file__).parent,
        check=True,
        text=True,
        stdout=subprocess.PIPE,
        timeout=300,
    ).stdout


@pytest.mark.parametrize("job", ["fft", "convolve", "filter", "sobel"])
@pytest.mark.parametrize("layout", [lambda x: x[:, ::2], lambda x: x[::-1].T])
def test_a_strided_input_is_not_copied(job, layout):
    x = layout(noise((1024, 1024), np.complex64 if job == "fft" else np.float32))
    tracemalloc.start()
    result = JOBS[job](x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert result.nbytes <= peak < result.nbytes + x.nbytes / 16


def test_the_cache_keeps_the_plans_used_last():
    bandwright.clear_cache()
    x = noise(8)
    fft.fft(x)
    [favourite] = _plans._entries.values()
    for length in range(9, 200):
        fft.fft(noise(length))
        fft.fft(x)
    assert len(_plans._entries) == _plans.MOST_PLANS
    assert _plans._entries[favourite.key] is favourite


def test_the_cache_is_bounded_by_its_plans_memory(monkeypatch):
    bandwright.clear_cache()
    monkeypatch.setattr(_plans, "MOST_SHARE", bandwright._engine.share_of_host(10 << 20))
    for rows in range(8):
        # Each holds 4 bytes a pixel.
        JOBS["filter"](np.zeros((1024 - rows, 1024), np.uint8))
    assert 2 <= len(_plans._entries) <= 3


def test_memory_levels_off_over_a_thousand_lengths():
    growth = in_new_process("""
import resource, numpy, bandwright
def peak_after(lengths):
    for length in lengths:
        bandwright.fft.fft(numpy.ones(length, complex))
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
before = peak_after(range(6000, 5700, -1))
print(peak_after(range(5700, 5000, -1)) - before)
""")
    assert int(growth) < 30 << 10


def test_a_plans_share_covers_the_memory_that_it_holds():
    output = in_new_process("""
import resource, numpy, bandwright
from bandwright import _engine, _plans
_plans.MOST_SHARE = _engine.share_of_host(100 << 20)
image, mask = numpy.zeros((2, 1000, 1000), bool)
def peak_after(rows):
    for row in rows:
        mask[row] = True
        bandwright.filter_image(image, mask=mask)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
before = peak_after([0])
print(peak_after(range(1, 30)) - before)
""")
    assert int(output) < 130 << 10


def test_clearing_the_cache_gives_the_memory_back():
    output = in_new_process("""
import numpy, bandwright
def resident_pages():
    return int(open("/proc/self/statm").read().split()[1])
sound, taps = numpy.ones(1 << 21, numpy.float32), numpy.ones(1 << 19, numpy.float32)
bandwright.convolve(sound[:9], taps[:9])
before = resident_pages()
bandwright.convolve(sound, taps, threads=8)
held = resident_pages() - before
bandwright.clear_cache()
print((resident_pages() - before) / held)
""")
    assert float(output) < 0.25


@pytest.mark.parametrize("job", JOBS)
def test_nothing_waits_for_the_cycle_collector(job):
    def run():
        JOBS[job](noise((64, 512)))
        bandwright.clear_cache()

    run()
    gc.collect()
    gc.disable()
    try:
        run()
        assert gc.collect() == 0
    finally:
        gc.enable()


def test_many_filters_and_streams_leave_the_cache_alone():
    bandwright.clear_cache()
    bandwright.convolve(noise((20480, 16)), noise((20480, 9)))
    bandwright.Convolver(TAPS).process(noise(100))
    assert len(_plans._entries) == 1


def test_python_ends_cleanly_around_a_daemon_thread():
    in_new_process("""
import threading, numpy, bandwright
begun = threading.Semaphore(0)
def work():
    while True:
        bandwright.fft.rfft(numpy.ones(50000))
        begun.release()
threading.Thread(target=work, daemon=True).start()
for _ in range(20):
    begun.acquire()
""")


def test_threads_get_what_one_alone_would(place):
    arrays = [place.put(noise((64, 480 + 32 * (seed % 2)), seed=seed)) for seed in range(6)]
    work = [(job, x) for job in JOBS.values() for x in arrays] * 2

    def run(item):
        return place.get(item[0](item[1], **place.options))

    expected = list(map(run, work))
    bandwright.clear_cache()
    with ThreadPoolExecutor(8) as pool:
        assert all(map(np.array_equal, pool.map(run, work), expected))


@pytest.mark.parametrize("job", JOBS)
def test_the_gil_is_released(job):
    """With no switching by the clock, a watcher can find this thread in the engine only if that let go."""
    x = noise((512, 512))
    worker, seen, done = threading.get_ident(), threading.Event(), threading.Event()

    def watch():
        while not done.wait(0.0001):
            frame = sys._current_frames()[worker]
            if "family.export(" in linecache.getline(frame.f_code.co_filename, frame.f_lineno):
                seen.set()

    watcher = threading.Thread(target=watch)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    watcher.start()
    try:
        for _ in range(1000):
            if not seen.is_set():
                JOBS[job](x)
    finally:
        done.set()
        sys.setswitchinterval(interval)
        watcher.join()
    assert seen.is_set()


def test_a_child_works_though_forked_while_threads_plan():
    in_new_process("""
import os, signal, threading, numpy, bandwright
from test_process import JOBS, TAPS, noise
x = noise((256, 256))
expected = [job(x) for job in JOBS.values()]
stream = bandwright.Convolver(TAPS)
stream.process(x)
tail = bandwright.convolve(x, TAPS)[:, 256:]
done = threading.Event()
def plan():
    length = 1000
    while not done.is_set():
        bandwright.fft.fft(numpy.ones((32, length := length + 1)))
threads = [threading.Thread(target=plan) for _ in range(2)]
for thread in threads:
    thread.start()
failures = 0
for _ in range(10):
    if (child := os.fork()) == 0:
        signal.alarm(60)
        same = all(numpy.array_equal(job(x), result) for job, result in zip(JOBS.values(), expected))
        os._exit(0 if same and numpy.allclose(stream.flush(), tail, atol=1e-4) else 1)
    failures += os.waitpid(child, 0)[1] != 0
done.set()
assert failures == 0
""")


@pytest.mark.parametrize("device", ["opencl", "cuda"])
def test_a_child_is_refused_its_parents_drivers_and_ends_cleanly(device):
    if not any(found["id"].startswith(device) for found in bandwright.devices()):
        pytest.skip(f"there is no {device} device")
    output = in_new_process(f"""
import os, signal, sys, bandwright
transform = lambda device: bandwright.fft.fft([1j, 1j], device=device)
transform("{device}")
if (child := os.fork()) == 0:
    signal.alarm(60)
    assert transform("cpu")[0] == 2j and len(bandwright.devices()) == 1
    try:
        transform("{device}")
    except ValueError as error:
        print(error)
    sys.exit()
assert os.waitpid(child, 0)[1] == 0 and transform("{device}")[0] == 2j
""")
    assert "'spawn'" in output


@pytest.mark.parametrize("job", ["fft", "convolve", "filter"])
def test_opencl_gives_what_the_cpu_does(job):
    if not any(found["id"].startswith("opencl") for found in bandwright.devices()):
        pytest.skip("there is no OpenCL device")
    x = noise((64, 64))[::-1]
    expected = JOBS[job](x)
    assert_close(JOBS[job](x, device="opencl"), expected, expected.dtype)


def test_another_librarys_array_comes_back_as_its_own_kind():
    class Foreign:
        def __init__(self, array):
            self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__

        def __array_namespace__(self):
            return Foreign

        @staticmethod
        def from_dlpack(array):
            return Foreign(array)

    result = fft.fft(Foreign(np.ones(2)))
    assert isinstance(result, Foreign)
    assert np.from_dlpack(result).tolist() == [2, 0]
