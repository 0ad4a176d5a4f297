project_files = static_library('project',
  'source_list.c',
  'source_tree.c',
  include_directories: includes, dependencies: jansson_headers,
)
