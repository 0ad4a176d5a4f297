pasted = static_library('pasted',
  'corrections.c',
  'pasted.c',
  'python_paste.c',
  include_directories: includes,
)
