"""The world's commands and events over a local network. See docs/games/sandbox-network.md."""
