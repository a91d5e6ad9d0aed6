"""Runs the command as if the machine had no GPU and no sound card, so that the lists hold on any."""

import os
import re
import subprocess
from pathlib import Path

PROGRAM = Path(os.environ["BANDWRIGHT"]).resolve()


def attempt(folder, *words, card="{}"):
    """`card` defines ALSA's default. An empty one cannot be opened, but with none PortAudio aborts."""
    (folder / "alsa.conf").write_text(f"pcm.default {card}")
    (folder / "no-drivers").mkdir(exist_ok=True)
    variables = {
        "ALSA_CONFIG_PATH": str(folder / "alsa.conf"),
        "JACK_DEFAULT_SERVER": "bandwright-absent",
        "JACK_NO_START_SERVER": "1",
        "CUDA_VISIBLE_DEVICES": "",
        "OCL_ICD_VENDORS": str(folder / "no-drivers"),
    }
    return subprocess.run(
        [PROGRAM, *words],
        cwd=folder,
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )


def commands(folder):
    return re.findall(r"^  (\w+)  ", attempt(folder, "--help").stdout.split("Commands:")[1], re.MULTILINE)
