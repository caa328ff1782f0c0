float multiply_then_add(float a, float b, float c);
float multiply_then_add(float a, float b, float c) { return a * b + c; }
