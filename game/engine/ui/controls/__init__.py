"""Widgets that show or take a value: labels, buttons, fields and lists."""
