"""What a new user does first. Run by the Python into which the package has been installed."""

import importlib.metadata
import json
import re
from pathlib import Path

import numpy as np

import bandwright

# A tone in the middle of each way, faded in and out so that it has no other frequency.
seconds = np.arange(44100) / 44100
tones = np.array([np.hanning(44100) * np.sin(2 * np.pi * hertz * seconds) / 4 for hertz in (50, 400, 5000)])
ways = bandwright.crossover(tones.sum(axis=0).astype(np.float32), 44100, split=[120, 800])
np.testing.assert_allclose(np.linalg.norm(ways, axis=1), np.linalg.norm(tones, axis=1), rtol=1e-4)
np.testing.assert_allclose(ways[:, 4095 : 4095 + 44100], tones, atol=1e-5)

# A low-pass halves the waves at its cutoff. These are symmetric about the edges, which reflect.
waves = np.tile(np.cos(2 * np.pi * (np.arange(96) + 0.5) / 8), (64, 1))
smooth = bandwright.filter_image((2 + waves).astype(np.float32), lowpass="8px")
np.testing.assert_allclose(smooth, 2 + waves / 2, atol=1e-5)

report = {
    "versions": [bandwright.__version__, importlib.metadata.version("bandwright")],
    "package": bandwright.__file__,
    "libraries": sorted(set(re.findall(r"/\S*/lib(?:hwy|fmt)\S*", Path("/proc/self/maps").read_text()))),
}
print(json.dumps(report))
