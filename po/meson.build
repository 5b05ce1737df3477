translations = i18n.gettext('asmprism')[0]
