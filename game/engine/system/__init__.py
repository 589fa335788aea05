"""What Panda leaves to each operating system: fingers, the input method, the captured mouse."""
