#include "../kernel/golden.h"
#include "any_device.h"

TEST(on_the_cpu) {
    assert_int_equal(golden_run_without_budgets(options_on_device(NULL)),
                     GOLDEN_HASH_WITHOUT_BUDGETS);
}

TEST(on_a_device) {
    drove_device *device = any_device();
    assert_int_equal(golden_run_without_budgets(options_on_device(device)),
                     GOLDEN_HASH_WITHOUT_BUDGETS);
    drove_device_close(device);
}

RUN_TESTS(T(on_the_cpu), T(on_a_device))
