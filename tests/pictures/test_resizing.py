"""Each edition holds a picture at the size that it needs."""

import base64
import io
import random
import tracemalloc
import zipfile

import pypdf
import pytest
from PIL import Image as Pillow
from PIL import ImageCms, ImageFile

import turnto
from turnto.model.image import Image
from turnto.pictures.embedding import rasterised
from turnto.pictures.resizing import Target, resized

MEDIA = ("web", "ebook", "paper")


def picture(pixels, form, **options):
    pixels.save(saved := io.BytesIO(), form, **options)
    return Image(f"a.{form}", f"image/{form}", saved.getvalue())


def made(image, medium, side=100):
    return Pillow.open(io.BytesIO(resized(image, Target(medium, side, side)).image.data))


def grain(size, mode="RGB"):
    return Pillow.frombytes(mode, size, random.Random(0).randbytes(size[0] * size[1] * len(mode)))


def near(colour):
    return pytest.approx(colour, abs=6)


def album(folder, count, settings=""):
    """Photographs of 4000 by 3000, each of other bytes."""
    data = picture(grain((400, 300)).resize((4000, 3000)), "jpeg").data
    for number in range(count):
        (folder / f"{number}.jpg").write_bytes(data + bytes([number]))
    shown = "".join(f"![View]({number}.jpg)\n" for number in range(count))
    (folder / "a.turn").write_text(f"== a\n{shown}! end victory")
    (folder / "book.toml").write_text(f"[print]\n{settings}")
    return len(data)


def sizes_in(path):
    if path.suffix == ".pdf":
        images = [each.image for page in pypdf.PdfReader(path).pages for each in page.images]
    elif path.suffix == ".json":
        uris = turnto.load_bundle(path)["pictures"].values()
        images = [Pillow.open(io.BytesIO(base64.b64decode(each.split(",")[1]))) for each in uris]
    else:
        archive = zipfile.ZipFile(path)
        names = (name for name in archive.namelist() if name.endswith(("jpg", "jpeg")))
        images = [Pillow.open(archive.open(name)) for name in names]
    return {each.size for each in images}


@pytest.mark.printing
def test_a_photograph_in_every_edition(tmp_path):
    album(tmp_path, 2, 'cover = "0.jpg"')
    warnings = []
    pdf, bundle, epub, docx, page = turnto.build(
        tmp_path, to="pdf,json,epub,docx,html", out=tmp_path / "dist", warn=warnings.append
    )
    # At 300 dpi, A5 is 2481 pixels tall and its column of 116 mm is 1371 wide.
    assert sizes_in(pdf) == {(3308, 2481), (1371, 1028)}
    assert warnings == []
    assert sizes_in(bundle) == {(1600, 1200)}
    assert sizes_in(epub) == {(2560, 1920), (1800, 1350)}
    assert list(sizes_in(docx)) == [near((1371, 1028))]
    assert turnto.load_bundle(bundle)["pictures"]["1.jpg"] in page.read_text("utf-8")


def test_a_check_neither_holds_nor_decodes_photographs(tmp_path, monkeypatch):
    size = album(tmp_path, 12)
    turnto.check(turnto.load_text("== a\n! end"))
    monkeypatch.delattr(ImageFile.ImageFile, "load")
    tracemalloc.start()
    try:
        book = turnto.load(tmp_path)
        assert tracemalloc.get_traced_memory()[1] < 4 * size
    finally:
        tracemalloc.stop()
    assert turnto.check(book) == []
    assert turnto.prove(book).verdict == "winnable"


@pytest.mark.parametrize("form", ["jpeg", "png", "webp", "gif"])
def test_a_large_picture_that_is_cut_short_is_still_found(tmp_path, form):
    data = picture(grain((1000, 600), "L"), form).data
    (tmp_path / "a.turn").write_text(f"== a\n![View](a.{form})\n! end")
    for kept, codes in ((data, []), (data[:-5000], ["bad-picture"])):
        (tmp_path / f"a.{form}").write_bytes(kept)
        assert [each.code for each in turnto.check(tmp_path)] == codes


def test_a_picture_that_changes_after_loading_is_not_mixed_in(tmp_path):
    album(tmp_path, 1)
    book = turnto.load(tmp_path)
    (tmp_path / "0.jpg").write_bytes(b"Other.")
    with pytest.raises(turnto.FileError, match="has changed"):
        turnto.build(book, to="epub", out=tmp_path)


@pytest.mark.parametrize("limit", ["LARGEST_BUNDLE", "MOST_JSON_SIGNS"])
def test_a_bundle_that_could_not_be_read_is_not_written(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(f"turnto.codegen.bundle.{limit}", 20)
    with pytest.raises(turnto.FileError, match="Leave JSON out"):
        turnto.build(turnto.load_text("== a\n! end"), to="html,json", out=tmp_path)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("medium", MEDIA)
@pytest.mark.parametrize("form", ["png", "jpeg", "gif"])
def test_a_small_picture_keeps_its_bytes(medium, form):
    small = picture(grain((150, 20)), form)
    assert resized(small, Target(medium, 100, 100)).image is small


@pytest.mark.printing
def test_a_small_photograph_keeps_its_bytes_in_the_pdf(tmp_path):
    (exif := Pillow.Exif())[0x0112] = 1
    (tmp_path / "a.jpg").write_bytes(data := picture(grain((90, 60)), "jpeg", exif=exif).data)
    (tmp_path / "a.turn").write_text("== a\n![View](a.jpg)\n! end")
    (pdf,) = turnto.build(tmp_path, to="pdf", out=tmp_path)
    assert data in pdf.read_bytes()


@pytest.mark.parametrize(
    ("orientation", "corner"),
    list(enumerate([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0), (1, 0), (1, 1), (0, 1)], 1)),
)
def test_a_photograph_is_turned_upright(orientation, corner):
    pixels = Pillow.new("L", (400, 200))
    pixels.paste(255, (0, 0, 100, 100))
    (exif := Pillow.Exif())[0x0112] = orientation
    upright = made(picture(pixels, "jpeg", exif=exif), "web")
    assert upright.size == ((100, 50) if orientation < 5 else (50, 100))
    assert upright.getpixel((-corner[0], -corner[1])) == near(255)
    assert not upright.getexif()


def test_a_scan_keeps_its_size_on_paper():
    scan = picture(Pillow.new("L", (1200, 600)), "png", dpi=(1200, 1200))
    assert resized(scan, Target("paper", 400, 400)).dpi == 400


@pytest.mark.parametrize("medium", MEDIA)
@pytest.mark.parametrize(("mode", "options"), [("RGBA", {}), ("P", {"transparency": 0})])
def test_what_is_clear_stays_clear(medium, mode, options):
    clear = picture(Pillow.new(mode, (800, 800)), "png", **options)
    assert made(clear, medium).getpixel((50, 50))[3] == 0


def test_inks_are_kept_for_paper_alone():
    cyan = picture(Pillow.new("CMYK", (400, 400), (255, 0, 0, 0)), "jpeg")
    assert made(cyan, "paper").getpixel((9, 9)) == near((255, 0, 0, 0))
    assert made(cyan, "web").getpixel((9, 9)) == near((0, 255, 255))


@pytest.mark.parametrize("medium", MEDIA)
def test_a_colour_profile_is_applied(medium):
    plain = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = plain.replace(b"rXYZ", b"____").replace(b"bXYZ", b"rXYZ").replace(b"____", b"bXYZ")
    for profile, colour in ((swapped, (0, 0, 255)), (b"Damaged.", (255, 0, 0))):
        red = picture(Pillow.new("RGB", (400, 400), "red"), "jpeg", icc_profile=profile)
        assert made(red, medium).getpixel((9, 9)) == near(colour)


def test_an_animation_moves_wherever_it_can():
    first, second = (Pillow.new("L", (800, 800), grey) for grey in (0, 255))
    moving = picture(first, "gif", save_all=True, append_images=[second])
    assert [made(moving, medium).n_frames for medium in MEDIA] == [2, 2, 1]


def test_a_png_becomes_lossy_only_if_it_is_a_heavy_photograph():
    assert made(picture(Pillow.linear_gradient("L"), "png"), "paper").format == "PNG"
    photograph = grain((500, 500)).resize((1000, 1000))
    assert made(picture(photograph, "png", compress_level=1), "web", 900).format == "JPEG"


def test_line_art_keeps_its_sharpness_up_to_1200_dpi():
    lines = picture(grain((400, 400), "L").convert("1").resize((1600, 1600)), "png")
    assert made(lines, "paper", 600).size == (1600, 1600)
    assert made(lines, "paper", 300).size == (300, 300)


@pytest.mark.parametrize("element", ["image", "feImage"])
@pytest.mark.parametrize("reference", ["#/../../p.png", "data:/../../p.png", "#link", "../p.png"])
def test_a_drawing_can_bring_in_no_file(tmp_path, monkeypatch, element, reference):
    Pillow.new("RGB", (4, 4), "red").save(tmp_path / "p.png")
    for name in ("#", "data:"):
        (tmp_path / "book" / name).mkdir(parents=True)
    (tmp_path / "book/#link").symlink_to("../p.png")
    monkeypatch.chdir(tmp_path / "book")
    inner = f'<{element} href="{reference}" width="4" height="4"/>'
    if element == "feImage":
        inner = f'<filter id="f">{inner}</filter><rect width="4" height="4" filter="url(#f)"/>'
    source = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4">{inner}</svg>'
    drawn = rasterised(Image("a.svg", "image/svg+xml", source.encode()))
    assert Pillow.open(io.BytesIO(drawn.data)).getpixel((900, 900))[:3] == (255, 255, 255)
