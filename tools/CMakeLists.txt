add_library(drove_cli STATIC common/cli/agent_flags.c common/cli/arguments.c common/cli/atomic_file.c
    common/cli/extensions.c common/cli/messages.c common/cli/subcommands.c)
target_include_directories(drove_cli PUBLIC common)
target_link_libraries(drove_cli PUBLIC drove::io m)

add_library(drove_drawing STATIC
    drawing/animals.c drawing/course.c drawing/figures.c drawing/frame.c drawing/land.c
    drawing/legend.c drawing/overlays.c drawing/parcels.c drawing/people.c drawing/picture.c drawing/site.c drawing/storeys.c drawing/surface.c
    drawing/density.c drawing/names.c drawing/panels.c drawing/sprites.c drawing/stairs.c drawing/stamps.c drawing/trails.c)
target_include_directories(drove_drawing PUBLIC .)
target_link_libraries(drove_drawing PUBLIC drove_cli found::cairo)

add_library(drove_fitting STATIC drove/train/backprop.c drove/train/fit.c)
target_include_directories(drove_fitting PUBLIC drove)
target_link_libraries(drove_fitting PUBLIC drove_cli)

add_library(drove_kernel_job STATIC drove/agent_table.c drove/csv_out.cpp drove/kernel_job.c
    drove/state_rows.c)
target_include_directories(drove_kernel_job PUBLIC drove PRIVATE ../src)
target_link_libraries(drove_kernel_job PUBLIC drove_cli)

add_executable(drove
    drove/devices.c drove/figures.c drove/forces.c drove/main.c drove/session.c drove/resume.c drove/run.c drove/step.c
    drove/step_times.c drove/stranded.c
    drove/probe/plot.c drove/probe/probe.c
    drove/train/train.c drove/trials/summary.c drove/trials/trials.c
    drove/view/game.c drove/view/horde_game.c drove/view/interrupt.c drove/view/view.c
    examples/horde/horde.c
    drove/outputs/demonstration.c drove/outputs/people.c drove/outputs/video.c
    drove/outputs/ply.c drove/outputs/recorder.c drove/outputs/sequence.c drove/outputs/trace.c)
target_include_directories(drove PRIVATE drove ../src)
target_link_libraries(drove PRIVATE drove_drawing drove_fitting drove_kernel_job found::jansson)

if(DROVE_VIEWER)
    drove_find(SDL2 SDL2/SDL.h libsdl2-dev "the window of drove view")
endif()
if(TARGET found::SDL2)
    target_sources(drove PRIVATE drove/view/background.c drove/view/input.c
        drove/view/debug_overlays.c drove/view/panels.c drove/view/screen.c
        drove/view/window.c)
    target_link_libraries(drove PRIVATE found::SDL2)
else()
    target_sources(drove PRIVATE drove/view/no_window.c)
endif()

if(DROVE_USES_OPENMP)
    target_link_libraries(drove PRIVATE OpenMP::OpenMP_C)
endif()

if(TARGET drove_mpi) # bench/ adds its command
    add_executable(drove-mpi drove-mpi/main.c drove-mpi/printing.c drove-mpi/ranks.c drove-mpi/step.c
        $<$<NOT:$<TARGET_EXISTS:drove_measuring>>:drove-mpi/no_bench.c>)
    target_include_directories(drove-mpi PRIVATE drove-mpi ${DROVE_COMMON})
    target_link_libraries(drove-mpi PRIVATE drove_kernel_job drove::mpi)
endif()

add_subdirectory(examples)
