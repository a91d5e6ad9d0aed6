"""The check itself can fail, and says what to do."""

import pinned
import pytest


@pytest.fixture(autouse=True)
def _own_list(tmp_path, monkeypatch):
    monkeypatch.setattr(pinned, "FOLDER", tmp_path)
    monkeypatch.delenv("PIN_NEW_ENTRIES", raising=False)
    (tmp_path / "list.txt").write_text("one\ntwo\n")


def failure_for(*entries):
    with pytest.raises(pytest.fail.Exception) as failure:
        pinned.assert_pinned("list.txt", entries)
    return str(failure.value)


@pytest.mark.parametrize("entries", [["one"], ["one", "2"]], ids=["removed", "changed"])
def test_a_lost_entry_is_a_break_even_when_new_ones_are_pinned(entries, monkeypatch):
    monkeypatch.setenv("PIN_NEW_ENTRIES", "1")
    message = failure_for(*entries)
    assert message.startswith("This is a BREAK")
    assert "    two\n" in message
    assert pinned.pinned("list.txt") == ["one", "two"]


def test_a_new_entry_fails_until_it_is_pinned(monkeypatch):
    message = failure_for("one", "two", "three")
    assert "BREAK" not in message
    assert "PIN_NEW_ENTRIES=1" in message
    assert message.endswith("    three\n")
    monkeypatch.setenv("PIN_NEW_ENTRIES", "1")
    pinned.assert_pinned("list.txt", ["one", "two", "three"])
    assert pinned.pinned("list.txt") == ["one", "three", "two"]
