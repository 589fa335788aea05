"""The few strong colours of a New Year woodblock print."""

from models_procedural.color import rgb

INK, SOOT, SLATE = rgb("#23121c"), rgb("#33303f"), rgb("#5b5d72")
RED, WINE, MAW = rgb("#e0352b"), rgb("#a01c30"), rgb("#4d0c1e")
ORANGE, GOLD, AMBER = rgb("#f7822a"), rgb("#fbc943"), rgb("#d08a22")
CREAM, SNOW, LEMON = rgb("#fff0cf"), rgb("#fffdf6"), rgb("#fff08a")
TEAL, DEEP, MINT = rgb("#1fa598"), rgb("#0f5f66"), rgb("#9be3c4")
JADE, MOSS = rgb("#5cb85f"), rgb("#2c6e42")
BLUE, NAVY, ICE = rgb("#2f78d0"), rgb("#22306e"), rgb("#aee3f7")
PURPLE, PLUM, LILAC = rgb("#8b47b8"), rgb("#47215f"), rgb("#d9bdf0")
PINK, SKIN, TAN = rgb("#f7849a"), rgb("#ffdcba"), rgb("#dfa86e")
BROWN, UMBER = rgb("#96592f"), rgb("#55321f")
STONE, ASH = rgb("#a9b0ae"), rgb("#6f7a7d")
