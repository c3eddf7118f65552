from contextlib import suppress
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageOps

from aurora_tui.errors import InputError
from aurora_tui.screen import Picture

MODES = {
    "PNG": ("1", "L", "LA", "P", "RGB", "RGBA", "I;16"),
    "JPEG": ("L", "RGB", "CMYK"),
    "WEBP": ("RGB", "RGBA"),
}


def drawing():
    """White, but for its top left quarter."""
    image = Image.new("RGB", (32, 64), "white")
    image.paste("black", (0, 0, 16, 32))
    return image


def encoded(image, kind="PNG", orientation=None):
    exif, data = Image.Exif(), BytesIO()
    exif[ExifTags.Base.Orientation] = orientation or 1
    image.save(data, kind, **({"exif": exif} if orientation else {}))
    return data.getvalue()


def quarters(image):
    return [level > 128 for level in image.convert("L").resize((2, 2), Image.Resampling.BOX).tobytes()]


@pytest.mark.parametrize(("kind", "mode"), [(kind, mode) for kind in MODES for mode in MODES[kind]])
def test_any_mode_becomes_rgb(kind, mode):
    source = drawing().convert("L").convert("I").point(lambda v: v * 257) if mode == "I;16" else drawing()
    image = Picture.from_bytes(encoded(source.convert(mode), kind)).image()
    assert (image.mode, quarters(image)) == ("RGB", [False, True, True, True])


@pytest.mark.filterwarnings("error")
def test_a_palette_with_translucent_colours_is_read_in_silence():
    image = drawing().convert("RGBA")
    image.putalpha(200)
    assert quarters(Picture.from_bytes(encoded(image.quantize())).image()) == [False, True, True, True]


def test_sixteen_bit_greys_keep_their_level():
    assert (
        Picture.from_bytes(encoded(Image.new("I;16", (2, 2), 100 * 257))).image().getpixel((0, 0))[0] == 100
    )


@pytest.mark.parametrize("kind", MODES)
@pytest.mark.parametrize("orientation", range(1, 9))
def test_any_orientation_comes_upright_at_the_size_promised(kind, orientation):
    data = encoded(drawing(), kind, orientation)
    picture, upright = Picture.from_bytes(data), ImageOps.exif_transpose(Image.open(BytesIO(data)))
    assert picture.size == picture.image().size == ((64, 32) if orientation > 4 else (32, 64))
    assert quarters(picture.image()) == quarters(upright)


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(st.sampled_from(list(MODES)), st.integers(0, 250), st.binary(max_size=4))
def test_a_damaged_file_is_decoded_or_refused(kind, at, noise):
    data = encoded(drawing(), kind, 6)
    with suppress(InputError):
        assert Picture.from_bytes(data[:at] + noise + data[at + 4 :]).image().mode == "RGB"


def test_errors_name_the_file():
    with pytest.raises(InputError, match=r"a\.png: this is not a PNG, JPEG or WebP"):
        Picture.from_bytes(encoded(drawing(), "GIF"), "a.png")
    with pytest.raises(InputError, match=r"a\.png: the picture is damaged or cut short"):
        Picture.from_bytes(encoded(drawing())[:-40], "a.png").image()
    with pytest.raises(InputError, match="more than 50,000,000 pixels"):
        Picture.from_bytes(encoded(Image.new("1", (8000, 8000))))


def test_the_sketch_ignores_a_clock_but_not_a_new_page():
    page = drawing().resize((240, 480))
    later = page.copy()
    later.paste("black", (220, 2, 226, 8))
    sketch, ticked, flipped = (Picture.from_image(each).sketch for each in (page, later, ImageOps.flip(page)))
    assert sketch == ticked != flipped
