"""Retro Touch: a pocket media player with a home screen and apps."""
