pasted = static_library('pasted',
  'corrections.c',
  'pasted.c',
  'python_expressions.c',
  'python_launch.c',
  include_directories: includes,
)
