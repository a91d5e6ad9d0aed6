"""The Debian package, unpacked outside the checkout."""

import gzip
import re

import numpy as np
import pytest
from programs import ROOT, VERSION, run
from scipy.io import wavfile


@pytest.fixture(scope="module")
def deb(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(ROOT / "scripts/package", "deb", "--out", folder)
    [path] = folder.iterdir()
    return path


@pytest.fixture(scope="module")
def usr(deb, tmp_path_factory):
    folder = tmp_path_factory.mktemp("root")
    run("dpkg-deb", "--extract", deb, folder)
    return folder / "usr"


def test_it_runs_the_readmes_first_example(usr, tmp_path):
    seconds = np.arange(44100) / 44100
    tones = np.array(
        [np.hanning(44100) * np.sin(2 * np.pi * hertz * seconds) / 5 for hertz in (50, 400, 2000, 9000)]
    )
    wavfile.write(tmp_path / "music.wav", 44100, np.round(tones.sum(axis=0) * 32768).astype(np.int16))
    run("flac", "--delete-input-file", "music.wav", cwd=tmp_path)

    example = re.search(r"^    bandwright (.*)", (ROOT / "README.md").read_text(), re.MULTILINE)[1]
    run(usr / "bin/bandwright", *example.split(), cwd=tmp_path)

    _, ways = wavfile.read(tmp_path / "ways.wav")
    full_scale = 1 if ways.dtype.kind == "f" else np.iinfo(ways.dtype).max
    np.testing.assert_allclose(ways[4095 : 4095 + 44100].T / full_scale, tones, atol=1e-4)


def test_it_has_the_stripped_command_and_its_documents(usr):
    assert sorted(path.name for path in usr.iterdir()) == ["bin", "share"]
    assert ".symtab" not in run("readelf", "--sections", usr / "bin/bandwright")
    assert gzip.decompress((usr / "share/man/man1/bandwright.1.gz").read_bytes()).startswith(
        b".TH BANDWRIGHT"
    )
    assert "complete -F" in (usr / "share/bash-completion/completions/bandwright").read_text()
    documents = usr / "share/doc/bandwright"
    assert (documents / "copyright").read_text().startswith((ROOT / "LICENSE").read_text())
    assert (documents / "docs/sound.md").is_file()


def test_it_names_its_version_and_what_it_needs(deb):
    assert run("dpkg-deb", "--field", deb, "Version").strip() == VERSION
    depends = run("dpkg-deb", "--field", deb, "Depends")
    for library in ("libhwy", "libfmt", "libflac", "libsndfile", "libtiff", "libstdc++"):
        assert library in depends
    assert re.fullmatch(r"libcfitsio\d+, libportaudio2\n", run("dpkg-deb", "--field", deb, "Recommends"))
