"""Drawing by colour role. Text goes through QPainter, so it is never read as markup."""

from functools import cache, lru_cache

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPen, QPixmap

from companion.ui.kit.look import icons
from companion.ui.kit.look.theme import color, theme_name

REGULAR, MEDIUM, BOLD = 400, 500, 600
_MIDDLE = (
    Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextSingleLine.value | Qt.TextFlag.TextDontClip.value
)
LEFT = Qt.AlignmentFlag.AlignLeft.value | _MIDDLE
CENTER = Qt.AlignmentFlag.AlignHCenter.value | _MIDDLE
RIGHT = Qt.AlignmentFlag.AlignRight.value | _MIDDLE
SMALLEST = 10


@cache
def font(size: int, weight: int = REGULAR) -> QFont:
    made = QFont("Inter")
    made.setPixelSize(size)
    made.setWeight(QFont.Weight(weight))
    # Unhinted, the same text takes the same room on every system.
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return made


@cache
def metrics(size: int, weight: int = REGULAR) -> QFontMetrics:
    return QFontMetrics(font(size, weight))


@lru_cache(maxsize=2048)
def width_of(string: str, size: int, weight: int = REGULAR) -> int:
    return metrics(size, weight).horizontalAdvance(string) + 1


def elide(string: str, width: int, size: int, weight: int = REGULAR) -> str:
    if width_of(string, size, weight) <= width:
        return string
    return metrics(size, weight).elidedText(" ".join(string.split()), Qt.TextElideMode.ElideRight, width)


def wrap(string: str, width: int, size: int, weight: int = REGULAR) -> list[str]:
    lines: list[str] = []
    for word in string.split():
        head, hyphen, tail = word.partition("-")
        if lines and width_of(f"{lines[-1]} {word}", size, weight) <= width:
            lines[-1] += f" {word}"
        elif head and tail and width_of(word, size, weight) > width:
            lines += [head + hyphen, tail]
        else:
            lines.append(word)
    return lines


@lru_cache(maxsize=512)
def wrap_within(string: str, width: int, most_lines: int, size: int, weight: int) -> tuple[str, ...]:
    lines = wrap(string, width, size, weight)
    lines[most_lines - 1 :] = [" ".join(lines[most_lines - 1 :])]
    return tuple(elide(line, width, size, weight) for line in lines if line)


@lru_cache(maxsize=1024)
def fit(
    string: str, width: int, most_lines: int, size: int, weight: int, smallest: int = SMALLEST
) -> tuple[tuple[str, ...], int]:
    """Lines and a size that fit: wrapped, then a little smaller, and only then elided."""
    for tried in range(size, min(size, max(smallest, size - 3)) - 1, -1):
        lines = wrap(string, width, tried, weight)
        if len(lines) <= most_lines and all(width_of(line, tried, weight) <= width for line in lines):
            return tuple(lines), tried
    size = max(min(size, SMALLEST + 1), size - 2)
    return wrap_within(string, width, most_lines, size, weight), size


def text(
    painter: QPainter,
    rect: QRect,
    string: str,
    role: str = "text",
    size: int = 13,
    weight: int = REGULAR,
    align: int = LEFT,
    lines: int = 1,
    smallest: int = SMALLEST,
) -> None:
    if not string:
        return
    fitted, size = fit(string, rect.width(), lines, size, weight, smallest)
    painter.setFont(font(size, weight))
    painter.setPen(color(role))
    if len(fitted) == 1:
        painter.drawText(rect, align, fitted[0])
        return
    step = min(size + 2 if lines == 2 else size + 4, rect.height() // len(fitted))
    top = rect.y() + (rect.height() - step * len(fitted)) // 2
    for index, line in enumerate(fitted):
        painter.drawText(QRect(rect.x(), top + index * step, rect.width(), step), align, line)


def box(
    painter: QPainter, rect: QRect, fill: str | None, border: str | None = None, radius: float = 6
) -> None:
    painter.setBrush(color(fill) if fill else Qt.BrushStyle.NoBrush)
    if border:
        painter.setPen(QPen(color(border), 1))
        painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
    elif fill:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.drawRoundedRect(rect, radius, radius)


def density(painter: QPainter) -> float:
    """The screen's dots in one unit."""
    return painter.deviceTransform().m11()


def copy(painter: QPainter, x: int, y: int, picture: QPixmap) -> None:
    """To whole dots of the screen: between two, Qt resamples it, and differently in each repaint."""
    if picture.devicePixelRatio().is_integer():
        painter.drawPixmap(x, y, picture)
        return
    dots = painter.deviceTransform()
    painter.drawPixmap(dots.inverted()[0].map(QPointF(dots.map(QPoint(x, y)))), picture)


def clear_picture(width: int, height: int, scale: float) -> QPixmap:
    picture = QPixmap(round(width * scale), round(height * scale))
    picture.setDevicePixelRatio(scale)
    picture.fill(Qt.GlobalColor.transparent)
    return picture


@lru_cache(maxsize=192)
def _stamp(
    size: tuple[int, int], scale: float, _theme: str, fill: str, border: str | None, radius: float
) -> QPixmap:
    picture = clear_picture(*size, scale)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        box(painter, QRect(0, 0, *size), fill, border, radius)
    return picture


def stamp(painter: QPainter, rect: QRect, fill: str, border: str | None, radius: float) -> None:
    """A box of which there are many alike: smooth corners are slow to draw, and quick to copy."""
    size, scale = (rect.width(), rect.height()), density(painter)
    copy(painter, rect.x(), rect.y(), _stamp(size, scale, theme_name(), fill, border, radius))


def icon(painter: QPainter, rect: QRect, name: str, role: str, size: int) -> None:
    """Centred in `rect`."""
    picture = icons.pixmap(name, role, size, density(painter))
    copy(painter, rect.x() + (rect.width() - size) // 2, rect.y() + (rect.height() - size) // 2, picture)


def bar(painter: QPainter, rect: QRect, left: int, total: int, role: str, track: str | None = "tile") -> None:
    radius = rect.height() / 2
    if track:
        stamp(painter, rect, track, None, radius)
    if left:
        filled = max(rect.height(), rect.width() * left // total)
        box(painter, QRect(rect.x(), rect.y(), filled, rect.height()), role, radius=radius)


def left_part(rect: QRect, width: int) -> QRect:
    return QRect(rect.x(), rect.y(), width, rect.height())


def right_part(rect: QRect, width: int) -> QRect:
    return QRect(rect.x() + rect.width() - width, rect.y(), width, rect.height())


def cells(rect: QRect, columns: int, rows: int, gap: int = 3) -> list[QRect]:
    """`rect` cut into a grid, row by row."""
    xs = [rect.x() + (rect.width() + gap) * column // columns for column in range(columns + 1)]
    ys = [rect.y() + (rect.height() + gap) * row // rows for row in range(rows + 1)]
    return [
        QRect(xs[column], ys[row], xs[column + 1] - xs[column] - gap, ys[row + 1] - ys[row] - gap)
        for row in range(rows)
        for column in range(columns)
    ]
