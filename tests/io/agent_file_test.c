/* Agent files as people save them, and the errors for bad ones. */
#include "testing.h"

#include <stdio.h>

static const char path[] = "agents.csv";

static drove_status read_bytes(const char *bytes, size_t length, drove_agent_file **file) {
    FILE *out = fopen(path, "wb");
    assert_true(out && fwrite(bytes, 1, length, out) == length && fclose(out) == 0);
    return drove_agent_file_read(path, file, &last_error);
}

static drove_agent_file *read_text(const char *text) {
    drove_agent_file *file;
    succeeds(read_bytes(text, strlen(text), &file));
    return file;
}

static double number_at(const void *first, size_t stride, size_t agent) {
    return *(const double *)((const char *)first + agent * stride);
}

/* Every form below holds the same two agents. */
static void expect_the_usual(drove_agent_file *file) {
    drove_agents a;
    drove_agent_file_agents(file, &a, sizeof a);
    assert_int_equal(a.count, 2);
    assert_string_equal(drove_agent_file_id(file, 0), "Ann");
    assert_string_equal(drove_agent_file_id(file, 1), "007");
    assert_null(drove_agent_file_id(file, 2));
    assert_near(number_at(a.position.x, a.position.stride, 0), 1.5, 0);
    assert_near(number_at(a.position.y, a.position.stride, 0), -2, 0);
    assert_near(number_at(a.velocity.x, a.velocity.stride, 0), 0.1, 0);
    assert_near(number_at(a.position.y, a.position.stride, 1), 5000000.125, 0);
    assert_near(number_at(a.velocity.y, a.velocity.stride, 1), -1, 0);
    assert_null(drove_agent_file_warning(file, 0));
    drove_agent_file_destroy(file);
}

static const char plain[] = "id,x,y,vx,vy\nAnn,1.5,-2,0.1,0\n007,3,5000000.125,0,-1\n";

TEST(the_forms_that_spreadsheets_save) {
    const char *const forms[] = {
        plain,
        "\xef\xbb\xbfid,x,y,vx,vy\r\nAnn,1.5,-2,0.1,0\r\n007,3,5000000.125,0,-1",
        "id,x,y,vx,vy\rAnn,1.5,-2,0.1,0\r007,3,5000000.125,0,-1\r",
        "sep=;\nid;x;y;vx;vy\nAnn;1,500;-2;0,1;0\n007;3;5000000,125;0;-1\n",
        "id\tx\ty\tvx\tvy\nAnn\t1,5\t-2\t0,1\t0\n007\t3\t5000000,125\t0\t-1\n",
        "\"id\",\"x\",\"y\",\"vx\",\"vy\"\n\"Ann\",\"1,5\",-2,\"0,1\",0\n007,3,\"5000000,125\",0,-"
        "1\n",
        "Flock 3, the 5\" tags\n\n ID , X (m),Y [m], V_x ,Vy (m/s)\n\nAnn, +1.5 ,\xe2\x88\x92"
        "2,1e-1,0.\n,,,,\n007,3,5.000000125E6,.0,-1\xc2\xa0\n\n",
        "# vy,note,y,x,id,vx,more\n0,\"two\nlines\",-2,1.5,Ann,0.1\n-1,,5000000.125,3,007,0,,\n",
    };
    for (size_t f = 0; f < sizeof forms / sizeof forms[0]; f++)
        expect_the_usual(read_text(forms[f]));
}

TEST(utf16_of_either_order_with_or_without_a_mark) {
    for (int form = 0; form < 4; form++) {
        char wide[2 * sizeof plain + 2] = {0};
        size_t big_end = form % 2;
        size_t start = form < 2 ? 0 : 2;
        size_t length = 2 * sizeof plain;
        wide[big_end] = '\xff';
        wide[1 - big_end] = '\xfe';
        for (size_t i = 0; plain[i]; i++) wide[2 + 2 * i + big_end] = plain[i];
        drove_agent_file *file;
        succeeds(read_bytes(wide + start, length - start, &file));
        expect_the_usual(file);
        fails(read_bytes(wide + start, length - start - 1, &file), DROVE_BAD_INPUT, "cut off");
    }
}

TEST(only_x_and_y_are_needed) {
    drove_agent_file *file = read_text("y,x\n1,2\n3,4\n");
    drove_agents a;
    drove_agent_file_agents(file, &a, sizeof a);
    assert_string_equal(drove_agent_file_id(file, 1), "1");
    assert_near(number_at(a.position.x, a.position.stride, 1), 4, 0);
    assert_near(number_at(a.velocity.x, a.velocity.stride, 1), 0, 0);
    drove_agent_file_destroy(file);
}

TEST(half_a_velocity_gets_a_warning) {
    drove_agent_file *file = read_text("x,y,vx\n1,2,3\n");
    assert_string_equal(drove_agent_file_warning(file, 0),
                        "agents.csv:1: there is no vy, so that is 0");
    drove_agent_file_destroy(file);
}

TEST(errors_name_the_file_the_line_and_the_cause) {
    const char *const cases[][2] = {
        {"", "agents.csv: the file is empty"},
        {"1,2\n3,4\n", "agents.csv:1: there is no header"},
        {"title\nid,x,z\n", ":2: the header has no column named y"},
        {"x,y,X\n", ":1: columns 1 and 3 are both named x"},
        {"x (ft),y\n", ":1: the header says 'x (ft)', but x must be in m"},
        {"1,2\nx,y\n3,4\n", ":1: this looks like data"},
        {"x,y\n\n1,2\n3,four\n", ":4: y is 'four'"},
        {"x,y\nnan,2\n", ":2: x is 'nan'"},
        {"x,y\n0x10,2\n", ":2: x is '0x10'"},
        {"x,y\n1e999,2\n", ":2: x is 1e999; it must be from"},
        {"x,y,vx,vy\n1,2,,4\n", ":2: vx is empty"},
        {"x,y\n1\n", ":2: y is missing"},
        {"x,y\n1,5,2,5\n",
         ":2: this row has 4 cells, but the header has 2; are there decimal commas"},
        {"x\ty\n1,234\t2\n", ":2: a number here has a comma that could mark decimals or thousands"},
        {"x;y\n1,5;2\n1.234;2\n", ":3: x is '1.234', but line 2 has a number with a comma"},
        {"id,x,y\n\"a\nb\",1,2\n\"c,1,2\nd,1,2\n", ":4: a quote opens here and is never closed"},
        {"id,x,y\n\"a,1,2\n\"b\",1,2\n", ":2: a quote is out of place"},
        {"id,x,y\nb,1,2\na,1,2\nb,3,4\n", ":4: id 'b' is already on line 2"},
        {"PK\3\4....", "export it as CSV"},
    };
    for (size_t c = 0; c < sizeof cases / sizeof cases[0]; c++) {
        drove_agent_file *file;
        fails(read_bytes(cases[c][0], strlen(cases[c][0]), &file), DROVE_BAD_INPUT, cases[c][1]);
        assert_null(file);
    }
    drove_agent_file *file;
    fails(drove_agent_file_read(".", &file, &last_error), DROVE_BAD_INPUT, "directory");
}

RUN_TESTS(T(the_forms_that_spreadsheets_save), T(utf16_of_either_order_with_or_without_a_mark),
          T(only_x_and_y_are_needed), T(half_a_velocity_gets_a_warning),
          T(errors_name_the_file_the_line_and_the_cause))
