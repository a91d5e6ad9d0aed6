"""The benchmarks' record of ratios and its chart, with rows that only pretend to measure."""

import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from bench import __main__ as command
from bench.chart import CHART, FASTER, HEADLINES, SLOWER, draw
from bench.jobs import ROWS
from bench.peer_table import Case, compare_means
from bench.ratios import RECORD, Ratio, read_ratios, write_ratios
from bench.row import BenchmarkError, Comparison, Outcome, Row, Settings, UnavailableError

OLD = [
    Ratio("C1", "", 6, "old peer", "old CPU"),
    Ratio("C2", "", 5, "old peer", "old CPU"),
    Ratio("G1", "", 3, "old peer", "old GPU"),
    Ratio("G7", "mean", 1, "old peer", "old GPU"),
    Ratio("G7", "worst, at 2^15", 0.8, "old peer", "old GPU"),
]


def pretend_row(name: str, result: Outcome | Exception) -> Row:
    def measure(_: Settings) -> Outcome:
        if isinstance(result, Exception):
            raise result
        return result

    return Row(name, "", measure)


@pytest.fixture
def record(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    loss = Outcome("new GPU", [Comparison(4, 2, "ms", "new peer", must=1)], [])
    rows = (
        pretend_row("C1", BenchmarkError("wrong")),
        pretend_row("G1", UnavailableError("no GPU")),
        pretend_row("G7", loss),
        pretend_row("G10", replace(loss, hardware="another GPU")),
    )
    path = tmp_path / "ratios.csv"
    write_ratios(path, OLD)
    monkeypatch.setattr(command, "ROWS", rows)
    monkeypatch.setattr(command, "RECORD", path)
    monkeypatch.setattr(command, "CHART", path.with_suffix(".svg"))
    return path


def bench(*arguments: str) -> int:
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "argv", ["bench", "programs", *arguments])
        return command.main()


def texts_of(svg: str) -> list[str | None]:
    return [element.text for element in ElementTree.fromstring(svg).findall("{*}text")]


def test_the_readmes_chart_is_that_of_the_record() -> None:
    ratios = read_ratios(RECORD)
    assert HEADLINES.keys() <= {line.row for line in ratios} <= {row.name for row in ROWS}
    assert CHART.read_text(encoding="utf-8") == draw(ratios), "run scripts/bench --chart"


def test_only_rows_that_were_measured_are_replaced(record: Path) -> None:
    assert bench("--record") == 2
    new = [Ratio("G7", "", 0.5, "new peer", "new GPU"), Ratio("G10", "", 0.5, "new peer", "another GPU")]
    assert read_ratios(record) == OLD[:3] + new
    assert "On new GPU" in texts_of(record.with_suffix(".svg").read_text())


def test_a_miss_is_recorded_and_keeps_its_status(record: Path) -> None:
    assert bench("--record", "G7") == 1
    assert read_ratios(record)[-1].ratio == 0.5


def test_nothing_is_recorded_unasked_or_from_short_inputs(record: Path) -> None:
    bench("G7")
    bench("G7", "--quick")
    with pytest.raises(SystemExit, match="2"):
        bench("G7", "--quick", "--record")
    assert read_ratios(record) == OLD
    assert not record.with_suffix(".svg").exists()


def test_the_chart_is_drawn_again_without_measuring(record: Path) -> None:
    assert bench("--chart") == 0
    assert record.with_suffix(".svg").read_text() == draw(OLD)


@pytest.mark.parametrize("line", ["G1,,fast,a,b", "G1,,2", "G1,,0,a,b", "G1,,nan,a,b", "L1,,2,a,b"])
def test_a_damaged_record_is_an_error(record: Path, line: str, capsys: pytest.CaptureFixture[str]) -> None:
    record.write_text(f"{','.join(Ratio._fields)}\n{line}\n")
    assert bench("--chart") == 2
    assert capsys.readouterr().err.startswith("bench: ")


def test_a_loss_is_as_long_as_the_same_win() -> None:
    chart = ElementTree.fromstring(draw([Ratio("G1", "", 4, "a", "b"), Ratio("G3", "", 0.25, "a", "b")]))
    _, win, loss = (rectangle.attrib for rectangle in chart.findall("{*}rect"))
    assert (win["fill"], loss["fill"]) == (FASTER, SLOWER)
    assert win["width"] == loss["width"]
    assert float(loss["x"]) + float(loss["width"]) == float(win["x"])


def test_a_bound_on_memory_is_not_drawn_as_a_speed() -> None:
    assert draw([*OLD, Ratio("C1", "memory", 5.5, "the bound", "old CPU")]) == draw(OLD)


def test_names_stay_text(record: Path) -> None:
    name = '<b a="1">R&D,\x1bµ</b>'
    ratios = [Ratio("G1", name, 2, name, name)]
    write_ratios(record, ratios)
    assert read_ratios(record) == ratios
    shown = name.replace("\x1b", " ")
    assert {f"On {shown}", f"against {shown}"} <= set(texts_of(draw(ratios)))


def test_a_mean_names_its_peers() -> None:
    cases = [Case("256", 1, 2, "MKL", "us"), Case("512", 1, 2, "FFTW", "us")]
    assert compare_means(cases, 1, 1).peer_name.startswith("FFTW or MKL")
    assert compare_means(cases[:1], 1, 1).peer_name == "MKL"
