"""Models of creatures and missiles, by name. `rig` says how one is written."""

from models_procedural.sandbox.creatures import animals, guards, monsters, mounts, realm, village
from models_procedural.sandbox.creatures.rig import Model

MODELS: dict[str, Model] = {
    name: model
    for sheet in (animals, guards, monsters, mounts, realm, village)
    for name, model in sheet.MODELS.items()
}
