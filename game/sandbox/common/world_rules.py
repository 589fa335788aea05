"""The rules that each world has of its own, besides its difficulty and its weather."""

import msgspec


class WorldRules(msgspec.Struct, frozen=True):
    protect_builds: bool = True  # from fire and blasts that no actor started
    fire_spreads: bool = True
    locked: bool = False  # to survival mode, and without the console's cheats; never undone
