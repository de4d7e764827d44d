# The targets are always compiled, so that they are linted and stay whole. To link them:
#   CC=clang meson setup build-fuzz -Dfuzz=true -Db_sanitize=address,undefined -Db_lundef=false
fuzz_targets = {
  'dds': ['fuzz-container.c', '-DTB_FUZZ_KTX=0'],
  'description': ['fuzz-description.c', []],
  'ktx': ['fuzz-container.c', '-DTB_FUZZ_KTX=1'],
}

foreach name, parts : fuzz_targets
  target = static_library('fuzz-' + name, parts[0], c_args: parts[1], dependencies: io_dep)
  if get_option('fuzz')
    executable('fuzz-' + name, link_whole: target, link_args: '-fsanitize=fuzzer', dependencies: io_dep)
  endif
endforeach
