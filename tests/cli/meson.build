python = find_program('python3')
# Each name, with its suites. CI repeats `runtime` and `toolkit` in builds with another CUDA or none.
cli_tests = {
  'batch': ['cli', 'runtime'],
  'cases': ['cli', 'runtime'],
  'check': 'cli',
  'check_budgets': 'cli',
  'check_soundness': 'cli',
  'compiled': ['cli', 'toolkit'],
  'compiled_kinds': ['cli', 'toolkit'],
  'completions': 'cli',
  'devices': ['cli', 'runtime'],
  'docs': ['cli', 'runtime'],
  'fixes': 'cli',
  'formats': ['cli', 'toolkit'],
  'install': 'install',
  'library': 'cli',
  'pasted': 'cli',
  'pictures': 'cli',
  'ranges': 'cli',
  'release': ['cli', 'runtime'],
  'reports': ['cli', 'runtime'],
  'run': ['cli', 'runtime'],
  'search': 'cli',
  'source_cases': 'cli',
  'tables': 'cli',
}
foreach name, suites : cli_tests
  test(name, python,
    args: ['-m', 'unittest', '-v', 'test_' + name],
    workdir: meson.current_source_dir(),
    env: test_env,
    depends: [program, completions['bash'], completions['zsh'], completions['fish']],
    suite: suites,
    timeout: 900,
  )
endforeach
