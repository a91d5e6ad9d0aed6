"""Has SciPy's own functions use Bandwright's transforms."""

import numpy as np
import scipy.fft
import scipy.signal

import bandwright

tone = np.sin(2 * np.pi * 1000 * np.arange(48000) / 48000)
with scipy.fft.set_backend(bandwright.fft):
    frequencies, power = scipy.signal.welch(tone, fs=48000, nperseg=4800)

print("the peak is at", frequencies[power.argmax()], "Hz")
assert frequencies[power.argmax()] == 1000
