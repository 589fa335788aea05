"""How vehicles and mounts move, in the world and ahead of it in their driver's client."""
