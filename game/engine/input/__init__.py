"""One path from mouse, fingers, keys, gamepad and scripts to gestures and named actions."""
