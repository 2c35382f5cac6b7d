cmake_minimum_required(VERSION 3.21)
project(serving LANGUAGES CXX)

find_package(cfgc CONFIG REQUIRED)

# Each of these is a library with one header, named after the target.
cfgc_add_header(model INPUT models/resnet50/config.pbtxt NAMESPACE app)
cfgc_add_header(delegate_tests INPUT delegate.accel NAMESPACE app)
cfgc_add_header(benchmarks INPUT benchmarks.optest NAMESPACE app)

add_executable(describe describe.cpp)
target_link_libraries(describe PRIVATE model delegate_tests benchmarks)

# The same model for other programs, with what the server fills in.
cfgc_add_json(model_json INPUT models/resnet50/config.pbtxt
  OUTPUT resnet50.json OPTIONS --defaults)

enable_testing()
cfgc_add_test(model_is_valid INPUT models/resnet50/config.pbtxt)
