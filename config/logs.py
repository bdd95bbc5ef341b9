"""Logs that are safe to keep and to paste: whoever has a seat's link has the seat."""

import logging
import re

# Every key is 32 hexadecimal digits. A mistyped link is nearly as good, so paths go too.
_SECRET = re.compile(r"(/(?:s|j|screen|claim|host)/)[\w-]+|(?<![0-9a-f])[0-9a-f]{32}(?![0-9a-f])")


class WithoutLinks(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub(r"\1[private]", super().format(record))
