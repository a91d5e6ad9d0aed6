"""The installed command, with its manual page and its completion."""

import re

import pytest
from programs import VERSION, attempt, install, run


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    return install("command", tmp_path_factory.mktemp("command"))


@pytest.fixture(scope="module")
def helps(prefix):
    """What --help says of each command."""
    program = prefix / "bin/bandwright"
    commands = re.findall(r"^  (\w+)  ", run(program, "--help").split("Commands:")[1], re.MULTILINE)
    assert "crossover" in commands
    return {command: run(program, command, "--help") for command in commands}


def options_in(help_text):
    return set(re.findall(r"^  (--[\w-]+)", help_text, re.MULTILINE))


def test_only_the_command_is_installed_and_it_knows_its_version(prefix):
    [program] = (prefix / "bin").iterdir()
    assert run(program, "--version") == f"bandwright {VERSION}\n"


def test_the_manual_page_has_every_option_and_example(prefix, helps):
    page = attempt(
        *("man", "--warnings=w", "--local-file", prefix / "share/man/man1/bandwright.1"),
        variables={"MANWIDTH": 80, "LC_ALL": "C.UTF-8"},
    )
    assert (page.returncode, page.stderr) == (0, "")
    assert f"Bandwright {VERSION}" in page.stdout
    assert max(map(len, page.stdout.splitlines())) <= 80
    _, *parts = re.split(r"^bandwright (\w+)\n", page.stdout, flags=re.MULTILINE)
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    assert list(sections) == list(helps)
    for command, text in helps.items():
        assert options_in(text) <= set(re.findall(r"--[\w-]+", sections[command]))
        for example in text.split("Examples:")[1].splitlines():
            assert example.strip() in " ".join(sections[command].split())


@pytest.fixture
def type_in(prefix, tmp_path):
    """Types a line into an interactive bash, and gives the arguments that the command gets."""
    for name in ("my music.flac", "hall.wav", "ways.svg"):
        (tmp_path / name).touch()
    (tmp_path / "ways").mkdir()
    script = prefix / "share/bash-completion/completions/bandwright"

    def typed(line):
        keys = f"set -u; source {script}; bandwright() {{ printf '%s\\n' \"$@\"; }}\nbandwright {line}\n"
        variables = {"INPUTRC": "/dev/null", "HISTFILE": "", "TERM": "dumb"}
        shell = attempt(
            "bash", "--norc", "-i", input=keys, cwd=tmp_path, variables=variables, start_new_session=True
        )
        assert not re.search("unbound variable|bad array subscript", shell.stderr)
        return shell.stdout.splitlines()

    return typed


@pytest.mark.parametrize(
    ("line", "last"),
    [
        ("cro\t", "crossover"),
        ("--v\t", "--version"),
        ("crossover --spl\t", "--split"),
        ("filter --spl\t", "--spl"),
        ("crossover --shape k\t", "kaiser"),
        ("filter --shape b\t", "butterworth"),
        ("filter --edge=mi\t", "--edge=mirror"),
        ("filter --format u1\t", "u16"),
        ("convolve --dither t\t", "tpdf"),
        ("fft --device o\t", "opencl"),
        ("crossover my\t", "my music.flac"),
        ("crossover --quiet ha\t", "hall.wav"),
        ("convolve --fir ha\t", "hall.wav"),
        ("convolve --fir=ha\t", "--fir=hall.wav"),
        ("convolve --out-dir wa\t", "ways/"),
        ("crossover --taps ha\t", "ha"),
        ("crossover --normalize=ha\t", "--normalize=ha"),
        ("check ha\t", "ha"),
        ("nonsense --\t", "--"),
    ],
)
def test_tab_completes(type_in, line, last):
    assert type_in(line)[-1] == last


# Escape and an asterisk insert all that is on offer.
def test_completion_offers_every_command_and_option(type_in, helps):
    assert set(type_in("\x1b*")) == set(helps)
    for command, text in helps.items():
        assert set(type_in(f"{command} --\x1b*")[1:]) == options_in(text) | {"--help"}
    assert type_in("crossover --shape \x1b*")[2:] == ["kaiser", "lr2", "lr4", "lr8"]
