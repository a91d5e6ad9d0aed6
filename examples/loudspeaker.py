"""Splits sound into three ways, then sends one through a room, piece by piece."""

import numpy as np

import bandwright

rate = 44100
random = np.random.default_rng(1)
music = random.standard_normal((2, rate), np.float32)

ways = bandwright.crossover(music, rate, split=[120, 2000], length="aligned")
print("ways, channels and frames:", ways.shape)
np.testing.assert_allclose(ways.sum(axis=0), music, atol=1e-5)

room = 0.01 * random.standard_normal(rate // 2) * np.exp(-np.arange(rate // 2) / 4000)
convolver = bandwright.Convolver(room)
pieces = [convolver.process(piece) for piece in np.array_split(ways[1], 100, axis=-1)]
heard = np.concatenate([*pieces, convolver.flush()], axis=-1)
np.testing.assert_allclose(heard, bandwright.convolve(ways[1], room), atol=1e-5)
