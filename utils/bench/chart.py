"""An SVG bar chart of the rows whose goal is to beat another tool."""

from collections.abc import Sequence
from html import escape

from bench.row import Result

_WIDTH, _LEFT, _BARS, _TOP, _PITCH = 860, 230, 440, 56, 20
_MET, _MISSED, _INK = "#2a6fbb", "#d9822b", "#24292f"
# A bar is cut off at this ratio, so that the others stay readable.
_LONGEST = 40


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{escape(text)}</text>'


def svg(results: Sequence[Result]) -> str:
    bars = [
        (result.row, result.ratio, result.goal.ratio)
        for result in results
        if result.ratio and result.goal and result.goal.ratio > 1
    ]
    longest = min(max((max(ratio, goal) for _, ratio, goal in bars), default=1), _LONGEST)
    height = _TOP + _PITCH * len(bars) + 10
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}"'
        f' font-family="sans-serif" font-size="12" fill="{_INK}">',
        '<rect width="100%" height="100%" fill="white"/>',
        _text(10, 22, "How many times as fast as its peer cfgc is", 'font-size="15"'),
        _text(10, 40, "A tick marks the goal; an orange bar falls short of it."),
    ]
    for index, (row, ratio, goal) in enumerate(bars):
        y = _TOP + _PITCH * index
        colour = _MET if ratio >= goal else _MISSED
        bar, tick = (_BARS * min(value / longest, 1) for value in (ratio, goal))
        parts += [
            _text(_LEFT - 8, y + 11, row.name, 'text-anchor="end"'),
            f'<rect x="{_LEFT}" y="{y}" width="{bar:.1f}" height="14" fill="{colour}"/>',
            f'<rect x="{_LEFT + tick:.1f}" y="{y - 2}" width="2" height="18"/>',
            _text(_LEFT + max(bar, tick) + 8, y + 11, f"{ratio:.1f}x {row.peer}"),
        ]
    return "\n".join([*parts, "</svg>\n"])
