import pytest
from PIL import Image

from turnto.checks.book import check_book
from turnto.files.loading import load_book


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "book"
    (folder / "part").mkdir(parents=True)
    for path in ("outside.png", "book/Мой колокол.png", "book/part/near.jpg"):
        Image.new("RGB", (40, 40)).save(tmp_path / path)
    (folder / "map.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    (folder / "page.svg").write_text("<html/>")
    (folder / "words.png").write_text("Words.")
    (folder / "cut.png").write_bytes((tmp_path / "outside.png").read_bytes()[:50])
    (folder / "link.png").symlink_to(tmp_path / "outside.png")
    (folder / "up").symlink_to(tmp_path)
    (folder / "loop.png").symlink_to(folder / "loop.png")
    return folder


def showing(folder, path):
    (folder / "part/a.turn").write_text(f"== a\n![A bell]({path})\n! end", encoding="utf-8")
    return load_book(folder)


@pytest.mark.parametrize(
    ("path", "name", "media_type"),
    [
        ("near.jpg", "part/near.jpg", "image/jpeg"),
        ("part\\near.jpg", "part/near.jpg", "image/jpeg"),
        ("../map.svg", "map.svg", "image/svg+xml"),
        ("мой КОЛОКОЛ.PNG", "Мой колокол.png", "image/png"),
        ("Мой%20колокол.png", "Мой колокол.png", "image/png"),
    ],
)
def test_a_picture_is_found_from_its_file_or_from_the_folder(folder, path, name, media_type):
    [image] = showing(folder, path).images.values()
    assert (image.name, image.media_type) == (name, media_type)
    assert image.data == (folder / name).read_bytes()


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("../../outside.png", "not inside"),
        ("{parent}/outside.png", "not inside"),
        ("../link.png", "not inside"),
        ("../up/outside.png", "not inside"),
        ("https://example.invalid/bell.png", "not inside"),
        ("file://{parent}/outside.png", "not inside"),
        ("C:\\pictures\\bell.png", "not inside"),
        ("link.png", "not inside"),
        ("gone.png", "no picture"),
        ("loop.png", "no picture"),
        ("a%00.png", "no picture"),
        ("x" * 5000, "no picture"),
        ("words.png", "damaged"),
        ("cut.png", "damaged"),
        ("page.svg", "damaged"),
    ],
    ids=lambda text: text[:30],
)
def test_any_other_picture_is_a_finding(folder, path, words):
    [finding] = check_book(showing(folder, path.format(parent=folder.parent)))
    assert (finding.code, finding.line) == ("bad-picture", 2)
    assert words in finding.message
