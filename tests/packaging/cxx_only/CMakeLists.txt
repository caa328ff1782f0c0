# A host that has not enabled C.
cmake_minimum_required(VERSION 3.21)
project(cxx_host LANGUAGES CXX)
find_package(drove 0.1 REQUIRED)
find_package(Threads REQUIRED)

foreach(library kernel kernel_shared)
    add_executable(with_${library} ../../../tools/examples/engine.cpp)
    target_compile_features(with_${library} PRIVATE cxx_std_17)
    target_link_libraries(with_${library} PRIVATE drove::${library} Threads::Threads)
endforeach()
