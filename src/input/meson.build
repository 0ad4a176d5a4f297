input = static_library('input',
  'table.c',
  'table_columns.c',
  'table_split.c',
  include_directories: includes, dependencies: jansson_headers,
)
