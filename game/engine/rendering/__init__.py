"""The window, shaders, and the bridge from arrays to Panda's objects."""
