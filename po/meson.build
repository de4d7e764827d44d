# `ninja texelbench-pot` writes the template, and `ninja texelbench-update-po` merges it into each language.
translations = i18n.gettext(meson.project_name(), preset: 'glib')[0]
