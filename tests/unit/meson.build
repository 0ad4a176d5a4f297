units = {
  'parse': {},
  'properties': {'sources': '../support/near_limits.c'},
  'image_choice': {},
  'probe_report': {},
  'api': {'needs': [cudacfg_dep, dependency('threads')]},
  'released_api': {'needs': cudacfg_dep},
}
if has_cuda
  units += {
    'occupancy_oracle': {'needs': [parts, cuda_headers]},
    'live': {'sources': live_source, 'needs': [parts, cuda_headers]},
  }
endif
foreach name, unit : units
  unit_test = executable(name, name + '.c', unit.get('sources', []),
    include_directories: test_includes, dependencies: [cmocka, unit.get('needs', parts)],
  )
  test(name, unit_test, suite: 'unit', timeout: 120)
endforeach
