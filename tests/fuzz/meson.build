# CC=clang meson setup build-fuzz -Dfuzz=true -Db_sanitize=address,undefined -Db_lundef=false
foreach name, flags : {'dds': '-DTB_FUZZ_KTX=0', 'ktx': '-DTB_FUZZ_KTX=1'}
  executable('fuzz-' + name, 'fuzz-container.c', c_args: flags, link_args: '-fsanitize=fuzzer', dependencies: io_dep)
endforeach
