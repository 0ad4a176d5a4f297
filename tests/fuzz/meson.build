foreach name, seeds : {
  'numbers': 'seeds/numbers/*',
  'tables': 'seeds/tables/*',
  'code': 'seeds/code/*',
  'sources': '../data/source/forms/*',
  'python': '../data/source/python/*',
  'profiles': '../data/profiles/*',
  'binaries': '../data/compiled/*',
}
  sources = [name + '.c', '../support/near_limits.c']
  replay = executable(name, sources, 'replay.c',
    include_directories: test_includes, dependencies: program_parts)
  test(name, replay, args: seeds, workdir: meson.current_source_dir(), suite: 'fuzz', timeout: 600)
  if get_option('fuzz')
    executable(name + '-fuzzer', sources,
      include_directories: test_includes, dependencies: program_parts, link_args: '-fsanitize=fuzzer')
  endif
endforeach
