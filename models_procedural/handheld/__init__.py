"""The handheld's plastic, glass, desk and beeper."""
