"""Takes the stripes out of a blurred picture, and then the blur."""

import numpy as np

import bandwright

y, x = np.mgrid[:256, :256]
scene = np.where(np.hypot(x - 128, y - 128) < 60, 180.0, 60.0)
psf = np.outer(np.hanning(9), np.hanning(9))
blurred = bandwright.filter_image(scene, kernel=psf / psf.sum())
photo = (blurred + 20 * np.sin(2 * np.pi * (x / 4 + y / 8))).round().astype(np.uint8)

clean = bandwright.filter_image(photo, notch="auto")
sharp = bandwright.deconvolve(clean, psf)

errors = [float((picture - scene).std()) for picture in (photo, clean, sharp)]
print("RMS errors as taken, without the stripes, and sharpened:", np.round(errors, 1))
assert errors[0] > errors[1] > errors[2]
