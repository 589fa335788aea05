from fractions import Fraction

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.pod.rules.calculator import Calculator

NAMED = {"n": "negate", "c": "clear", "<": "backspace"}


def after(keys):
    calculator = Calculator()
    for key in keys:
        calculator.press(NAMED.get(key, key))
    return calculator


SUMS = {
    "2+3*4=": "14", "2*2===": "16", "100-10%=": "90", "0.1+0.2=": "0.3", "200*10%=": "20",
    "50%": "0.5", "2+3*4+": "14", "2+3*": "3", "2+3*4*": "12", "2+3+*4=": "14", "2+3*+": "5",
    "2+=": "4", "3*=": "9", "2+3=10=": "13", "2+3*4==": "56", "10-2-3=": "5", "8/2/2=": "2",
    "1-2*3+4/8=": "-4.5", "1/3=": "0.33333333", "2/3=": "0.66666667", "1/3*3=": "1",
    "1/3*3-1=": "0", "1234567891": "123,456,789", "1234.5000": "1,234.5000", "1..2.": "1.2",
    ".5": "0.5", "007": "7", "n": "-0", "n5": "-5", "5nn": "5", "2+3=n": "-5", "2+n3=": "-1",
    "0*5n=": "0", "999999999+1=": "1e9", "999999999+.5=": "1e9", "1000*1000=": "1,000,000",
    "123456789*1000=": "1.234568e11", "1/999999999/10=": "1e-10", "1/0=": "错误", "0/0=": "错误",
    "1/0+": "错误", "1/0=+-n%=": "错误", "1/0=7+1=": "8", "1/0=c": "0", "2+3c4=": "6",
    "2+3cc4=": "4", "2+3c*4=": "8", "123<": "12", "5n<": "0", "99999999*" + "=" * 25: "错误",
}  # fmt: skip


@pytest.mark.parametrize(("keys", "display"), SUMS.items())
def test_keys_show_what_the_phone_shows(keys, display):
    assert after(keys).display == display


def test_clear_reads_c_until_it_is_pressed():
    assert [after(keys).clears_all for keys in ("", "2", "2+3c")] == [True, False, True]
    assert after("2+3c").lit == "+"


@given(st.lists(st.tuples(st.sampled_from("+-*/"), st.integers(1, 99)), min_size=1, max_size=6))
def test_precedence_agrees_with_exact_arithmetic(steps):
    exact = eval("F(7)" + "".join(f"{sign}F({n})" for sign, n in steps), {"F": Fraction})
    typed = "7" + "".join(f"{sign}{n}" for sign, n in steps) + "="
    assert float(after(typed).value) == pytest.approx(float(exact), rel=1e-12)


@given(st.text("0123456789.+-*/=%nc<", max_size=60))
def test_any_keys_fit_the_display_and_survive_a_save(keys):
    calculator = after(keys)
    assert sum(map(str.isdigit, calculator.display)) <= 9
    assert msgspec.json.decode(msgspec.json.encode(calculator), type=Calculator) == calculator
