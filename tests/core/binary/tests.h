#pragma once

void add_function_tests(void);
void add_name_tests(void);
void add_damage_tests(void);
