"""The screens of blueprints: the library, an import's preview, and building sites."""
