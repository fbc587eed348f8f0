"""The library's messages count rows and columns from 1. Those of Python count from 0."""

import os
import re

SQUARE = re.compile(r"[a-z]+\d+ \(row (\d+), column (\d+)\)|row (-?\d+), column (-?\d+)")
LINE = re.compile(r"\b(row|column) (\d+)")


def reworded(message: str | bytes) -> str:
    """Names each square as a (row, column) pair. A message may hold a file's name, in any bytes."""

    def pair(match: re.Match[str]) -> str:
        return str(tuple(int(number) - 1 for number in match.groups() if number))

    text = SQUARE.sub(pair, os.fsdecode(message))
    return LINE.sub(lambda match: f"{match[1]} {int(match[2]) - 1}", text)
