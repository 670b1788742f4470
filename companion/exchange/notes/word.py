"""A Word file as HTML, through mammoth."""

import io
import re
from typing import Any
from zipfile import ZipFile

from companion.model.basics.refusal import Refusal
from companion.storage.json_text import MEGABYTE

_DOCUMENT = "word/document.xml"
_TEXT = re.compile(rb"<w:t(?: [^<>]*+)?>([^<]*+)")
_SIZES = range(6, 73)
_STYLES = (
    "p[style-name='Title'] => p.title:fresh",
    *(f"p[style-name='{name}'] => blockquote > p:fresh" for name in ("Quote", "Intense Quote", "Quotations")),
    *(
        f"p[style-name='{name}'] => blockquote > p:fresh"
        for name in ("Block Text", "Read Aloud", "Boxed Text")
    ),
    *(f"r[style-name='{name}'] => em" for name in ("Emphasis", "Subtle Emphasis", "Intense Emphasis")),
    # A comment in the margin is a secret like any other.
    "comment-reference => sup",
    *(f"r.size{size} => span[style='font-size:{size}pt']" for size in _SIZES),
)


def read_word(data: bytes, most_megabytes: int, most_of_text: int) -> tuple[str, dict[str, bytes]]:
    """Its HTML, and its pictures by the addresses that the HTML gives them. Raises Refusal."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            _require_within_limits(archive, most_megabytes, most_of_text)
            data = _with_hidden_text_struck(archive) or data
        return _converted(data)
    except Refusal:
        raise
    except Exception as error:  # Zip, XML and mammoth each have errors of their own.
        raise Refusal("notes_damaged") from error


def _require_within_limits(archive: ZipFile, most_megabytes: int, most_of_text: int) -> None:
    if sum(member.file_size for member in archive.infolist()) > most_megabytes * MEGABYTE:
        raise Refusal("notes_too_large", megabytes=most_megabytes)
    texts = [name for name in archive.namelist() if re.fullmatch(r"word/[^/]+\.xml", name)]
    if not texts:
        raise Refusal("notes_to_copy")  # It is another program's document, such as .odt.
    length = 0
    for name in texts:
        with archive.open(name) as stream:
            rest = b""
            while chunk := stream.read(MEGABYTE):
                whole, mark, tail = (rest + chunk).rpartition(b"<")
                length, rest = length + sum(map(len, _TEXT.findall(whole))), mark + tail
                if length + len(rest) > most_of_text * MEGABYTE:
                    raise Refusal("notes_too_long", megabytes=most_of_text)


def _with_hidden_text_struck(archive: ZipFile) -> bytes | None:
    """Mammoth takes hidden text for plain, while struck text stays a secret. None if there is none."""
    document = archive.read(_DOCUMENT) if _DOCUMENT in archive.namelist() else b""
    if b"<w:vanish" not in document:
        return None
    packed = io.BytesIO()
    with ZipFile(packed, "w") as copy:
        for name in archive.namelist():
            copy.writestr(
                name,
                document.replace(b"<w:vanish", b"<w:strike") if name == _DOCUMENT else archive.read(name),
            )
    return packed.getvalue()


def _converted(data: bytes) -> tuple[str, dict[str, bytes]]:
    import mammoth  # type: ignore[import-untyped]  # It ships no py.typed marker.

    pictures: dict[str, bytes] = {}

    def keep(image: Any) -> dict[str, str]:
        address = f"picture {len(pictures) + 1}"
        with image.open() as stream:
            pictures[address] = stream.read()
        return {"src": address}

    def with_its_size(run: Any) -> Any:
        """Many a heading is only larger than its text, and mammoth passes on nothing but styles."""
        is_plain = run.font_size and not run.style_id and round(run.font_size) in _SIZES
        return run.copy(style_id=f"size{round(run.font_size)}") if is_plain else run

    result = mammoth.convert_to_html(
        io.BytesIO(data),
        style_map="\n".join(_STYLES),
        transform_document=mammoth.transforms.run(with_its_size),
        convert_image=mammoth.images.img_element(keep),
        ignore_empty_paragraphs=False,
        include_embedded_style_map=False,
    )
    return result.value, pictures
