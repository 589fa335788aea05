"""`python setup.py build_apps` makes the standalone programs. Metadata is in pyproject.toml."""

import sys

from setuptools import setup

if {"build_apps", "bdist_apps"}.isdisjoint(sys.argv):
    setup()  # pip is building a wheel, in an environment without Panda3D
else:
    from tools.build_apps import OPTIONS, BuildApps

    setup(cmdclass={"build_apps": BuildApps}, options={"build_apps": OPTIONS})
