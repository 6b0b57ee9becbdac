"""A file's bytes as text: UTF-8, UTF-16, UTF-32 or Windows-1252."""

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"), (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"),
)  # fmt: skip
# Any bytes pass for Windows-1252, but western words have no long runs of accented letters.
_ANOTHER_CODE_PAGE = re.compile(rb"[\xc0-\xff]{4}|[\x81\x8d\x8f\x90\x9d\0]")


class NotText(ValueError):
    pass


def text_of(data: bytes) -> str:
    """Raises NotText, which names the line."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and data[:2].count(0) == 1:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise _refusal(data.count(b"\n", 0, error.start) + 1, encoding.upper()) from None
    # Line by line, since an old editor may have added lines to a UTF-8 file.
    lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
    return "".join(_line(line, number) for number, line in enumerate(lines, 1))


def _line(line: bytes, number: int) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        if _ANOTHER_CODE_PAGE.search(line) and not line.lstrip().startswith(b"#"):
            raise _refusal(number, "UTF-8 or Windows-1252") from None
        return line.decode("cp1252", errors="replace")


def _refusal(line: int, encoding: str) -> NotText:
    return NotText(f"line {line} is not {encoding} text; save the file as UTF-8")


def tidy_text(text: str) -> str:
    """With Unix line ends, and ordinary spaces for those pasted from a web page."""
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")
