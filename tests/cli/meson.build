python = find_program('python3')
foreach name : ['cases', 'pasted', 'ranges', 'check', 'run', 'check_soundness', 'release', 'devices', 'formats', 'pictures', 'batch', 'tables', 'reports', 'fixes', 'compiled', 'compiled_kinds', 'docs', 'completions', 'install']
  test(name, python,
    args: ['-m', 'unittest', '-v', 'test_' + name],
    workdir: meson.current_source_dir(),
    env: test_env,
    depends: [program, completions['bash'], completions['zsh'], completions['fish']],
    suite: name == 'install' ? 'install' : 'cli',
    timeout: 900,
  )
endforeach
