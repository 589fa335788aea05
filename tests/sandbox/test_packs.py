import re
import shutil
from contextlib import closing

import numpy as np
import pytest
from PIL import Image

from game.engine.errors import PlayerError
from game.engine.paths import ROOT
from game.sandbox.client.meshing.looks import looks_of
from game.sandbox.common.inventory import Stack
from game.sandbox.content import limits
from game.sandbox.content.loading import load_content
from game.sandbox.content.sources import depths
from game.sandbox.world.features.circuits.system import Circuits
from game.sandbox.world.features.containers import Containers
from game.sandbox.world.features.creatures.wildlife import Wildlife
from models_procedural.sandbox.textures import item_picture, texture
from tests.sandbox.worlds import RULES, content, fill, open_world, run, settle

EXAMPLE = ROOT / "docs" / "example-pack"
BLOCK = '[thing]\nname = "东西"\n'
PLAIN = BLOCK + 'texture = "plain #808080"\n'
LIMB = 'thing = { limbs = [{ size = [1, 1, 1], at = [0, 0, 0], color = "k", top = "..." }] }'
BEAST = BLOCK + 'mind = "grazer"\nhealth = 1\nsize = [1, 1]\n'
ITEM = '[thing]\nname = "东西"\nicon = "ball #808080"\n'


@pytest.fixture
def pack(tmp_path):
    """The example, installed where a careless path would trip."""
    return shutil.copytree(EXAMPLE, tmp_path / "数据 {x} + y" / "packs" / "柿子")


def load(pack):
    return load_content(pack.parent.parent)


def refusal(pack):
    with pytest.raises(PlayerError) as caught:
        load(pack)
    return str(caught.value)


def test_the_example_adds_blocks_items_recipes_and_pictures(pack):
    loaded = load(pack)
    added = loaded.items.keys() - content().items.keys()
    assert added == {"persimmon", "dried_persimmon", "persimmon_leaves"} | {
        f"persimmon_tiles{form}" for form in ("", "_slab", "_stairs")
    }
    assert added - {"persimmon_leaves"} <= depths(loaded).keys()
    assert item_picture(loaded.items["persimmon"].icon).any()
    for age in range(2):
        drawn = np.array(Image.open(EXAMPLE / f"textures/shoot{age}.png"))
        recipe = loaded.blocks.declared["persimmon_shoot"].texture.format(age=age)
        assert np.array_equal(texture(recipe)[drawn[..., 3] > 0], drawn[drawn[..., 3] > 0])


def test_nothing_that_was_cached_outlives_a_change_to_a_pack(pack):
    before = load(pack)
    recipes = looks_of(before.blocks).layers.keys()
    Image.new("RGBA", (16, 16), "red").save(pack / "textures/shoot0.png")
    repainted = load(pack)
    new = looks_of(repainted.blocks).layers.keys() - recipes
    assert any((texture(recipe) == (255, 0, 0, 255)).all() for recipe in new)
    shutil.rmtree(pack / "styles")
    assert len({each.identity for each in (content(), before, repainted, load(pack))}) == 4


def test_the_example_adds_a_biome_with_its_creature_and_its_ruin(pack):
    with closing(open_world(2, loaded=load(pack))) as seat:
        (shed,) = seat.realm.terrain.atlas.within(-92, -288, 1)
        assert shed.style == "persimmon_ruin"
        seat.say("tp {} {} {}".format(*shed.arrival))
        settle(seat, 48)
        run(seat, 30)
        chunks = seat.realm.land.chunks.values()
        found = {seat.realm.blocks.states[n].id for c in chunks for n in np.unique(c.dense())}
        assert {"persimmon_leaves", "persimmon_tiles", "ruin_coffer"} <= found
        assert "hedgehog" in {each.kind_id for each in seat.realm.system(Wildlife).awake}
        assert "柿子沟" in seat.say("locate 柿子沟")


def test_what_packs_may_name_exists():
    assert limits.BEHAVIOURS.keys() <= RULES.behaviours.keys()
    assert set(limits.USES) <= RULES.uses.keys()
    manual = (ROOT / "docs" / "packs.md").read_text("utf-8")
    assert all(f"`{name}`" in manual for name in (*limits.BEHAVIOURS, *limits.USES, *limits.MINDS))


def test_files_as_people_save_them_give_the_same_content(pack):
    clean = load(pack)
    file = pack / "blocks" / "persimmon.toml"
    text = file.read_text("utf-8").replace("name =", "Name =").replace('"pick"', '" ＰＩＣＫ "')
    text = text.replace(" + calyx.png", "+Textures/CALYX.png").replace("#e8dcc0", "＃E8DCC0")
    file.unlink()
    (pack / "blocks" / "P.TOML").write_text(text, "utf-8-sig", newline="\r\n")
    (pack / "blocks" / "._P.toml").write_bytes(b"\0\xff")
    (pack / "blocks").rename(pack / "Blocks")
    (pack.parent / "readme.txt").touch()
    assert load(pack).blocks.declared == clean.blocks.declared


@pytest.mark.parametrize(
    ("kind", "text", "words"),
    [
        ("blocks", BLOCK, "thing 缺少 texture"),
        ("blocks", PLAIN + "hardnes = 1", "thing 没有“hardnes”"),
        ("blocks", PLAIN + 'hardness = "1"', "thing.hardness 应当是数字"),
        ("blocks", PLAIN + "hardness = nan", "thing.hardness 应当在"),
        ("blocks", PLAIN + "light = [1, 2, 16]", "thing.light[2] 不能大于 15"),
        ("blocks", PLAIN + "hardness ＝ 1\n", "第 4 行（hardness ＝ 1），“＝”是全角"),
        ("blocks", PLAIN + 'name = "又"\n', "写了两遍"),
        ("blocks", BLOCK + 'texture = "plane #808080"', "thing.texture 写了“plane”"),
        ("blocks", BLOCK + 'texture = "plain grey"', "thing.texture 里的“plain grey”不对"),
        ("blocks", BLOCK + 'texture = "crop{age} #808080"', "thing.texture 用了 {age}"),
        ("blocks", BLOCK + 'texture = "crop{age #808080"', "thing.texture 里的花括号"),
        ("blocks", BLOCK + 'texture = "shoot{n}.png"\nprops = { n = 3 }', "“shoot2.png”"),
        ("blocks", BLOCK + 'texture = "../outside.png"', "thing.texture 要用图片"),
        ("blocks", PLAIN + "props = { a = 99 }", "thing.props 组合出的状态"),
        ("blocks", PLAIN + 'props = { a = "x" }', "thing.props.a 应当是整数"),
        ("blocks", PLAIN + "props = { state = 2 }", "thing.props 里的 state 是保留"),
        ("blocks", PLAIN + 'behaviour = "crop"', "thing.props 里要有 age"),
        ("blocks", PLAIN + 'shape = "ball"', "thing.shape 写了“ball”"),
        ("blocks", PLAIN + 'behaviour = "fly"', "thing.behaviour 写了“fly”"),
        ("blocks", PLAIN + 'behaviour = "door"', "thing.behaviour 是 door，所以"),
        ("blocks", PLAIN + 'behaviour = "forage"', "thing.becomes"),
        ("blocks", PLAIN + 'becomes = "nil"', "thing.becomes 写了“nil”"),
        ("blocks", PLAIN + 'support = ["nil"]', "thing.support 写了“nil”"),
        ("blocks", PLAIN + 'tool = "pick"\nlevel = 9', "thing.tool 要求 9 级"),
        ("blocks", PLAIN + 'yields = [{ item = "coal", count = [3, 1] }]', "thing.yields"),
        ("blocks", PLAIN.replace("thing", "stone"), "stone 已经在"),
        ("blocks", PLAIN.replace("thing", "coal"), "coal 已经被"),
        ("blocks", PLAIN.replace("thing", "planks_slab"), "planks_slab 和 planks"),
        ("blocks", PLAIN.replace("thing", '"a[b]"'), "a[b] 不能当编号"),
        ("items", BLOCK, "thing.icon 不能省"),
        ("items", ITEM + 'use = "wear"', "thing.worn"),
        ("items", ITEM + 'block = "water"', "thing.block 写了“water”"),
        ("items", ITEM.replace("thing", "dirt"), "dirt 已经被"),
        (
            "recipes",
            '[[recipes]]\nmakes = "coal"\nneeds = { nil = 1 }',
            "第 1 条配方.needs 写了“nil”",
        ),
        ("recipes", '[[recipes]]\nmakes = "coal"\nneeds = { log = 0 }', "needs.log 不能小于 1"),
        ("recipes", '[[recipes]]\nmakes = "coal"\nneeds = { log = 1 }\nat = "dirt"', "配方.at"),
        ("shapes", "thing = { parts = [{ box = [0, 0, 0, 17, 1, 1] }] }", "thing.parts"),
        ("recipe", "", "应当放在"),
        ("creatures", BEAST, "thing.model 写了“thing”"),
        ("creatures", BEAST.replace("grazer", "genius"), "thing.mind 写了“genius”"),
        ("creatures", BEAST + 'model = "hen"\nspawn = [{ biomes = ["nil"] }]', "thing.spawn"),
        (
            "models",
            'thing = { limbs = [{ size = [1, 1, 1], at = [0, 0, 0], color = "?" }] }',
            "第 1 块的 color",
        ),
        ("models", LIMB.replace("...", ".. ."), "第 1 块的 top 各行"),
        ("models", LIMB.replace("...", ".q."), "第 1 块的 top 用了“q”"),
        ("biomes", BLOCK + 'top = "grass"\nsoil = "dirt"', "thing.climate 不能省"),
        ("biomes", BLOCK + 'top = "nil"\nsoil = "dirt"\nclimate = [0, 0]', "thing.top 写了“nil”"),
        ("designs", 'thing = { layers = "== #" }', "thing.layers 里每一行"),
        ("designs", 'thing = { layers = "= 乂" }', "thing.layers 写了“乂”"),
        ("styles", BLOCK + 'kind = "village"\nmaterials = {}\ndesigns = []', "thing.kind 只能是"),
    ],
)
def test_a_mistake_names_its_file_and_key(pack, kind, text, words):
    shutil.copy(EXAMPLE / "textures/calyx.png", pack.parent / "outside.png")
    (pack / kind).mkdir(exist_ok=True)
    (pack / kind / "wrong.toml").write_text(text, "utf-8")
    message = refusal(pack)
    assert "wrong.toml" in message and words in message


def test_a_hidden_txt_and_all_missing_materials_are_named(pack):
    styles = pack / "styles" / "persimmon.toml"
    styles.write_text(re.sub(r"(?m)^(tip|gable) .*", "", styles.read_text("utf-8")), "utf-8")
    with pytest.raises(PlayerError, match=r"(?s)persimmon.toml.*materials 里还要有 gable、tip"):
        open_world(loaded=load(pack))
    styles.rename(styles.with_suffix(".toml.txt"))
    assert "多了 .txt" in refusal(pack)


def test_a_missing_ladder_lets_nobody_through_its_shafts_wall(pack):
    ladder = PLAIN + 'solid = false\nclimbable = true\nlook = "cutout"'
    (pack / "blocks" / "vine.toml").write_text(ladder, "utf-8")
    with closing(open_world(loaded=load(pack))) as seat:
        settle(seat, 16)
        x, y, z = seat.actor.body.cell
        fill(seat, (x - 1, y - 1, z), (x + 1, y + 1, z + 20), "stone")
        fill(seat, (x, y, z), (x, y, z + 20), "thing")
        seat.world.save()
    with closing(open_world(store=seat.world.store)) as seat:
        settle(seat, 16)
        run(seat, 0.1)
        assert seat.actor.body.cell == (x, y, z + 21)


def test_bad_pictures_and_oversize_packs_are_refused(pack):
    picture = pack / "textures" / "calyx.png"
    picture.write_bytes(picture.read_bytes()[:60])
    assert "persimmon_tiles.texture 的图片“calyx.png”不是 PNG" in refusal(pack)
    Image.new("RGB", (512, 512)).save(picture)
    assert "边长不超过 256" in refusal(pack)
    (pack / "items" / "long.toml").write_text("#" * 600_000)
    assert "不能超过 512 KB" in refusal(pack)


def test_too_many_states_are_refused_by_name(pack):
    many = "".join(f"{PLAIN.replace('thing', f'b{n}')}props = {{ a = 64 }}\n" for n in range(400))
    (pack / "blocks" / "many.toml").write_text(many, "utf-8")
    assert "many.toml 里的 b" in refusal(pack)


def test_a_link_out_of_the_pack_is_refused(pack, tmp_path):
    (tmp_path / "elsewhere.toml").write_text(ITEM, "utf-8")
    try:
        (pack / "items" / "link.toml").symlink_to(tmp_path / "elsewhere.toml")
    except OSError:
        pytest.skip("links need a privilege here")
    assert "指向包外" in refusal(pack)


def test_a_world_keeps_a_missing_packs_blocks_and_items(pack):
    lamp = PLAIN + 'behaviour = "lamp"\nprops = { lit = 2 }'
    (pack / "blocks" / "lamp.toml").write_text(lamp, "utf-8")
    with_pack, first = load(pack), open_world()
    first.close()
    x, y, _ = first.actor.body.cell
    stairs, stack = "persimmon_tiles_stairs[facing=3]", Stack("dried_persimmon", 5)

    def visit(loaded):
        seat = open_world(store=first.world.store, loaded=loaded)
        try:
            settle(seat, 16)
            yield seat
            run(seat, 0.2)
            seat.world.save()
        finally:
            seat.close()

    for seat in visit(with_pack):
        built = (stairs, "chest", "thing")
        seat.realm.set_blocks(
            {(x, y, 120 + up): seat.realm.blocks[name] for up, name in enumerate(built)}
        )
        seat.actor.character.bag[0] = seat.realm.system(Containers).at((x, y, 121), 27).contents[
            0
        ] = stack
    pack = pack.rename(pack.with_name("_off"))
    for seat in visit(load(pack)):
        assert seat.realm.land.get(x, y, 120).id == "unknown"
        assert seat.realm.items[seat.actor.character.bag[0].item].name == "未知物品"
        seat.realm.set_block(
            (x, y, 125), seat.realm.blocks["stone"]
        )  # so that its chunk is saved again
    for seat in visit(with_pack):
        assert [seat.realm.land.get(x, y, z).name for z in (120, 122, 125)] == [
            stairs,
            "thing",
            "stone",
        ]
        assert (
            seat.actor.character.bag[0]
            == seat.realm.system(Containers).all[x, y, 121].contents[0]
            == stack
        )
        assert (x, y, 122) in seat.realm.system(Circuits).parts
