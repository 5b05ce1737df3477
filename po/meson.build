i18n.gettext('asmprism')
