fuzz_main = get_option('fuzz') ? [] : 'replay.c'
foreach name, seeds : {
  'numbers': 'seeds/numbers/*',
  'tables': 'seeds/tables/*',
  'code': 'seeds/code/*',
  'sources': '../data/source/*',
  'profiles': '../data/profiles/*',
  'binaries': '../data/compiled/*',
}
  target = executable(name, name + '.c', '../support/near_limits.c', fuzz_main,
    include_directories: test_includes, dependencies: program_parts,
    link_args: get_option('fuzz') ? '-fsanitize=fuzzer' : [],
  )
  if not get_option('fuzz')
    test(name, target, args: seeds, workdir: meson.current_source_dir(), suite: 'fuzz', timeout: 120)
  endif
endforeach
