# Each program is a GLib test suite. test_units.py runs every one that is registered with test().
