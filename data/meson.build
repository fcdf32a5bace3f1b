datadir = get_option('datadir')

configure_file(input: 'clarena-bundle', output: 'clarena-bundle', command: ['cp', '@INPUT@', '@OUTPUT@'],
               install_dir: get_option('libexecdir') / 'clarena')
install_man('clarena-cli.1')

# The completions offer what is compiled in.
names = {}
foreach folder : ['profiles', 'programs', 'references']
  found = run_command('sed', '-En', 's|.*<file[^>]*>([a-z0-9][^<]*)[.][a-z]+</file>|\\1|p',
                      files(folder / folder + '.gresource.xml'), check: true)
  names += {folder: ' '.join(found.stdout().split())}
endforeach
configure_file(input: 'clarena-cli.bash', output: 'clarena-cli', configuration: names,
               install_dir: datadir / 'bash-completion/completions')
configure_file(input: 'clarena-cli.zsh', output: '_clarena-cli', configuration: names,
               install_dir: datadir / 'zsh/site-functions')

if get_option('gui')
  install_man('clarena.1')
  install_data(app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
  install_data(app_id + '.mime.xml', rename: app_id + '.xml', install_dir: datadir / 'mime/packages')
  # AppStream takes screenshots only from the web.
  images = get_option('screenshots')
  metainfo = configure_file(
    input: app_id + '.metainfo.xml.in',
    output: app_id + '.metainfo.xml.in',
    command: ['sed', images == '' ? '/<screenshots>/,/<.screenshots>/d' : 's|@IMAGES@|' + images + '|', '@INPUT@'],
    capture: true,
  )
  foreach name, how : {
    '.desktop': ['desktop', 'applications', app_id + '.desktop.in'],
    '.metainfo.xml': ['xml', 'metainfo', metainfo],
  }
    i18n.merge_file(
      input: how[2],
      output: app_id + name,
      type: how[0],
      po_dir: meson.project_source_root() / 'po',
      install: true,
      install_dir: datadir / how[1],
    )
  endforeach
  # A desktop's caches are refreshed where it has the tools for them.
  gnome.post_install(
    update_desktop_database: find_program('update-desktop-database', required: false).found(),
    update_mime_database: find_program('update-mime-database', required: false).found(),
  )
endif
