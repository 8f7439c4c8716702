import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

TRANSFER = """([type, text]) => {
    const data = new DataTransfer();
    if (type === "drop") data.items.add(new File([text], "dropped.csv"));
    else data.setData("text/plain", text);
    const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
    const Kind = type === "drop" ? DragEvent : ClipboardEvent;
    document.querySelector(".plots").dispatchEvent(new Kind(type, options));
}"""


def test_an_upload_is_previewed_fitted_kept_and_private(visit):
    me = visit("curve_fitting?M=1")
    me.upload()
    expect(me.page.locator(".own")).to_contain_text(
        "4 rows read. Left out 1 row (a missing cell): line 5."
    )
    expect(me.page.locator(".preview th").first).to_have_text("<b>$$speed$$</b>")
    expect(me.control("noise")).to_have_count(0)
    assert me.readouts()["w"] == pytest.approx([1, 2])
    assert "test_rms" not in me.readouts()
    expect(me.button("Show me")).to_have_count(0)
    me.control("t_column").select_option(label="mass")
    me.until("t_column=4")
    me.page.get_by_role("link", name="Bayesian fit").click()
    me.until("preset=6")
    assert me.overflowing() == []
    before = me.readouts()
    assert me.reload().readouts() == before

    other = visit(me.page.url.rpartition("/")[2])
    expect(other.page.get_by_role("alert")).to_contain_text("stays in the browser")
    other.shows("test_rms", "0.374")

    me.button("Share").click()
    expect(me.page.get_by_role("dialog")).to_contain_text("Your data is not included")
    me.page.get_by_label("Include my data").check()
    expect(me.page.get_by_role("dialog")).not_to_contain_text("not included")
    assert (
        other.open(me.page.input_value("[data-snippet=Link]").rpartition("/")[2]).readouts()
        == before
    )


@pytest.mark.parametrize("way", ["drop", "paste", "dialog"])
def test_data_can_be_dropped_or_pasted(visit, way):
    me, cells = visit("curve_fitting?M=1"), "a\tb\n0\t1\n1\t4\n2\t7\n"
    if way == "dialog":
        me.button("Your data…").click()
        me.page.get_by_label("Or paste cells").fill(cells)
        me.button("Use these cells").click()
    else:
        me.page.evaluate(TRANSFER, [way, cells])
    me.until("upload=")
    assert me.readouts()["w"] == pytest.approx([1, 3])
    me.button("Remove").click()
    me.at("preset=1&M=1")


def test_a_refused_file_loses_nothing_and_back_returns_to_an_earlier_one(visit):
    me = visit("curve_fitting?M=1")
    me.upload()
    me.until("upload=")
    for content, message in (("a,b\n1,2\n2,x\n3,4\n", "line 3"), ("1" * 11_000_000, "10 MB")):
        me.upload(content)
        expect(me.page.get_by_role("alert")).to_contain_text(message)
    assert me.readouts()["w"] == pytest.approx([1, 2])
    me.upload("x,t\n" + "".join(f"{i / 7},{i % 11}\n" for i in range(100_000)))
    expect(me.page.locator(".own")).to_contain_text("100,000 rows read", timeout=30_000)
    me.control("M").press("ArrowRight")
    me.until("M=2")
    me.reload().page.go_back()
    me.page.go_back()
    expect(me.page.locator(".own")).to_contain_text("4 rows read", timeout=30_000)


def test_every_format_downloads(visit, tmp_path):
    me = visit("curve_fitting?preset=6")
    me.upload()
    me.until("upload=")
    starts = {
        "svg": b"<?xml",
        "pdf": b"%PDF",
        "png": b"\x89PNG",
        "csv": b"\xef\xbb\xbfplot,",
        "toml": b"[[preset]]",
        "py": b'"""',
    }
    for kind, start in starts.items():
        me.page.get_by_text("Export").click()
        with me.page.expect_download() as download:
            me.page.locator(f"[data-action=export][value={kind}]").click()
        download.value.save_as(file := tmp_path / download.value.suggested_filename)
        assert (file.name, file.read_bytes()[: len(start)]) == (f"bayesian.{kind}", start)
    printed = subprocess.run([sys.executable, file], capture_output=True, check=True).stdout
    assert json.loads(printed) == pytest.approx(me.readouts(), rel=1e-12)


def test_a_link_that_names_a_session_shares_neither_it_nor_an_upload(visit):
    first = visit("curve_fitting?M=1&bokeh-session-id=ours", outages=True)
    first.upload()
    first.until("upload=")
    second = visit(first.page.url.rpartition("/")[2] + "&bokeh-session-id=ours", outages=True)
    expect(second.page.get_by_role("alert")).to_contain_text("stays in the browser")
    second.shows("test_rms", "0.535")
    first.type("M", "0")
    first.until("M=0")
    assert first.readouts()["w"] == pytest.approx([33 / 4])
