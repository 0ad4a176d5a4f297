table = static_library('table', 'reader.c', 'split.c', include_directories: includes)
