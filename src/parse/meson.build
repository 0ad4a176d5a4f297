parse = static_library('parse',
  'expression.c',
  'launch_options.c',
  'literal.c',
  'number.c',
  'parse.c',
  'types.c',
  include_directories: includes,
)
