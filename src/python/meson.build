python_reader = static_library('python',
  'modules.c',
  'outline.c',
  include_directories: includes,
)
