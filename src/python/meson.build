python_reader = static_library('python',
  'modules.c',
  'opens.c',
  'outline.c',
  'values.c',
  include_directories: includes,
)
