# Reading the list makes Meson notice a new language.
import('fs').read('LINGUAS')

# `ninja texelbench-pot` writes the template, and `ninja texelbench-update-po` merges it into each language.
translations = i18n.gettext(meson.project_name(), preset: 'glib', data_dirs: '.')[0]
