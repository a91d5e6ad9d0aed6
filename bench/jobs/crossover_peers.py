"""The crossover in other tools. Each runs in a folder that holds the files named here."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bench.jobs.sound_race import CHANNELS, INPUT, OUTPUT, RATE, Contender
from bench.machine import cores
from bench.wav import HEADER_BYTES, write_wav

FFMPEG_LAYOUTS = {2: "stereo", 4: "4.0", 8: "7.1", 16: "hexadecagonal"}


@dataclass(frozen=True)
class Crossover:
    ways: int
    taps: int

    @property
    def outputs(self) -> int:
        """Ordered by way, then channel."""
        return self.ways * CHANNELS

    @property
    def blocks(self) -> list[int]:
        """The sizes worth trying."""
        least = max(4096, 1 << (self.taps - 1).bit_length())
        return [least, 2 * least, 4 * least]


def write_filters(folder: Path, filters: NDArray[np.float32]) -> None:
    for way, taps in enumerate(filters):
        write_wav(folder / f"way{way}.wav", taps[:, None], RATE)
        np.savetxt(folder / f"way{way}.txt", taps, fmt="%.9e")
    write_wav(folder / "outputs.wav", np.repeat(filters, CHANNELS, axis=0).T, RATE)


def fconvolver(folder: Path, job: Crossover) -> Iterator[Contender]:
    # 8192 is its largest partition. It writes only floats, and -T drops a tail that it gets wrong.
    lines = [f"/convolver/new {CHANNELS} {job.outputs} 8192 {job.taps} {1 / CHANNELS}"]
    for output in range(job.outputs):
        way, channel = divmod(output, CHANNELS)
        lines.append(f"/impulse/read {channel + 1} {output + 1} 1 0 0 0 1 way{way}.wav")
    (folder / "fconvolver.conf").write_text("\n".join(lines) + "\n")
    yield Contender("fconvolver (float output)", ["fconvolver", "-T", "fconvolver.conf", INPUT, OUTPUT], 4)


def ffmpeg(_: Path, job: Crossover) -> Iterator[Contender]:
    copies = "|".join(f"c{output}=c{output % CHANNELS}" for output in range(job.outputs))
    in_order = "|".join(map(str, range(job.outputs)))
    layout = FFMPEG_LAYOUTS[job.outputs]
    for partition in sorted({min(block, 32768) for block in job.blocks}):  # The largest that version 5 takes.
        # Version 5 doubles the level, and would clip without wet=0.5.
        graph = (
            f"[0:a]pan={layout}|{copies},aformat=fltp[sound];[1:a]channelmap={in_order}:{layout}[filters];"
            f"[sound][filters]afir=gtype=none:wet=0.5:minp={partition}:maxp={partition}"
        )
        inputs = ["-i", INPUT, "-i", "outputs.wav"]
        command = ["ffmpeg", "-v", "error", *inputs, "-filter_complex", graph, "-c:a", "pcm_s24le", OUTPUT]
        yield Contender(f"ffmpeg afir (partitions of {partition})", command)


def brutefir_configuration(job: Crossover, block: int, processes: int) -> str:
    def names(count: int) -> str:
        return ", ".join(map(str, range(count)))

    lines = [
        f"float_bits: 32; sampling_rate: {RATE}; filter_length: {block}; lock_memory: false;",
        'modules_path: "."; monitor_rate: false; powersave: false; max_dither_table_size: 0;',
        'show_progress: false; overflow_warnings: false; convolver_config: "brutefir.wisdom";',
        *(f'coeff {way} {{ filename: "way{way}.txt"; format: "text"; }};' for way in range(job.ways)),
        f'input {names(CHANNELS)} {{ device: "file" {{ path: "{INPUT}"; skip: {HEADER_BYTES}; }};',
        f'  sample: "S16_LE"; channels: {CHANNELS}; }};',
        f'output {names(job.outputs)} {{ device: "file" {{ path: "{OUTPUT}"; }};',
        f'  sample: "S24_LE"; channels: {job.outputs}; dither: false; }};',
    ]
    for output in range(job.outputs):
        way, channel = divmod(output, CHANNELS)
        route = f"from_inputs: {channel}; to_outputs: {output}; coeff: {way}; process: {output % processes};"
        lines.append(f"filter {output} {{ {route} }};")
    return "\n".join(lines) + "\n"


def brutefir(folder: Path, job: Crossover) -> Iterator[Contender]:
    # Its output has no header. It keeps FFTW's plans in a file, so only its first run pays for them.
    for block in job.blocks:
        name = f"brutefir{block}.conf"
        (folder / name).write_text(brutefir_configuration(job, block, min(cores(), job.outputs)))
        command = ["env", f"HOME={folder}", "brutefir", "-nodefault", "-quiet", name]
        yield Contender(f"BruteFIR (blocks of {block})", command)


def sox(_: Path, job: Crossover) -> Iterator[Contender]:
    # One process for each way. Its fir effect centres the filter, and the padding makes it causal again.
    padding = f"pad {(job.taps - 1) // 2}s {job.taps // 2}s"
    for buffer in (8192, 65536):
        options = ["-D", "--buffer", str(buffer)]
        ways = [f"|sox {' '.join(options)} {INPUT} -p {padding} fir way{way}.txt" for way in range(job.ways)]
        merge = ["-M"] if job.ways > 1 else []
        command = ["sox", *options, *merge, *ways, "-b", "24", "-e", "signed", OUTPUT]
        yield Contender(f"SoX fir (buffers of {buffer})", command)


# Each program, and the settings worth trying for it.
PEERS = {"fconvolver": fconvolver, "ffmpeg": ffmpeg, "brutefir": brutefir, "sox": sox}
PACKAGES = ("jconvolver", "ffmpeg", "brutefir", "sox")
