judge = static_library('judge',
  'judge.c',
  'resolver.c',
  'targets.c',
  include_directories: includes,
)
