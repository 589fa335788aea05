"""A pocket calculator in decimal arithmetic, with precedence and a repeating equals key."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal, DecimalException

import msgspec

DIGITS = 9
ERROR = "错误"
RANK = {"+": 1, "-": 1, "*": 2, "/": 2}
TYPED = re.compile(r"-?[0-9]+\.?[0-9]*")
WORKING = Context(prec=34, Emax=160, Emin=-100)
SHOWN = Context(prec=DIGITS, rounding=ROUND_HALF_UP)
RESIDUE = Decimal("1e-28")  # what is left of a sum after this much cancels is rounding, as in ⅓×3-1


def _apply(left: Decimal, operator: str, right: Decimal) -> Decimal:
    if operator in "*/":
        return WORKING.multiply(left, right) if operator == "*" else WORKING.divide(left, right)
    total = WORKING.add(left, right) if operator == "+" else WORKING.subtract(left, right)
    return total if abs(total) > abs(left) * RESIDUE else Decimal(0)


def format_number(value: Decimal) -> str:
    """At most nine digits, with separators; an exponent where those cannot show it."""
    if not value:
        return "0"
    rounded = SHOWN.plus(value)
    exponent = rounded.adjusted()
    if -DIGITS < exponent < DIGITS:
        places = Decimal(1).scaleb(max(exponent, 0) + 1 - DIGITS)
        return f"{value.quantize(places, ROUND_HALF_UP, WORKING).normalize():,f}"
    short = Context(prec=DIGITS - len(str(exponent)), rounding=ROUND_HALF_UP).normalize(value)
    return f"{short:e}".replace("+", "")


class Calculator(msgspec.Struct):
    value: Decimal = Decimal(0)  # what the display shows
    entry: str | None = None  # the same as typed so far, while it is being typed
    pending: list[tuple[Decimal, str]] = []  # operands, each with the operator after it
    awaiting: bool = False  # an operator was the last key
    repeat: tuple[str, Decimal] | None = None
    clears_all: bool = True  # the key reads AC
    failed: bool = False

    def __post_init__(self) -> None:
        terms = [*self.pending, *([(self.repeat[1], self.repeat[0])] if self.repeat else [])]
        numbers = (self.value, *(number for number, _ in terms))
        if (
            not all(number.is_finite() and abs(number.adjusted()) < 1000 for number in numbers)
            or not all(operator in RANK for _, operator in terms)
            or not (self.entry is None or TYPED.fullmatch(self.entry))
            or (self.awaiting and not self.pending)
        ):
            raise ValueError("no keys lead to this")

    @property
    def display(self) -> str:
        if self.failed:
            return ERROR
        if self.entry is None:
            return format_number(self.value)
        whole, point, fraction = self.entry.partition(".")
        return f"{Decimal(whole):,f}{point}{fraction}"

    @property
    def lit(self) -> str | None:
        """The operator that waits for its second operand."""
        return self.pending[-1][1] if self.awaiting else None

    def press(self, key: str) -> None:
        """A digit, `.`, an operator, `=`, `%`, `negate`, `clear` or `backspace`."""
        if self.failed and (key in ".0123456789" or key == "clear"):
            self._reset()
        if self.failed:
            return
        try:
            if key in RANK:
                self._operator(key)
            elif key in ".0123456789":
                self._digit(key)
            else:
                commands = {"=": self._equals, "%": self._percent, "negate": self._negate}
                (commands | {"clear": self._clear, "backspace": self._backspace})[key]()
        except DecimalException:
            self._reset()
            self.failed = True

    def _reset(self) -> None:
        self.value, self.entry, self.pending, self.repeat = Decimal(0), None, [], None
        self.awaiting, self.clears_all, self.failed = False, True, False

    def _type(self, entry: str) -> None:
        self.entry, self.value, self.awaiting = entry, Decimal(entry), False

    def _digit(self, key: str) -> None:
        entry = self.entry or "0"
        if sum(map(str.isdigit, entry)) >= DIGITS or (key == "." and key in entry):
            return
        self._type((entry[:-1] if entry in ("0", "-0") and key != "." else entry) + key)
        self.clears_all = self.clears_all and self.entry == "0" and not self.pending

    def _backspace(self) -> None:
        if self.entry:
            self._type(self.entry[:-1].rstrip("-") or "0")

    def _negate(self) -> None:
        if self.entry is None and self.value and not self.awaiting:
            self.value = self.value.copy_negate()
            return
        entry = self.entry or "0"
        self._type(entry[1:] if entry.startswith("-") else f"-{entry}")

    def _percent(self) -> None:
        """After + or -, it is a share of what stands before; otherwise a hundredth."""
        self.value = WORKING.divide(self.value, 100)
        if self.pending and RANK[self.pending[-1][1]] == 1:
            base = self._fold(self.pending[:-1], self.pending[-1][0], 1)
            self.value = WORKING.multiply(base, self.value)
        self.entry, self.awaiting = None, False

    def _clear(self) -> None:
        if self.clears_all:
            self._reset()
        self.value, self.entry, self.clears_all = Decimal(0), None, True
        self.awaiting = bool(self.pending)

    def _operator(self, key: str) -> None:
        # Nothing is folded for good before =, so a second operator can replace the first.
        operand = self.pending.pop()[0] if self.awaiting else self.value
        self.value = self._fold(self.pending, operand, RANK[key])
        self.pending.append((operand, key))
        self.entry, self.awaiting = None, True

    def _equals(self) -> None:
        if self.pending:
            self.repeat = (self.pending[-1][1], self.value)
            self.value = self._fold(self.pending, self.value, 1)
        elif self.repeat:
            self.value = _apply(self.value, *self.repeat)
        self.pending, self.entry, self.awaiting = [], None, False

    @staticmethod
    def _fold(pending: list[tuple[Decimal, str]], last: Decimal, rank: int) -> Decimal:
        """The value of the trailing operations of at least that rank."""
        total, sign, term, times = Decimal(0), "+", Decimal(1), "*"
        for operand, operator in (*pending, (last, "*")):
            term, times = _apply(term, times, operand), operator
            if RANK[operator] == 1:
                total, sign, term, times = _apply(total, sign, term), operator, Decimal(1), "*"
        return _apply(total, sign, term) if rank == 1 else term
