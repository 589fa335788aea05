"""The widget kit: a tree of widgets that lay themselves out and paint on a canvas."""
