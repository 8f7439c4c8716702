import re
import shlex
from html import unescape

import markdown
import pytest
from markdown_it import MarkdownIt

from app import export
from app.readers.choices import Choices
from app.readers.sheet import Sheet
from app.render import share
from app.state.screens import Screens
from tests.harness.page import Page

UPLOADS = {"f": Sheet.read(b"<i>a</i>,b\n0.1,5\n0.30000000000000004,7\n1e-3,8\n9,3\n", "f.csv")}
PAGE = "http://hall.example/curve_fitting"


def shared(page, *, with_data=False, reachable=True):
    html = share.dialog(page.state, page=PAGE, reachable=reachable, with_data=with_data)
    return unescape(re.search(r'data-snippet="Link"[^>]* value="(.*?)"', html)[1]), html


@pytest.mark.parametrize("preset", range(1, 8))
def test_shared_data_reopen_with_identical_readouts_and_their_pin(preset):
    page = Page(f"curve_fitting?preset={preset}&upload=f&present=on", UPLOADS)
    link, html = shared(page.command("pin").do(["set", "M", "", "1"]), with_data=True)
    assert "upload" not in link
    assert "present" not in link
    assert "<i>" not in html
    assert Page(link).scene.readouts == page.scene.readouts
    assert all(readout.pinned for readout in Page(link).scene.readouts)


def test_an_upload_stays_out_of_a_shared_link_unless_asked_for():
    link, html = shared(Page("curve_fitting?upload=f&M=2&pin=upload%3Df", UPLOADS))
    assert link == f"{PAGE}?preset=1&M=2&pin=preset%3D1"
    assert "Your data is not included" in html


def test_a_page_that_the_room_cannot_reach_has_no_qr_code():
    assert "<svg" in shared(Page("curve_fitting"))[1]
    _, html = shared(Page("curve_fitting"), reachable=False)
    assert "cannot reach" in html
    assert "<svg" not in html


@pytest.mark.parametrize("reachable", [True, False])
def test_with_a_public_site_what_goes_into_notes_points_there(monkeypatch, reachable):
    monkeypatch.setenv("PRML_PUBLIC_URL", "https://uni.example/~me/demos/")
    link, html = shared(Page("curve_fitting?preset=4&M=12"), reachable=reachable)
    lasting = "https://uni.example/~me/demos/curve_fitting/?preset=4&M=12"
    assert link == (f"{PAGE}?preset=4&M=12" if reachable else lasting)
    assert "QR code of the link" in html
    text = unescape(unescape(html))
    for snippet in (f"Demo]({lasting})", f'href="{lasting}"', f'src="{lasting}&embed=on&only='):
        assert snippet in text


@pytest.mark.parametrize("name", ["my data.csv", "-o.csv", "$(touch x);'\".csv"])
def test_the_export_command_gives_the_view_whatever_the_file_is_called(
    cli, tmp_path, monkeypatch, name
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text("a;b;c\n1,000;5;1\n2,000;7;4\n4,000;8;2\n")
    sheet = Sheet.open(tmp_path / name, choices=Choices(decimal="comma")).starting_at("3", "1")
    page = Page("curve_fitting?M=1&upload=tag", {"tag": sheet}).command("pin")
    html = share.export_command(page.state, output="view.csv")
    _, *arguments = shlex.split(unescape(re.search(r'value="(.*?)"', html)[1]))
    code, _, said = cli(*arguments)
    assert code == 0, said
    assert (tmp_path / "view.csv").read_bytes() == export.state_as("csv", page.state, Screens())


@pytest.mark.parametrize("render", [markdown.markdown, MarkdownIt().render])
@pytest.mark.parametrize("title", ["A curve be?", "p(x | y) = 5% <b>*a*_b_ [c](d) $1 & `e`!"])
def test_the_markdown_shows_the_title_as_it_is(tmp_path, monkeypatch, render, title):
    (course := tmp_path / "c.toml").write_text(
        f"[[preset]]\nslug = 'c'\nview = 'orders'\ntitle = '{title}'"
    )
    monkeypatch.setenv("PRML_PRESETS", str(course))
    html = shared(Page("curve_fitting?preset=c"))[1]
    snippet = unescape(re.search(r'data-snippet="Markdown"[^>]* value="(.*?)"', html)[1])
    assert unescape(re.sub("<[^>]*>", "", render(snippet))).strip() == f"▶ Demo {title}"


@pytest.mark.parametrize("rows", [5, 201])
def test_the_export_command_for_pasted_cells_names_no_missing_file(
    cli, tmp_path, monkeypatch, rows
):
    monkeypatch.chdir(tmp_path)
    cells = "".join(f"{i / 7}\t{i * i % 11}\n" for i in range(rows)).encode()
    page = Page("curve_fitting?M=1&upload=tag", {"tag": Sheet.read(cells, share.PASTED)})
    html = share.export_command(page.state, output="view.csv")
    if 'data-action="save" value="tag"' in html:
        (tmp_path / share.PASTED).write_bytes(cells)
    _, *arguments = shlex.split(unescape(re.search(r'type="text".* value="(.*?)"', html)[1]))
    assert cli(*arguments)[0] == 0
    assert (tmp_path / "view.csv").read_bytes() == export.state_as("csv", page.state, Screens())
