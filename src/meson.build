configure_file(
  output: 'config.h',
  configuration: {
    'VERSION': '"@0@"'.format(meson.project_version()),
    'CUDA_SUPPORT': '"@0@"'.format(cuda_support),
  },
)

# Every shared library that the program links adds to the time of each call.
linked = {}
foreach package, name : {'jansson': 'jansson', 'libzstd': 'zstd', 'liblz4': 'lz4'}
  shared = dependency(package)
  archive = cc.find_library(name, static: true, required: false,
                            dirs: shared.get_variable('libdir', default_value: '/usr/lib'))
  if get_option('static_dependencies') and archive.found()
    linked += {name: [shared.partial_dependency(compile_args: true), archive]}
  else
    linked += {name: shared}
  endif
endforeach
jansson = dependency('jansson', version: '>=2.13')
jansson_headers = jansson.partial_dependency(compile_args: true)

subdir('util')
subdir('core')
subdir('formula')
subdir('parse')
subdir('device')
subdir('binary')
subdir('source')
subdir('judge')
subdir('input')
subdir('output')
subdir('report')
subdir('cli')
subdir('api')
