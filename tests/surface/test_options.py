"""Each command's arguments and options, and the words that an option accepts."""

import re

from pinned import assert_pinned, pinned
from program import attempt, commands

LIST = "options.txt"


def options_in(help_text):
    """Each option's name, and how it takes a value, if it does."""
    for names, value in re.findall(r"^  (-[\w,-]+)(\[=| \S)?", help_text, re.MULTILINE):
        for name in names.split(","):
            yield name, "[=VALUE]" if value == "[=" else " VALUE" if value else ""


def choices_of(folder, command, arguments, option):
    """Of those that a refusal lists and the other spellings that are pinned, all that are accepted."""
    # No file is there, so no job is ever done.
    words = [argument for argument in arguments if not argument.startswith("[")]
    if option == "--ext":
        words += ["--out-dir", "out"]

    def refusal(value):
        error = attempt(folder, command, *words, option, value).stderr
        return error if error.startswith(f"bandwright: {option}") else ""

    lead = f"{command} {option} = "
    candidates = {entry.removeprefix(lead) for entry in pinned(LIST) if entry.startswith(lead)}
    candidates.update(refusal("?").partition(" is not one of ")[2].replace(",", "").split())
    return [lead + choice for choice in candidates if not refusal(choice)]


def entries_of(folder, command):
    help_text = attempt(folder, command, "--help").stdout
    arguments = re.search(r"^Usage: .*\[OPTIONS\](.*)", help_text, re.MULTILINE)[1].split()
    for place, argument in enumerate(arguments, 1):
        yield f"{command} argument {place}: {argument}"
    for option, value in options_in(help_text):
        yield f"{command} {option}{value}"
        if value == " VALUE":
            yield from choices_of(folder, command, arguments, option)


def test_options(tmp_path):
    entries = [option + value for option, value in options_in(attempt(tmp_path, "--help").stdout)]
    for command in commands(tmp_path):
        entries += entries_of(tmp_path, command)
    assert_pinned(LIST, entries)
