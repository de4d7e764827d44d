window_deps = [app_dep, support_dep]

window_lib = static_library('test-window', 'tb-test-control.c', 'tb-test-window.c', include_directories: '..', dependencies: window_deps)
window_dep = declare_dependency(link_with: window_lib, dependencies: window_deps)

executable('bench-window', 'bench-window.c', 'tb-bench-drag.c', include_directories: '..', dependencies: window_dep)
