option_sources = files('command_table.c', 'options.c')
options = static_library('options', option_sources, include_directories: includes)
