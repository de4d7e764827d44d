# The targets are always compiled, so that they are linted and stay whole. To link them:
#   CC=clang meson setup build-fuzz -Dfuzz=true -Db_sanitize=address,undefined -Db_lundef=false
fuzz_targets = {
  'dds': ['fuzz-image-file.c', '-DTB_FUZZ_DECODE=tb_decode_dds'],
  'description': ['fuzz-description.c', []],
  'engine-file': ['fuzz-engine-file.c', []],
  'ktx': ['fuzz-image-file.c', '-DTB_FUZZ_DECODE=decode_ktx'],
  'project-rules': ['fuzz-project-rules.c', []],
  'raster': ['fuzz-image-file.c', '-DTB_FUZZ_DECODE=decode_raster'],
}

foreach name, parts : fuzz_targets
  target = static_library('fuzz-' + name, parts[0], c_args: parts[1], dependencies: texelbench_dep)
  if get_option('fuzz')
    executable('fuzz-' + name, link_whole: target, link_args: '-fsanitize=fuzzer', dependencies: texelbench_dep)
  endif
endforeach
