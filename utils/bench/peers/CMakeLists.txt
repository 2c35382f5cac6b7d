# The programs that cfgc is measured and tested against. ../programs.py
# configures this project and builds each target when it is first needed.
cmake_minimum_required(VERSION 3.21)
project(cfgc-peers CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_options(-Wall -Wextra)

find_package(Protobuf CONFIG REQUIRED)
find_library(RE2_LIBRARY libre2.a REQUIRED)
find_path(RE2_INCLUDE_DIR re2/re2.h REQUIRED)
find_package(Threads REQUIRED)

add_executable(launch Launch.cpp)
add_executable(bare-loop BareLoop.cpp)
target_link_options(bare-loop PRIVATE -static)
add_executable(optest-reader OpTesterReader.cpp)

add_executable(re2-scan RegexScan.cpp)
target_include_directories(re2-scan SYSTEM PRIVATE ${RE2_INCLUDE_DIR})
target_link_libraries(re2-scan PRIVATE ${RE2_LIBRARY} Threads::Threads)
target_link_options(re2-scan PRIVATE -static-libstdc++ -static-libgcc)

# Without the C++ runtime, which would be most of its start-up.
add_executable(upb Upb.cpp)
target_link_libraries(upb PRIVATE protobuf::libupb)
target_link_options(upb PRIVATE LINKER:--as-needed -static-libstdc++ -static-libgcc)

add_executable(oracle ../../differential/Oracle.cpp)
target_link_libraries(oracle PRIVATE protobuf::libprotobuf
  utf8_range::utf8_validity)

# One converter a schema, so that none pays at start-up for another's types.
add_library(convert OBJECT Convert.cpp)
target_link_libraries(convert PUBLIC protobuf::libprotobuf)
foreach(schema caffe shapes triton wide)
  set(stem ${CMAKE_BINARY_DIR}/${schema})
  add_custom_command(
    OUTPUT ${stem}.pb.cc ${stem}.pb.h
    COMMAND protobuf::protoc --cpp_out=. ${schema}.proto
    DEPENDS ${stem}.proto)
  add_executable(convert-${schema} ${stem}.pb.cc)
  target_link_libraries(convert-${schema} PRIVATE convert)
endforeach()
