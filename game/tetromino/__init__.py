"""Falling-block rules as plain records and functions. What differs between games is a `RuleSet`."""
