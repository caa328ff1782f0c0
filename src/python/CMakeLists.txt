# The Python package: its modules, and the loops that would be too slow in Python.
add_library(drove_python MODULE native/batches.c native/herding.c native/observation.c native/steps.c)
target_link_libraries(drove_python PRIVATE drove::io_shared m)
target_compile_definitions(drove_python PRIVATE DROVE_BUILDING_SHARED)
set(package ${PROJECT_BINARY_DIR}/python/drove)
set_target_properties(drove_python PROPERTIES OUTPUT_NAME drove-python SUFFIX .so
    C_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY $<1:${package}>)

if(SKBUILD)
    set(libraries drove_python drove_io_shared drove_sim_shared drove_kernel_shared)
    set_target_properties(${libraries} PROPERTIES
        INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN> INSTALL_RPATH_USE_LINK_PATH ON)
    if(CMAKE_SYSTEM_NAME STREQUAL Linux) # A RUNPATH would hide the interpreter's own libraries.
        set_property(TARGET ${libraries} APPEND PROPERTY LINK_OPTIONS LINKER:--disable-new-dtags)
    endif()
    install(TARGETS ${libraries} DESTINATION drove)
else()
    add_custom_target(drove_python_modules ALL
        COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/drove ${package})
endif()
