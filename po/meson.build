# Reading the list makes Meson notice a new language.
import('fs').read('LINGUAS')

# build-aux/update-po writes the template and merges it into each language.
translations = i18n.gettext(meson.project_name(), preset: 'glib', args: '--no-location', data_dirs: '.')[0]
