"""The builders' tools on screen: a bar over the world, and the toolbox."""
