"""Foes, bosses and heroes, as jointed shadow puppets in the colours of New Year prints."""
