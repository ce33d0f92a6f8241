"""Renders docs/images/template_*.png. Needs LibreOffice, poppler and ImageMagick.

Run it after a change to the look: python -m tools.template_sheets.pictures
"""

import shutil
import subprocess
import tempfile
from pathlib import Path

from linreg_xl.workbooks.shipped import TEMPLATE

_IMAGES = Path(__file__).parents[2] / "docs" / "images"
# Each page, and how much of it from the top to keep.
_PAGES = {"data": 62, "steps": 62, "residuals": 85, "simulation": 85, "why": 85}


def _run(*command: str | Path) -> None:
    subprocess.run(command, check=True, timeout=300, stdout=subprocess.DEVNULL)


def main() -> None:
    _IMAGES.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        copy = Path(shutil.copy(TEMPLATE, folder))
        _run("soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", folder, copy)
        _run("pdftoppm", "-r", "220", "-png", copy.with_suffix(".pdf"), folder / "page")
        for number, (name, percent) in enumerate(_PAGES.items(), 1):
            cut = f"-crop 100%x{percent}%+0+0 +repage -trim -resize 50% -bordercolor white -border 16"
            small = "+repage +dither -colors 128 -strip"
            picture = _IMAGES / f"template_{name}.png"
            _run("convert", folder / f"page-{number}.png", *cut.split(), *small.split(), picture)


if __name__ == "__main__":
    main()
