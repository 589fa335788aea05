"""All that an item does, in words: for tooltips and the recipe book."""

from game.sandbox.common.inventory import Stack
from game.sandbox.content.items import Item
from game.sandbox.content.registry import Content

GRADE_NAMES = ("", "一品", "二品", "三品")


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return " ".join([f"{minutes} 分"] * bool(minutes) + [f"{rest} 秒"] * bool(rest or not minutes))


def effect_line(content: Content, effect_id: str, seconds: float) -> str:
    effect = content.effects[effect_id]
    return f"{effect.name} {duration(seconds)}：{effect.note}"


def talisman_line(content: Content, talisman_id: str, grade: int) -> str:
    if not (talisman := content.talismans.get(talisman_id)):
        return "一道来自别的内容包的符"
    return f"{GRADE_NAMES[grade]}{talisman.name}：{talisman.note.format(grade * talisman.strength)}"


def herb_words(content: Content, item_id: str) -> str:
    herb, words = content.herbs[item_id], content.messages
    return (
        f"{words[f'element_{herb.element}']}·{words[f'virtue_{herb.virtue}']}" + "·灵" * herb.potent
    )


def item_facts(content: Content, item_id: str) -> list[str]:
    """Lines on what eating it does, and on its properties as a herb; none if it is neither."""
    item = content.items[item_id]
    figures = (
        item.food and f"饱食 +{item.food}",
        item.heal and f"生命 +{item.heal}",
        item.use == "sip" and "入口快",
    )
    cured = "、".join(content.effects[key].name for key in item.cures)
    lines = (
        "　".join(figure for figure in figures if figure),
        *(effect_line(content, key, seconds) for key, seconds in item.effects.items()),
        cured and f"解除{cured}",
        item_id in content.herbs and f"药性：{herb_words(content, item_id)}",
    )
    return [line for line in lines if line]


def gear_line(item: Item) -> str:
    figures = (
        item.weapon and f"伤害 {item.damage:g}",
        item.use in ("shoot", "crank", "dart") and f"伤害 {item.shot:g}",
        item.speed > 1 and not item.weapon and f"速度 ×{item.speed:g}",
        item.armour and f"护甲 +{item.armour}",
        item.guard and f"挡下 {item.guard:.0%}",
        item.durability and f"耐久 {item.durability}",
        item.fuel and f"能烧 {duration(item.fuel)}",
    )
    return "　".join(figure for figure in figures if figure)


def stack_facts(content: Content, stack: Stack) -> list[str]:
    written = [talisman_line(content, key, grade) for key, grade in stack.talismans]
    return item_facts(content, stack.item) + written
