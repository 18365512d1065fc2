"""Reading a QR code off a picture of the screen, as a phone's camera would."""

import io

from tests.support.requirements import unavailable
from tests.tui.camera import png


def scan(lines):
    """The text of the one code in a screen's cells. Some cameras cannot read a negative."""
    try:
        import zxingcpp
        from PIL import Image

        picture = Image.open(io.BytesIO(png(lines))).convert("L")
    except ImportError as error:
        unavailable(f"{error.name} is not installed")
    (code,) = zxingcpp.read_barcodes(picture, zxingcpp.BarcodeFormat.QRCode, try_invert=False)
    return code.text
