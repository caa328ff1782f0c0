#include "view/input.h"

#include <math.h>

enum { CLICK_SLOP_PIXELS = 4, PICKING_PIXELS = 12 };
#define ZOOM_STEP 1.25

/* Its index among those from `first` to `end`, or NO_ANIMAL. */
static uint32_t animal_under(const Input *input, const Screen *screen, size_t first, size_t end) {
    const Animal *animals = screen->canvas.frame->animals;
    double x = to_world_x(screen, input->column);
    double y = to_world_y(screen, input->row);
    double gap = fmax(PICKING_PIXELS / screen->camera.scale, 0.6);
    uint32_t nearest = NO_ANIMAL;
    for (size_t a = first; a < end; a++) {
        double distance = hypot(animals[a].x - x, animals[a].y - y);
        if (distance < gap && is_in_view(&screen->canvas, &animals[a])) {
            gap = distance;
            nearest = (uint32_t)(a - first);
        }
    }
    return nearest;
}

static void click(Input *input, Game *game, Screen *screen) {
    uint32_t dog = animal_under(input, screen, game->frame.sheep, game->frame.count);
    if (dog == NO_ANIMAL) screen->picked = animal_under(input, screen, 0, game->frame.sheep);
    if (dog != NO_ANIMAL) take_dog(game, dog);
}

static void change_speed(Game *game, double factor) {
    game->speed_reached = game->speed = fmin(fmax(game->speed * factor, 0.125), 256);
}

/* By the character, so that they are found on any layout. */
static void handle_character(char letter, Game *game, Screen *screen) {
    double column = screen->canvas.width / 2.0;
    double row = screen->canvas.height / 2.0;
    if (letter >= '1' && letter < '1' + SHOW_COUNT) screen->shows[letter - '1'] ^= true;
    if (letter == '+' || letter == '=') zoom_camera(screen, ZOOM_STEP, column, row);
    if (letter == '-') zoom_camera(screen, 1 / ZOOM_STEP, column, row);
    if (letter == '[' || letter == ']') change_speed(game, letter == ']' ? 2 : 0.5);
    if (letter == '?') screen->shows_keys ^= true;
}

static void handle_key(Input *input, const SDL_KeyboardEvent *key, Game *game, Screen *screen) {
    if (key->repeat && key->keysym.sym != SDLK_n) return;
    switch (key->keysym.sym) {
    case SDLK_SPACE:
        toggle_pause(game);
        break;
    case SDLK_n:
        step_game(game);
        break;
    case SDLK_r:
        start_game(game);
        input->mouse_steers = false;
        break;
    case SDLK_f:
        fit_camera(screen);
        break;
    case SDLK_PAGEUP:
    case SDLK_PAGEDOWN:
        show_next_floor(&game->frame, key->keysym.sym == SDLK_PAGEUP);
        capture_frame(&game->frame);
        screen->background.camera.scale = 0; /* so that it is drawn afresh */
        break;
    case SDLK_b:
        take_dog(game, NO_ANIMAL);
        break;
    case SDLK_TAB:
        take_dog(game, game->player + 1 < game->frame.stats.dogs ? game->player + 1 : 0);
        input->mouse_steers = false;
        break;
    case SDLK_x:
        game->horde.controls.blasts = true;
        break;
    case SDLK_c:
        game->horde.controls.builds = true;
        break;
    case SDLK_z:
        if (game->horde.is_on) rewind_horde(&game->horde, game->frame.sim);
        capture_frame(&game->frame);
        break;
    case SDLK_h:
    case SDLK_F1:
        screen->shows_keys ^= true;
        break;
    case SDLK_q:
    case SDLK_ESCAPE:
        input->quits = true;
        break;
    default:
        break;
    }
}

static void move_pointer(Input *input, const SDL_MouseMotionEvent *motion, Screen *screen) {
    int columns = motion->x - input->column;
    int rows = motion->y - input->row;
    input->column = motion->x;
    input->row = motion->y;
    input->mouse_steers = !motion->state;
    if (!motion->state) return;
    input->dragged += abs(columns) + abs(rows);
    pan_camera(screen, -columns, -rows);
}

void handle_event(Input *input, const SDL_Event *event, Game *game, Screen *screen) {
    switch (event->type) {
    case SDL_QUIT:
        input->quits = true;
        break;
    case SDL_KEYDOWN:
        handle_key(input, &event->key, game, screen);
        break;
    case SDL_TEXTINPUT:
        handle_character(event->text.text[0], game, screen);
        break;
    case SDL_MOUSEMOTION:
        move_pointer(input, &event->motion, screen);
        break;
    case SDL_MOUSEWHEEL:
        zoom_camera(screen, pow(ZOOM_STEP, event->wheel.y), input->column, input->row);
        break;
    case SDL_MOUSEBUTTONDOWN:
        input->dragged = 0;
        input->column = event->button.x;
        input->row = event->button.y;
        break;
    case SDL_MOUSEBUTTONUP:
        if (event->button.button == SDL_BUTTON_LEFT && input->dragged < CLICK_SLOP_PIXELS)
            click(input, game, screen);
        break;
    default:
        break;
    }
}

/* Brings one who is led by the keys back to within this share of the window from its middle. */
static void follow(const Animal *led, double share, Screen *screen) {
    const Canvas *canvas = &screen->canvas;
    double dx = (led->x - screen->camera.x) * screen->camera.scale;
    double dy = y_sign(canvas) * (screen->camera.y - led->y) * screen->camera.scale;
    pan_camera(screen, copysign(fmax(fabs(dx) - share * canvas->width, 0), dx),
               copysign(fmax(fabs(dy) - share * canvas->height, 0), dy));
}

static void run_from_horde(Game *game, int right, int up, Screen *screen) {
    const double speed = 5 / fmax(hypot(right, up), 1); /* m/s along each axis */
    game->horde.controls.run[0] = (float)(speed * right);
    game->horde.controls.run[1] = (float)(speed * (game->frame.y_runs_down ? -up : up));
    if (right || up) follow(&game->frame.people->body, 0.3, screen);
}

void follow_input(Input *input, Game *game, Screen *screen, double seconds) {
    const double pixels_per_second = 700;
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    int right = (held[SDL_SCANCODE_D] | held[SDL_SCANCODE_RIGHT]) -
                (held[SDL_SCANCODE_A] | held[SDL_SCANCODE_LEFT]);
    int up = (held[SDL_SCANCODE_W] | held[SDL_SCANCODE_UP]) -
             (held[SDL_SCANCODE_S] | held[SDL_SCANCODE_DOWN]);
    if (game->horde.is_on) {
        run_from_horde(game, right, up, screen);
    } else if (game->player == NO_ANIMAL) {
        pan_camera(screen, right * pixels_per_second * seconds, -up * pixels_per_second * seconds);
    } else if (right || up || input->keys_steer) {
        input->keys_steer = right || up;
        input->mouse_steers = false;
        send_dog_along(game, right, up);
        follow(&game->frame.animals[game->frame.sheep + game->player], 0.47, screen);
    } else if (input->mouse_steers) {
        send_dog_to(game, to_world_x(screen, input->column), to_world_y(screen, input->row));
    }
}
