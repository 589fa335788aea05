"""What a Rogue fight adds to the table: the foe, the count of each strike, and the build."""
