"""Ready-made dialogs and pages."""
