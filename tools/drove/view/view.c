#include "cli/extensions.h"
#include "cli/messages.h"
#include "commands.h"
#include "drawing/storeys.h"
#include "view/interrupt.h"
#include "view/window.h"

#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: drove view SCENE.yaml [FLAGS]\n"
    "\n"
    "Shows a scene live. Press H in the window for the keys. A dog whose policy is player follows\n"
    "the mouse or W A S D, and Tab takes over any dog. The game is to pen every sheep. With\n"
    "--duration the window closes by itself at the end.\n"
    "\n"
    "  --record DEMO.csv   write what your dog does in each step, for drove train\n"
    "  --floor Z           show only the floor nearest to this height; Page Up and Down change it\n"
    "  --horde             be the scene's first person, whom all with its first goal chase\n"
    "  --paused            start paused\n"
    "  --speed FACTOR      simulated seconds for each real one (default 1)\n"
    "  --window W,H        its size in pixels (default 1280,800)\n"
    "  --policy NAME       for every dog that is not on patrol, instead of the "
    "scene's\n" WEIGHTS_HELP SESSION_HELP "\n"
    "Example:\n"
    "  drove view tools/scenes/game.yaml --record mine.csv\n";

typedef struct View {
    Game game;
    const char *record;
    List window;
    double floor;
} View;

static void parse_record_flag(void *view, const char *flag, const char *value) {
    check_extension(flag, value, "csv");
    ((View *)view)->record = value;
}

static void parse_speed_flag(void *view, const char *flag, const char *value) {
    ((View *)view)->game.speed = parse_real(flag, value, 0.125, 256);
}

static void parse_floor_flag(void *view, const char *flag, const char *value) {
    ((View *)view)->floor = parse_real(flag, value, -DROVE_MAX_MAGNITUDE, DROVE_MAX_MAGNITUDE);
}

static double parse_pixels(const char *flag, const char *text) {
    return (double)parse_integer(flag, text, 200, 8192);
}

static void parse_window_flag(void *view, const char *flag, const char *value) {
    List *window = &((View *)view)->window;
    window->count = 0;
    if (strchr(value, ',')) parse_list(window, flag, value, parse_pixels);
    if (window->count != 2)
        fatal(EXIT_BAD_INPUT, "%s is '%s'; it must be WIDTH,HEIGHT", flag, value);
}

static Game *recorded_game;

/* A game cannot be played again, so its rows are kept even if the window fails or the display
 * goes away. A recording with no rows, or one that could not be written, replaces nothing. */
static void commit_recording_at_exit(void) {
    AtomicFile *recording = recorded_game->recording;
    if (recording && recorded_game->recorded_rows) try_commit_atomic_file(recording);
}

int view_command(int count, char **args) {
    static const Flag flags[] = {
        {"--record", parse_record_flag, 0},
        {"--paused", NULL, offsetof(View, game.paused)},
        {"--horde", NULL, offsetof(View, game.horde.is_on)},
        {"--floor", parse_floor_flag, 0},
        {"--speed", parse_speed_flag, 0},
        {"--window", parse_window_flag, 0},
        {"--policy", parse_policy_flag, 0},
        {"--weights", parse_weights_flag, 0},
        SESSION_FLAGS,
        {0},
    };
    static View view = {.game.speed = 1, .window = {{1280, 800}, 2}, .floor = NAN};
    Game *game = &view.game;
    open_session(&game->session, count, args, flags, help);
    protect_inputs(&game->session, view.record);
    start_game(game);
    if (!isnan(view.floor)) show_floor(&game->frame, view.floor);
    capture_frame(&game->frame);
    if (view.record) {
        game->recording = open_atomic_file(view.record);
        write_demonstration_header(game->recording->file, game->frame.sim);
        recorded_game = game;
        atexit(commit_recording_at_exit);
        defer_interrupts();
    }
    double began = wall_seconds();
    play_in_window(game, (int)view.window.value[0], (int)view.window.value[1]);
    if (was_interrupted() && !game->recorded_rows)
        discard_atomic_file(game->recording);
    else
        commit_atomic_file(game->recording);
    game->recording = NULL;
    print_result(game->frame.sim, wall_seconds() - began,
                 view.record && !strcmp(view.record, "-") ? stderr : stdout);
    close_game(game);
    resume_interrupt();
    return EXIT_DONE;
}
