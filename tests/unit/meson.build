units = {
  'parse': {},
  'properties': {'sources': '../support/near_limits.c'},
  'image_choice': {},
  'probe_report': {},
  'api': {'needs': [cudacfg_dep, dependency('threads')], 'also': 'runtime'},
  'released_api': {'needs': cudacfg_dep, 'also': 'runtime'},
}
if has_cuda
  units += {
    'occupancy_oracle': {'needs': [parts, cuda_headers], 'also': 'toolkit'},
    'live': {'sources': live_source, 'needs': [parts, cuda_headers], 'also': 'toolkit'},
  }
endif
foreach name, unit : units
  unit_test = executable(name, name + '.c', unit.get('sources', []),
    include_directories: test_includes, dependencies: [cmocka, unit.get('needs', parts)],
  )
  test(name, unit_test, suite: ['unit', unit.get('also', [])], timeout: 120)
endforeach
