# A host that has not enabled C++, part of which the loader is written in.
cmake_minimum_required(VERSION 3.21)
project(c_host LANGUAGES C)
find_package(drove 0.1 REQUIRED)

foreach(library io io_shared)
    add_executable(with_${library} ../../../tools/examples/scene.c)
    target_link_libraries(with_${library} PRIVATE drove::${library})
endforeach()

add_executable(with_kernel ../../../tools/examples/resident.c)
target_link_libraries(with_kernel PRIVATE drove::kernel)
