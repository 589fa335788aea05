"""打印: a worksheet's options beside a preview of its page."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from PIL import Image

from game.engine.errors import PlayerError
from game.engine.geometry import Rect
from game.engine.jobs import Progress
from game.engine.saves.storage import Store
from game.engine.ui.canvas import CENTER
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label, Picture
from game.engine.ui.controls.field import TextField
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.controls.values import Stepper, Tabs, Toggle
from game.engine.ui.dialogs.dialog import alert
from game.engine.ui.layout import Column, Flow, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Size, Widget
from game.words.exports import ask_save
from game.words.form_screen import FormScreen
from game.words.lesson_form import LessonForm, labelled
from game.words.paper.image import ImagePen
from game.words.paper.layout import A4, Worksheet, draw_sheet
from game.words.rules.dealer import Choice, Dealer
from game.words.rules.directions import usable
from game.words.rules.generation.vocabulary import vocabulary_of
from game.words.rules.library import CUSTOM
from game.words.rules.lists import LONGEST_NAME
from game.words.rules.puzzle import Puzzle, Recipe
from game.words.rules.worksheets import PUPILS, Clues, PrintOptions, versions
from game.words.style import THEME, Card

OPTIONS = "words/print"
CLUES = {Clues.BOTH: "图片和中文", Clues.PICTURES: "图片", Clues.CHINESE: "中文"}
COPIES = {"same": "全班同一份", "individual": "每人不一样"}
TYPING_PAUSE = 0.3  # seconds, before the preview follows the title


class _Paper(Widget):
    """Its child, as large as fits in the shape of an A4 sheet."""

    def measure(self, room: float) -> Size:
        return 0, 0

    def arrange(self) -> None:
        area = self.bounds
        zoom = min(area.w / A4[0], area.h / A4[1])
        for child in self.shown:
            child.place(Rect.around(*area.center, zoom * A4[0], zoom * A4[1]))


class PrintScreen(FormScreen):
    def __init__(
        self,
        dealer: Dealer,
        choice: Choice,
        profile: Store,
        lower: bool,
        close: Callable[[], object],
    ) -> None:
        self._dealer, self._profile, self._lower = dealer, profile, lower
        self._options = options = profile.load(OPTIONS, PrintOptions) or PrintOptions()
        self._made: tuple[Recipe, Puzzle] | None = None
        self._solved, self._own_title = False, ""
        self._form = LessonForm(dealer, choice, self._deal)
        self._title = TextField(name="title", limit=LONGEST_NAME, change=self._retitle)
        self._pupils = Stepper(
            options.pupils,
            (PUPILS[0], PUPILS[-1]),
            lambda pupils: self._set(pupils=pupils),
            name="pupils",
            describe="{} 份".format,
        )
        self._pupils_row = labelled("人数", self._pupils)
        copies = Tabs(
            COPIES,
            "individual" if options.individual else "same",
            lambda chosen: self._set(individual=chosen == "individual"),
        )
        clues = Tabs(
            {each.value: text for each, text in CLUES.items()},
            options.clues.value,
            lambda chosen: self._set(clues=Clues(chosen)),
        )
        toggles = (
            Toggle("词库", options.word_bank, lambda on: self._set(word_bank=on), name="bank"),
            Toggle("答案页", options.answer_key, lambda on: self._set(answer_key=on), name="key"),
            Toggle("小写", lower, self._set_case, name="lower"),
        )
        form = Column(
            labelled("标题", self._title),
            self._form,
            labelled("线索", clues),
            Flow(*(Row(toggle, Widget().sized(20)) for toggle in toggles), gap=12),
            labelled("份数", copies),
            self._pupils_row,
            gap=12,
            padding=6,
        )
        self._page = Picture(self._render)
        self._problem = Label(size=26, color=THEME.danger, align=CENTER)
        self._flip = Button("看答案", self._turn_over, name="flip")
        tools = Column(self._flip, Button("换一题", self._deal, name="new"))
        preview = Row(Widget(_Paper(self._page), self._problem).growing(), tools)
        self._save = Button("保存 PDF", self._ask_save, name="pdf", tone=Tone.PRIMARY)
        sheets = {
            "options": ("设置", Card(ScrollView(form), padding=14)),
            "preview": ("预览", Card(preview, padding=14)),
        }
        sheets["preview"][1].face = (THEME.outline, THEME.outline)
        super().__init__("print", "打印练习纸", sheets, [self._save], back=close)
        self.set_focus(self._save)
        self._deal()

    @property
    def _sheet(self) -> Worksheet:
        assert self._made
        recipe, pack = self._made[0], self._dealer.pack(self._form.choice)
        directions = usable(recipe.directions, recipe.stage)
        title = self._title.value.strip() or pack.title
        return Worksheet(title, self._options, directions, self._lower, pack.lesson)

    def describe(self) -> dict[str, object]:
        return {"sheet": self._made and self._made[1].rows}

    def _deal(self) -> None:
        choice = self._form.choice
        pack = self._dealer.pack(choice)
        if self._title.value == self._own_title:
            self._own_title = pack.title if choice.pack == CUSTOM else f"找单词 · {pack.title}"
            self._title.value = self._own_title
        try:
            recipe = self._dealer.lesson_recipe(choice, self._form.count)
            self._made = recipe, next(versions(recipe, vocabulary_of(pack)))
        except PlayerError as error:
            self._made, self._problem.text = None, str(error)
        self._show()

    def _set(self, **changes: object) -> None:
        self._options = replace(self._options, **changes)
        self._profile.save({OPTIONS: self._options})
        self._show(redraw="pupils" not in changes)

    def _set_case(self, lower: bool) -> None:
        self._lower = lower
        self._show()

    def _retitle(self, title: str) -> None:
        self.clock.cancel_all()
        self.clock.after(TYPING_PAUSE, self._show)

    def _turn_over(self) -> None:
        self._solved = not self._solved
        self._flip.text = "看题目" if self._solved else "看答案"
        self._show()

    def _show(self, *, redraw: bool = True) -> None:
        made = self._made
        self._pupils_row.visible = self._options.individual
        self._page.visible = self._save.enabled = bool(made)
        self._problem.visible = not made
        if redraw:
            self._page.show(self._render)
        size = made and made[0].size
        self.set_subtitle(f"A4 纸 {self._sheet.pages} 页 · {size}×{size} 的网格" if made else "")

    def _render(self, width: int, height: int) -> Image.Image:
        pen = ImagePen(width, height)
        if self._made:
            draw_sheet(pen, self._sheet, self._made[1], 1, solved=self._solved)
        return pen.finish()

    def _ask_save(self) -> None:
        assert self._made
        sheet, recipe = self._sheet, self._made[0]
        vocabulary = vocabulary_of(self._dealer.pack(self._form.choice))

        def make(progress: Progress) -> bytes:
            from game.words.paper.pdf import make_pdf  # slow to import

            return make_pdf(sheet, versions(recipe, vocabulary), progress)

        def done(target: Path) -> None:
            pupils = sheet.options.versions
            key = f"前 {pupils} 页发给学生，后面是答案。" if sheet.options.answer_key else ""
            alert(self, "练习纸做好了", f"已保存到 {target}\n共 {sheet.pages} 页。{key}")

        ask_save(self, "生成练习纸", sheet.title, ".pdf", make, done)
