"""The 年兽: horned, maned, and in every colour of a lion dance but the red that it fears."""

from models_procedural.sandbox.creatures.parts import across, upright
from models_procedural.sandbox.creatures.rig import Limb, Model

# fmt: off
SCALES = ".l..l..l..l..l. l.ll.ll.ll.ll.l ..d..d..d..d..d dd.dd.dd.dd.dd. "
CURLS = "mmm.mmm.mmm. mgm.mgm.mgm. m...m...m... .mmm.mmm.mmm .mgm.mgm.mgm ...m...m...m "
RUFF = (
    "______y___y___y______ ___y__gy_ygy_yg__y___ ___gyygggggggggyyg___ _y__ggmgmmgmmgmgg__y_ "
    "_gyggmmmmmmmmmmmggyg_ __ggmmmmmmmmmmmmmgg__ yygmmmmmmmmmmmmmmmgyy _ggmmmmmmmmmmmmmmmgg_ "
    "__gmmmmmmmmmmmmmmmg__ yygmmmmmmmmmmmmmmmgyy _ggmmmmmmmmmmmmmmmgg_ __ggmmmmmmmmmmmmmgg__ "
    "_yggmmmmmmmmmmmmmggy_ _g_yggmmmmmmmmmggy_g_ ___g_yggmgmgmggy_g___ _____g_ygygygy_g_____"
)
WISP = "e_______ _ee__e__ __cee_e_ _e_ccec_ __cccccc ____cccc"
PAW = "... .l. d.d ... mnm nmn ... www"


def _nian(eyes: str, brows: str) -> Model:
    return Model(
        [
            Limb((14, 13, 13), (0, 3, 8), "t", side=SCALES * 2 + "ggggggggggggggg", top=SCALES * 2,
                 front="g y g y g y", bottom="g"),
            Limb((11.6, 12, 10.6), (0, -8.6, 8.4), "t", side=SCALES * 2 + "ggggggggggggggg",
                 top=SCALES * 2, back=SCALES, bottom="g"),
            upright("____y___y___y y__yg__yg__yg g_ygg_ygg_ygg ggggggggggggg", (0, -6.6, 18.6), "g",
                    "body", 1.2),
            upright(WISP, (7.4, 0, 14), "c", "body", 1.3, pair=True, turn=(12, 0, 10)),
            Limb((5, 5.4, 11), (5.6, 5.6, 0), "t", "leg", True, around=PAW),
            Limb((6, 7, 2.6), (5.6, 6.6, 0), "l", "leg", True, front="....... w.w.w.w w.w.w.w"),
            Limb((4.8, 6.4, 11), (5, -11, 0), "t", "hind", True, around=PAW),
            Limb((5.6, 7.4, 2.4), (5, -10, 0), "l", "hind", True, front="....... w.w.w.w"),
            Limb((2.4, 7, 2.4), (0, -16.6, 17), "t", "tail", turn=(0, -40, 0), top="g . g ."),
            upright("__y_____ y_gy__y_ _ggg_yg_ ygmggggy _gmmnmg_ __gmnmmg ___gmmg_", (0, -20, 19),
                    "m",
                    "tail", 1.5),
            across("__y__ y_g_y _gmg_ ygmgy _gmg_", (0, -20, 19), "m", "tail", 1.7),
            Limb((19, 8, 17), (0, 10, 12), "n", "head", pivot=(0, 7, 17), around=CURLS * 2,
                 top=CURLS),
            across(RUFF, (0, 12.6, 9.4), "m", "head", 1.45),
            Limb((14, 6, 11), (0, 16.4, 16), "t", "head", top="..l.l.. .l.g.l. ..ggg..",
                 side=SCALES,
                 front="......ggg...... ......gyg...... ............... .wwww..l..wwww. "
                       f"{eyes} .wwww.lll.wwww. ..ggg.....ggg.. ............... ..............."),
            across(brows, (4.6, 19.7, 23.2), "g", "head", 1.05, pair=True),
            Limb((11, 4.4, 3.6), (0, 21.2, 16), "l", "head", bottom="p",
                 front="g.........g .g.......g. ggggggggggg", side="..... ..... ggggg"),
            Limb((4.6, 2.6, 2.6), (0, 22.8, 18.6), "m", "head", front="..... k...k kk.kk"),
            Limb((10.4, 7, 3), (0, 19.6, 13), "w", "head", top="_", bottom="_", back="_",
                 front="........... .._._._._.. _._______._", side="....... _._._.. ______."),
            Limb((3, 3, 5), (0, 16, 26.6), "g", "head", turn=(0, -8, 0), around="y . y . y"),
            Limb((2, 2, 5), (0, 15.8, 31), "y", "head", turn=(0, 14, 0), around="e . g ."),
            Limb((1.1, 1.1, 3.6), (0, 14.2, 35), "e", "head", turn=(0, 36, 0)),
            Limb((5, 1.4, 3.6), (9, 15, 24.6), "t", "head", True, turn=(0, 0, -28),
                 front="ggggg .ppp. ....."),
            Limb((10.6, 9.4, 2.6), (0, 18.4, 11), "l", "jaw", top="wpwpwpw ppppppp ppqqqpp ppqqqpp",
                 around="g . ."),
            Limb((1.3, 1.3, 3.6), (4.2, 22.4, 13.2), "w", "jaw", True),
            across("mmmmmmm mnmnmnm gmgmgmg y_gmg_y ___y___", (0, 21, 5.4), "m", "jaw", 1.15),
        ],
        {"t": "#2a7484", "l": "#4cacac", "d": "#1c4c64", "g": "#e0a838", "y": "#ffe488!",
         "m": "#6a48a8",
         "n": "#40307c", "c": "#58c8ff!", "e": "#e8fcff!", "p": "#8c3058", "q": "#d86888",
         "w": "#fff8e0!",
         "o": "#ffb020!"},
        scale=1.55, act="rear",
    )


MODELS = {
    "nian": _nian("wwookw.l.wkooww wwookw.l.wkooww", "yy____ .yyy__ _...yy ____.."),
    "nian_cowed": _nian("wwwwww.l.wwwwww wwwkww.l.wwkwww", "____yy __yyy. yy..._ ..____"),
}
# fmt: on
