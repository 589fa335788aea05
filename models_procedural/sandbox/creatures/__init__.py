"""Models of creatures and missiles, by name. `rig` says how one is written."""

from models_procedural.sandbox.creatures import (
    air,
    animals,
    caves,
    guards,
    monsters,
    mounts,
    nian,
    pets,
    realm,
    village,
    water,
    wilds,
)
from models_procedural.sandbox.creatures.rig import Model

SHEETS = (air, animals, caves, guards, monsters, mounts, nian, pets, realm, village, water, wilds)
MODELS: dict[str, Model] = {name: model for sheet in SHEETS for name, model in sheet.MODELS.items()}
