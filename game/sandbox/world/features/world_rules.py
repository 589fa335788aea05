"""A world's own rules, as its actors see and change them."""

from msgspec.structs import replace

from game.sandbox.protocol.commands import SetRules
from game.sandbox.protocol.events import RulesChanged
from game.sandbox.world.actor import Actor
from game.sandbox.world.realm import Feature, Realm, System


class RuleKeeper(System):
    def tick_actor(self, actor: Actor) -> None:
        """For whoever was in creative mode when the lock was set, or was away."""
        if self.realm.options.rules.locked and actor.character.creative:
            actor.character.mode, actor.motion.flying = "survival", False

    def show(self, actor: Actor) -> RulesChanged:
        return RulesChanged(self.realm.options.rules)

    def describe(self, actor: Actor) -> dict[str, object]:
        rules = self.realm.options.rules
        return {"rules": {name: getattr(rules, name) for name in rules.__struct_fields__}}


def _set_rules(realm: Realm, actor: Actor, command: SetRules) -> None:
    options = realm.options
    options.rules = replace(command.rules, locked=command.rules.locked or options.rules.locked)
    realm.system(RuleKeeper).tick_actor(actor)


FEATURE = Feature([RuleKeeper], handlers={SetRules: _set_rules})
