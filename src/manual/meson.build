# It prints the manual pages, the completion and two pages of docs/ from the tables of keys and commands.
manual_exe = executable(
  'tb-manual',
  'main.c',
  'tb-completion.c',
  'tb-page-writer.c',
  'tb-pages.c',
  dependencies: cli_dep,
)

manuals = []
foreach program : get_option('gui') ? ['texelbench', 'texelbench-cli'] : ['texelbench-cli']
  foreach name, folder : {
    program + '.1': get_option('mandir') / 'man1',
    program: get_option('datadir') / 'bash-completion/completions',
  }
    manuals += custom_target(
      'manual-' + name,
      output: name,
      command: [manual_exe, name],
      capture: true,
      install: true,
      install_dir: folder,
    )
  endforeach
endforeach

docs = meson.project_source_root() / 'docs'
run_target('update-docs', command: [manual_exe, '--update', docs])
run_target('check-docs', command: [manual_exe, '--check', docs])
