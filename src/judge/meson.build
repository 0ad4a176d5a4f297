judge = static_library('judge',
  'judge.c',
  'range.c',
  'range_answer.c',
  'range_memory.c',
  'resolver.c',
  'targets.c',
  include_directories: includes,
)
