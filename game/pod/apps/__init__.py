"""One module or package for each app in `config/pod/apps.toml`, imported when first opened."""
