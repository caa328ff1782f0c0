# cmake --install, find_package(drove), pkg-config and CPack.
include(CMakePackageConfigHelpers)

set(here ${CMAKE_CURRENT_LIST_DIR})
set(cmake_dir ${CMAKE_INSTALL_LIBDIR}/cmake/drove)

install(TARGETS drove_kernel drove_kernel_shared drove_sim drove_sim_shared EXPORT drove)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/kernel/include/ ${PROJECT_SOURCE_DIR}/src/include/
    TYPE INCLUDE PATTERN io.h EXCLUDE)
install(EXPORT drove NAMESPACE drove:: FILE drove-config.cmake DESTINATION ${cmake_dir})
write_basic_package_version_file(drove-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/drove-config-version.cmake DESTINATION ${cmake_dir})

# The .pc file finds its prefix from where it lies, so an unpacked archive works anywhere.
file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH prefix_to_include ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
if(DROVE_USES_OPENMP)
    set(pc_openmp ${OpenMP_C_FLAGS})
endif()
foreach(name kernel sim)
    configure_file(${here}/drove.pc.in drove-${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/drove-${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
    set(pc_requires drove-${name}) # each needs the one before
endforeach()

install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/tools/examples ${PROJECT_SOURCE_DIR}/tools/scenes
    TYPE DOC PATTERN __pycache__ EXCLUDE)
if(TARGET drove)
    install(TARGETS drove)
endif()
if(TARGET drove-bench)
    install(TARGETS drove-bench)
    install(PROGRAMS ${PROJECT_SOURCE_DIR}/tools/report TYPE BIN RENAME drove-report)
    install(PROGRAMS ${PROJECT_SOURCE_DIR}/tools/compare TYPE BIN RENAME drove-compare)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/tools/drove_results DESTINATION share/drove
        PATTERN __pycache__ EXCLUDE)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "python3, python3-matplotlib")
endif()

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    find_program(DROVE_SHLIBDEPS dpkg-shlibdeps)
    if(DROVE_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
        list(APPEND CPACK_GENERATOR DEB)
    endif()
    set(processor ${CMAKE_SYSTEM_PROCESSOR})
    if(APPLE AND CMAKE_OSX_ARCHITECTURES)
        list(JOIN CMAKE_OSX_ARCHITECTURES - processor)
    endif()
    set(CPACK_PACKAGE_FILE_NAME drove-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${processor})
    set(CPACK_PACKAGE_CONTACT "The drove project")
    set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
        "The libraries and headers of the kernel and the simulation, with the drove command and its benchmark.")
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
    set(CPACK_STRIP_FILES ON)
    include(CPack)
endif()
