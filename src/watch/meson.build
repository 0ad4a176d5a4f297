# libdw is opened only when a launch has been refused.
watch_needs = dependency('libdw').partial_dependency(compile_args: true)
watch = static_library('watch',
  'origin.c',
  'sightings.c',
  'watch.c',
  include_directories: includes, dependencies: watch_needs,
)
