judge = static_library('judge',
  'judge.c',
  'resolver.c',
  include_directories: includes, dependencies: jansson_headers,
)
