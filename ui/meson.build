ui_resources = gnome.compile_resources('ui', 'ui.gresource.xml')
