"""A small window from which the files named on the command line can be dragged."""

import sys

import gi

gi.require_versions({"Gdk": "4.0", "Gtk": "4.0"})
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402

uris = "".join(Gio.File.new_for_path(path).get_uri() + "\r\n" for path in sys.argv[1:])
window = Gtk.Window(title="Files", decorated=False, child=Gtk.Label(label="Files"))
window.add_controller(Gtk.DragSource(content=Gdk.ContentProvider.new_for_bytes(
    "text/uri-list", GLib.Bytes.new(uris.encode()))))
window.present()
GLib.MainLoop().run()
