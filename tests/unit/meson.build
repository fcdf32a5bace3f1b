# Each program is a GLib test suite. tests/unit/test_units.py runs every one that is built here.
