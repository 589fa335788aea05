"""What is on screen, as a script's `state` tells it."""

from game.engine.game import Game
from game.engine.geometry import Rect
from game.engine.ui.context import DesktopContext
from game.engine.ui.desktop import Desktop
from game.engine.ui.widget import Widget

SLACK = 2  # pixels by which text may pass a control's edge unremarked


def games(desktop: DesktopContext[Widget]) -> list[Game]:
    """The visible games, outermost first."""
    return [widget for widget in desktop.walk() if isinstance(widget, Game)]


def reachable_controls(desktop: Desktop) -> list[tuple[Widget, Rect]]:
    """The controls whose middle a finger would land on."""
    desktop.refresh()
    return [
        (widget, rect)
        for widget in desktop.walk()
        if widget.is_control
        and (rect := desktop.visible_rect(widget))
        and desktop.widget_at(rect.center) is widget
    ]


def control_text(widget: Widget) -> str:
    return str(getattr(widget, "text", ""))


def _describe(widget: Widget, rect: Rect) -> dict[str, object]:
    seen, whole = ([round(n) for n in each] for each in (rect, widget.window_rect()))
    entry: dict[str, object] = {"name": widget.name, "text": control_text(widget), "rect": seen}
    if whole != seen and _scrolls(widget):
        entry["whole"] = whole
    slack, width = SLACK / widget.scale, widget.bounds.w
    if spilt := [text for text, x, end in widget.text_spans if x < -slack or end > width + slack]:
        entry["spills"] = spilt
    return entry


def _scrolls(widget: Widget) -> bool:
    return any(each.scrolls for each in widget.lineage() if each is not widget)


def _stranded(desktop: Desktop) -> list[str]:
    """Controls of the active screen that have slid out of sight, where nothing scrolls to them."""
    return [
        widget.name
        for widget in (desktop.active_screen or desktop).walk()
        if widget.is_control
        and not _scrolls(widget)
        and not (
            (rect := desktop.visible_rect(widget)) and rect.contains(*widget.window_rect().center)
        )
    ]


def report(desktop: Desktop) -> dict[str, object]:
    controls = reachable_controls(desktop)
    screen = desktop.active_screen
    around = (w for w in screen.lineage() if isinstance(w, Game)) if screen else iter(())
    game = next(around, None) or games(desktop)[-1]
    focus = screen.focus if screen and desktop.shows_focus else None
    toasts = (widget for widget in desktop.overlay.walk() if widget.name == "toast")
    return {
        "screen": f"{game.id}.{screen.name}" if screen and screen.name else game.id,
        "size": desktop.services.window.size,
        "texts": [
            text
            for widget in desktop.walk()
            if widget.texts and desktop.visible_rect(widget)
            for text in widget.texts
        ],
        "cut": [
            text
            for widget in (screen or desktop).walk()
            if widget.cut_texts and desktop.visible_rect(widget)
            for text in widget.cut_texts
        ],
        "controls": [_describe(widget, rect) for widget, rect in controls],
        "stranded": _stranded(desktop),
        "focus": _describe(focus, focus.window_rect()) if focus else None,
        "toast": next(([round(n) for n in each.window_rect()] for each in toasts), None),
        "game": game.describe(),
    }
