i18n.gettext('clarena')
