import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.errors import InputError
from app.hosts.site import archive
from app.hosts.site.output_folder import LISTING, SiteFiles


def site(script):
    made = SiteFiles()
    made.files["app/index.html"] = made.add_hashed("main.js", script).encode()
    return made


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


def test_a_rebuilt_site_is_the_same_as_a_new_one(tmp_path):
    site(b"old").write(tmp_path / "again")
    for name in ("again", "fresh"):
        site(b"new").write(tmp_path / name)
    assert contents(tmp_path / "again") == contents(tmp_path / "fresh")


def test_an_address_changes_with_its_content_alone():
    assert len({SiteFiles().add_hashed("a.js", content) for content in (b"1", b"2", b"1")}) == 2


@pytest.mark.parametrize("earlier", [True, False])
@pytest.mark.parametrize("name", ["thesis.tex", "index.html", "assets/mine.png", ".htaccess"])
def test_a_folder_with_anything_else_is_refused_untouched(tmp_path, name, earlier):
    if earlier:
        site(b"old").write(tmp_path)
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(InputError, match=f"holds {name}, which is no part of an earlier site"):
        site(b"new").write(tmp_path)
    assert contents(tmp_path) == before


def test_someone_elses_listing_is_not_believed(tmp_path):
    (tmp_path / LISTING).write_text("my files\nnotes.pdf\n")
    (tmp_path / "notes.pdf").write_text("mine")
    with pytest.raises(InputError, match="no part of an earlier site"):
        site(b"new").write(tmp_path)


def test_nothing_is_written_through_a_link(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "app").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(InputError, match="holds app"):
        site(b"new").write(tmp_path / "site")


def test_a_file_is_refused(tmp_path):
    (tmp_path / "site").write_text("mine")
    with pytest.raises(InputError, match="is a file"):
        site(b"new").write(tmp_path / "site")


def test_a_checkout_of_the_published_branch_is_kept(tmp_path):
    (tmp_path / ".git" / "refs").mkdir(parents=True)
    (tmp_path / ".git" / "HEAD").write_text("ref")
    (tmp_path / "CNAME").write_text("demos.example")
    before = contents(tmp_path)
    for script in (b"old", b"new"):
        site(script).write(tmp_path)
    assert before.items() <= contents(tmp_path).items()


def test_a_build_that_was_cut_off_can_be_run_again(tmp_path):
    site(b"old").write(tmp_path / "again")
    broken = site(b"half")
    broken.files["app/index.html"] = None
    with pytest.raises(TypeError):
        broken.write(tmp_path / "again")
    for name in ("again", "fresh"):
        site(b"new").write(tmp_path / name)
    assert contents(tmp_path / "again") == contents(tmp_path / "fresh")


@given(st.dictionaries(st.text(), st.binary()))
def test_an_archive_gives_back_its_files(files):
    assert archive.unpack(archive.pack(files)) == files
