profile_resources = gnome.compile_resources('profiles', 'profiles.gresource.xml')
