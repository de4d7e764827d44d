# The targets are always compiled, so that they are linted and stay whole. To link them:
#   CC=clang meson setup build-fuzz -Dfuzz=true -Db_sanitize=address,undefined -Db_lundef=false
foreach name, flags : {'dds': '-DTB_FUZZ_KTX=0', 'ktx': '-DTB_FUZZ_KTX=1'}
  target = static_library('fuzz-' + name, 'fuzz-container.c', c_args: flags, dependencies: io_dep)
  if get_option('fuzz')
    executable('fuzz-' + name, link_whole: target, link_args: '-fsanitize=fuzzer', dependencies: io_dep)
  endif
endforeach
executable('fuzz-description', 'fuzz-description.c', link_args: '-fsanitize=fuzzer', dependencies: io_dep)
