"""Many that move as one. Only the leader thinks; the rest keep their places around it."""

from game.sandbox.voxels.body import Vector
from game.sandbox.world.features.creatures.creature import Creature
from game.sandbox.world.features.creatures.mind import Mind

FLOCK_RANGE = 12  # blocks within which two are of one flock
REGROUP_TICKS = 40
COHESION = 1.6  # of the way to its place, a second
CATCH_UP = 2.5  # the most that this adds, in multiples of its speed


class Flocking(Mind):
    """For a kind that flies or swims. The oldest leads."""

    leader: Creature | None = None
    number = 0  # in the flock; the leader's is 0
    _regroup_at = 0

    def place(self, leader: Creature) -> Vector:
        """Where it belongs, from the leader."""
        raise NotImplementedError

    def tick(self) -> None:
        me, leader = self.me, self.leader
        if me.ticks >= self._regroup_at or (leader and not leader.alive):
            self._regroup_at = me.ticks + REGROUP_TICKS
            elders = [one for one in self.kin(FLOCK_RANGE) if one.id < me.id]
            self.leader = leader = min(elders, key=lambda one: one.id, default=None)
            self.number = len(elders)
        if leader and not self.busy:
            self._keep_place(leader)
        else:
            super().tick()

    def _keep_place(self, leader: Creature) -> None:
        me, mine, theirs = self.me, self.me.body, leader.body
        (dx, dy, dz), most = self.place(leader), CATCH_UP * me.kind.speed
        vx = theirs.vx + max(-most, min(most, COHESION * (theirs.x + dx - mine.x)))
        vy = theirs.vy + max(-most, min(most, COHESION * (theirs.y + dy - mine.y)))
        me.wish = vx, vy, theirs.vz + max(-most, min(most, COHESION * (theirs.z + dz - mine.z)))
        if abs(vx) + abs(vy) > 0.3:
            me.face(mine.x + vx, mine.y + vy)
