"""Draws the record's headline ratios as bars that grow from 1.

The scale is logarithmic, so that half as fast is as long a bar as twice as fast. The chart has a ground of
its own, since a picture cannot tell whether its page is light or dark.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from bench.ratios import Ratio
from bench.row import BenchmarkError

CHART = Path(__file__).parents[1] / "docs" / "pictures" / "ratios.svg"

HEADLINES = {
    "G1": "Sound through 4 filters of 8192 taps",
    "G3": "Low-pass of 8-bit pictures",
    "G7": "FFTs of 2^15 to 2^26 points",
    "G9": "FFTs of lengths that are not powers of two",
    "C1": "Four-way crossover, file to file",
    "C2": "Stereo through 2^20 taps, file to file",
    "C3": "Low-pass of 4096 x 4096 pixels",
    "C5": "One FFT of 256 to 2^24 points",
}
NOT_A_SPEED = "memory"  # The aspect of a line that is held against a bound, not a peer.
TITLE = "Bandwright's speed over that of the fastest peer"

GROUND, INK, FAINT_INK, RULE = "#ffffff", "#1f2328", "#59636e", "#d1d9e0"
FASTER, SLOWER = "#0969da", "#bc4c00"

# In pixels. A letter's width is a generous mean, since the font is the reader's.
MARGIN, PLOT_WIDTH, FIGURE_ROOM, LETTER_WIDTH = 16, 300, 48, 7
TOP, HEADING_HEIGHT, LINE_HEIGHT, BAR_HEIGHT = 56, 28, 36, 18


@dataclass(frozen=True)
class Axis:
    """From 2^lowest to 2^highest."""

    left: float
    lowest: int
    highest: int

    def x_of(self, ratio: float) -> float:
        return self.left + PLOT_WIDTH * (math.log2(ratio) - self.lowest) / (self.highest - self.lowest)

    def ticks(self) -> list[float]:
        return [2.0**power for power in range(self.lowest, self.highest + 1)]


def text(x: float, y: float, words: str, style: str = "") -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in words)  # XML has no controls.
    return f'<text x="{x:.1f}" y="{y:.1f}"{style and " "}{style}>{escape(printable, quote=False)}</text>'


def labels_of(line: Ratio) -> tuple[str, str]:
    job = f"{line.row}: {HEADLINES[line.row]}"
    return f"{job} ({line.aspect})" if line.aspect else job, f"against {line.peer}"


def bar(line: Ratio, axis: Axis, top: float) -> Iterator[str]:
    job, peer = labels_of(line)
    yield text(MARGIN, top + 15, job)
    yield text(MARGIN, top + 30, peer, f'font-size="12" fill="{FAINT_INK}"')
    for tick in axis.ticks():
        colour = INK if tick == 1 else RULE
        yield f'<path d="M{axis.x_of(tick):.1f} {top}v{LINE_HEIGHT}" stroke="{colour}"/>'

    left, right = sorted((axis.x_of(1), axis.x_of(line.ratio)))
    shown = round(line.ratio, 2)
    colour = FASTER if shown > 1 else SLOWER if shown < 1 else INK
    x, anchor = (left - 5, "end") if shown < 1 else (right + 5, "start")
    place = f'x="{left:.1f}" y="{top + (LINE_HEIGHT - BAR_HEIGHT) / 2}"'
    yield f'<rect {place} width="{right - left:.1f}" height="{BAR_HEIGHT}" fill="{colour}"/>'
    yield text(x, top + 23, f"{shown:.2f}", f'font-weight="bold" fill="{colour}" text-anchor="{anchor}"')


def headlines_of(ratios: Sequence[Ratio]) -> list[Ratio]:
    """Every speed of each headline row, so its worst case too."""
    lines = [line for row in HEADLINES for line in ratios if line.row == row and line.aspect != NOT_A_SPEED]
    if not lines:
        raise BenchmarkError(f"the record has none of the rows {' '.join(HEADLINES)}")
    for line in lines:
        if not 0 < line.ratio < math.inf:
            raise BenchmarkError(f"the record gives {line.row} a ratio of {line.ratio}")
    return lines


def draw(ratios: Sequence[Ratio]) -> str:
    lines = headlines_of(ratios)
    powers = [math.log2(line.ratio) for line in lines]
    letters = max(len(label) for line in lines for label in (*labels_of(line), line.hardware, TITLE))
    axis = Axis(
        left=MARGIN + LETTER_WIDTH * letters + FIGURE_ROOM,
        lowest=min(-1, math.floor(min(powers))),
        highest=max(1, math.ceil(max(powers))),
    )

    body = [
        text(MARGIN, 30, TITLE, 'font-size="16" font-weight="bold"'),
        text(axis.x_of(1) - 8, TOP + 20, "slower", f'fill="{SLOWER}" text-anchor="end"'),
        text(axis.x_of(1) + 8, TOP + 20, "faster", f'fill="{FASTER}"'),
        text(MARGIN, 48, "The peer's time over ours, on a logarithmic scale", f'fill="{FAINT_INK}"'),
    ]
    top = TOP
    for hardware in dict.fromkeys(line.hardware for line in lines):
        body.append(text(MARGIN, top + 22, f"On {hardware}", 'font-weight="bold"'))
        top += HEADING_HEIGHT
        for line in lines:
            if line.hardware == hardware:
                body += bar(line, axis, top)
                top += LINE_HEIGHT
    body += [text(axis.x_of(tick), top + 18, f"{tick:g}", 'text-anchor="middle"') for tick in axis.ticks()]

    width, height = axis.left + PLOT_WIDTH + FIGURE_ROOM, top + 18 + MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img"',
            f'  viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" fill="{INK}">',
            f"<title>{TITLE}</title>",
            f'<rect width="{width}" height="{height}" rx="8" fill="{GROUND}"/>',
            *body,
            "</svg>\n",
        ]
    )
