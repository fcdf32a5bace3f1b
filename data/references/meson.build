reference_resources = gnome.compile_resources('references', 'references.gresource.xml')
