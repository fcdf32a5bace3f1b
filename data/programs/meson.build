program_resources = gnome.compile_resources('programs', 'programs.gresource.xml')
