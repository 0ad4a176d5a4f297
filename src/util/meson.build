util = static_library('util',
  'encoding.c',
  'escape.c',
  'suggest.c',
  'text.c',
  'xalloc.c',
  include_directories: includes,
)
