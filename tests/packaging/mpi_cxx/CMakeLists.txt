# A C++ host of drove::mpi, which may or may not have enabled C too.
cmake_minimum_required(VERSION 3.21)
project(mpi_host LANGUAGES CXX ${MORE_LANGUAGES})
find_package(drove REQUIRED COMPONENTS mpi)
add_executable(host host.cpp)
target_link_libraries(host PRIVATE drove::mpi)
