"""All the rules on one page, with this table's options."""

from html import escape

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter, QTextDocument

from companion.model.state.campaign import Campaign, Options
from companion.text.language import _
from companion.text.rulebook import Chapter, Rule, in_force, rulebook
from companion.ui.kit.look import paint
from companion.ui.tools.paper.ink import BLACK, GREY, PAGE

_TOP, _GAP, _COLUMNS = 52, 16, 2
# Text is laid out several times too large and drawn shrunk, so that its size can change by fractions.
_LAYOUT_SIZE = 40
_RULING_INK = "#1d5cae"


def _rule_html(rule: Rule, options: Options) -> str:
    text = escape(in_force(rule, options))
    mark, ink = ("", BLACK) if rule.written else ("* ", _RULING_INK)
    return f'<p style="margin:0 0 9px 0; color:{ink}">{mark}{text}</p>'


def _chapter(chapter: Chapter, options: Options, width: float) -> QTextDocument:
    document = QTextDocument()
    document.setDefaultFont(paint.font(_LAYOUT_SIZE))
    document.setDocumentMargin(0)
    style = f"margin:0 0 6px 0; color:{BLACK}; font-size:54px; font-weight:{paint.BOLD}"
    title = f'<p style="{style}">{escape(chapter.title)}</p>'
    document.setHtml(title + "".join(_rule_html(rule, options) for rule in chapter.rules))
    document.setTextWidth(width)
    return document


def _lay_out(options: Options, scale: float) -> list[tuple[QTextDocument, float, float]]:
    """Each chapter with its place. Chapters stay whole, so the last may start past the page's edge."""
    width = (PAGE.width() - _GAP * (_COLUMNS - 1)) / _COLUMNS
    placed, x, y = [], 0.0, float(_TOP)
    for chapter in rulebook():
        document = _chapter(chapter, options, width / scale)
        height = document.size().height() * scale
        if y + height > PAGE.height():
            x, y = x + width + _GAP, _TOP
        placed.append((document, x, y))
        y += height + 8
    return placed


def draw_rules_sheet(campaign: Campaign, painter: QPainter) -> None:
    title = " · ".join(filter(None, (_("Rules"), campaign.name)))
    paint.text(painter, QRect(0, 0, PAGE.width(), 28), title, BLACK, 22, paint.BOLD)
    legend = _("* A ruling of this table, where the written rules are silent.")
    paint.text(painter, QRect(0, 28, PAGE.width(), 16), legend, GREY, 11)
    for quarters in range(52, 24, -1):
        scale = quarters / 4 / _LAYOUT_SIZE
        placed = _lay_out(campaign.options, scale)
        if placed[-1][1] < PAGE.width():
            break
    for document, x, y in placed:
        painter.save()
        painter.translate(x, y)
        painter.scale(scale, scale)
        document.drawContents(painter, QRectF())
        painter.restore()
