"""Rogue's words for things that the rules know only by id."""

from game.rogue.rules import state
from game.rogue.rules.content import Content, Outcome
from game.rogue.rules.state import Run, Setup

# An attack's name, and what it does for a given power.
ATTACKS = {
    "rise": ("顶岩", "顶起 {0} 行岩层"),
    "rubble": ("乱石", "顶起 {0} 行乱石"),
    "rocks": ("落石", "砸下 {0} 块石头"),
    "hex": ("妖咒", "塞入 {0} 个 S、Z 块"),
    "haste": ("疾风", "{1} 个方块加速"),
    "mend": ("疗伤", "回复 {2}% 气血"),
}
UNITS = ((10**12, "万亿"), (10**8, "亿"), (10**4, "万"))
STAGES_IN_ACT = 4
MOST_LISTED = 3


def number(amount: int, plain_below: int = 10**7) -> str:
    """However large, in at most nine characters."""
    if abs(amount) < plain_below:
        return f"{amount:,}"
    if abs(amount) >= 10**16:
        digits = str(abs(amount))
        return f"{digits[0]}.{digits[1]}e{len(digits) - 1}"
    unit, word = next(each for each in UNITS if abs(amount) >= each[0])
    tenths = amount * 10 // unit
    return f"{tenths // 10}{word}" if abs(tenths) >= 1000 else f"{tenths / 10:g}{word}"


def short(amount: int) -> str:
    """In at most six characters."""
    return number(amount, 10**4).replace(",", "")


def level(number: int) -> str:
    return f"Lv.{number if number < 10**5 else short(number)}"


def listed(title: str, names: list[str]) -> str:
    more = f" 等 {len(names)} 项" * (len(names) > MOST_LISTED)
    return f"{title}：{'、'.join(names[:MOST_LISTED])}{more}"


def place(content: Content, stage: int) -> str:
    acts, stages = content.tuning.acts, len(content.tuning.stages)
    if stage >= stages:
        return f"无尽 {stage - stages + 1}"
    return f"{acts[min(stage // STAGES_IN_ACT, len(acts) - 1)]} {stage + 1} / {stages}"


def start(content: Content, setup: Setup) -> str:
    character = content.characters.get(setup.character)
    return f"{character.name if character else '无名'} · 难度 {setup.difficulty}"


def rule_status(run: Run, content: Content) -> str:
    """What the foe's rule is about to do, if it keeps count of anything."""
    fight, form = run.fight, state.form(run, content)
    if form.rule in ("rocks", "roots", "shove", "gulp"):
        return f"还有 {round(form.value) - fight.pieces % round(form.value)} 块"
    if form.rule == "hunger":
        return f"还有 {round(form.value) - fight.dry % round(form.value)} 块"
    if form.rule == "stiff" and fight.last_rows:
        return f"别再消 {fight.last_rows} 行"
    if fight.sealed in content.upgrades:
        return f"含着「{content.upgrades[fight.sealed].name}」"
    return ""


def outcome(result: Outcome) -> str:
    """What a choice at a stop came to, a line for each thing."""
    lines = {
        f"铜钱 +{result.coins}": result.coins,
        f"护盾 +{result.shields}": result.shields,
        f"重抽 +{result.rerolls}": result.rerolls,
        f"放逐 +{result.banishes}": result.banishes,
        f"强化栏位 +{result.slots}": result.slots,
        "棋盘清空了": result.wipe,
        "顶起了岩层": result.rows,
        "背上了诅咒": result.curse,
        "诅咒解除了": result.cleanse,
        "舍弃了一张强化": result.offering,
        f"下一个妖怪少 {result.wound:.0%} 气血": result.wound,
        f"选了 {len(result.picks)} 次强化": result.picks,
    }
    return "\n".join(line for line, happened in lines.items() if happened) or "一无所获"
