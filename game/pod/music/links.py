"""Places in the music app that the rest of the device can open."""

NOW_PLAYING = "now"
CALIBRATION = "calibrate"
FAILED = "failed:"  # followed by a song's id
